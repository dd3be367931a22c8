// Which messages go ahead while the daemon is turning a write away.
import { spell } from "./subscriptions.js";

/** @import { HearsayError } from "./errors.js" */
/** @import { Entry, Outbox } from "./outbox.js" */

/**
 * What a call may pass, and what may pass it.
 * @typedef {"in turn" | "query" | "frees memory" | "unsave" | "drop" | "uses save" | "copies"} Role
 */

/** @type {Map<string, Role>} */
const ROLES = new Map([
  ["advance", "frees memory"],
  ["configure", "frees memory"],
  ["retire", "frees memory"],
  ["unsave", "unsave"],
  ["drop", "drop"],
  ["save", "uses save"],
  ["load", "uses save"],
  ["backup", "copies"],
  ["export", "copies"],
  ["sync", "in turn"],
  ["checkpoint", "in turn"],
  ["digest", "in turn"],
]);

/**
 * @param {string} method
 * @param {boolean} isWrite
 */
export function roleOf(method, isWrite) {
  return ROLES.get(method) ?? (isWrite ? "in turn" : "query");
}

/**
 * Whether it asks for the write to be sent again later.
 * An `erase` that has been applied names its field.
 * @param {HearsayError} trouble
 */
export function isPassing({ code, field }) {
  return code === "overloaded" || (code === "storage_failed" && field !== "id");
}

/**
 * Unless an earlier call stands in its way.
 * @param {Role} role
 * @param {HearsayError} trouble
 */
export function getsThrough(role, trouble) {
  // The limit on worlds names its field.
  if (role === "frees memory") return trouble.code === "overloaded" && trouble.field !== "world";
  return ["query", "unsave", "drop"].includes(role) && isPassing(trouble);
}

/** One walk over the outbox, between two tries of the held write. */
export class Overtaking {
  #outbox;
  #ahead;
  #freesMemory;
  #freesDisk = true;
  #passedLoad = false;
  #neededSaves = new Set();

  /**
   * @param {Outbox} outbox
   * @param {HearsayError} trouble
   */
  constructor(outbox, trouble) {
    this.#outbox = outbox;
    this.#ahead = new Set(outbox.withRoles);
    this.#freesMemory = getsThrough("frees memory", trouble);
  }

  /** @param {Entry} entry which has joined the outbox since the walk began */
  add(entry) {
    this.#ahead.add(entry);
  }

  takeNext() {
    for (const entry of this.#ahead) {
      this.#ahead.delete(entry);
      if (this.#outbox.withRoles.has(entry) && !entry.refused && this.#mayGo(entry)) return entry;
    }
    return undefined;
  }

  /**
   * Nothing may change what a waiting call is to keep, or land on an earlier timeline.
   * @param {Entry} entry
   */
  #mayGo(entry) {
    switch (entry.role) {
      case "query":
        return true;
      case "frees memory":
        return this.#freesMemory;
      case "unsave":
        return this.#freesDisk && !this.#neededSaves.has(spell(entry.args.name));
      case "drop": {
        const goes = this.#freesDisk && !(entry.opensTimeline && this.#passedLoad);
        if (entry.opensTimeline) this.#freesMemory = this.#freesDisk = false;
        return goes;
      }
      case "uses save":
        this.#freesMemory = false;
        this.#passedLoad ||= entry.opensTimeline;
        this.#neededSaves.add(spell(entry.args.name));
        return false;
      case "copies":
        this.#freesMemory = this.#freesDisk = false;
        return false;
      default:
        return false;
    }
  }
}
