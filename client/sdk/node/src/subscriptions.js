// The subscriptions that the daemon has granted, to be asked for again on each new connection.
import { Buffer } from "node:buffer";

/** @import { Entry } from "./outbox.js" */

/**
 * The daemon takes an id for its text, so 7, 7n and "7" are the same.
 * @param {unknown} id
 */
export function spell(id) {
  if (id === undefined || id === null) return undefined;
  return String(id instanceof Uint8Array ? Buffer.from(id) : id);
}

export class Subscriptions {
  #world;
  /** @type {Map<string, { world: unknown, npc?: string, subject?: string }>} by their JSON */
  #granted = new Map();

  /** @param {unknown} world */
  constructor(world) {
    this.#world = world;
  }

  get topics() {
    return this.#granted.values();
  }

  /** @param {Entry} entry any call that has been answered */
  note(entry) {
    if (entry.method !== "subscribe" && entry.method !== "unsubscribe") return;
    const { world, npc, subject } = entry.args;
    const topic = { world: spell(world ?? this.#world), npc: spell(npc), subject: spell(subject) };
    if (entry.method === "subscribe") {
      this.#granted.set(JSON.stringify(topic), topic);
    } else if (topic.npc || topic.subject) {
      this.#granted.delete(JSON.stringify(topic));
    } else {
      for (const [key, each] of this.#granted) {
        if (each.world === topic.world) this.#granted.delete(key);
      }
    }
  }
}
