// One look at a world, which lasts as long as the view that it serves.
import { Refusal, call } from "./api.js";
import { Calendar } from "./calendar.js";
import { editionOf } from "./freshness.js";
import { distinct } from "./lists.js";
import { isCaughtLie, mayNameEntity } from "./wording.js";

const CALLS_A_BATCH = 200;
const MOST_A_PAGE = 10000;
// In a larger world, names are fetched as they are needed.
const MOST_LISTED = 20000;

/** @type {{edition: string, entities: Entity[]} | undefined} It serves until its world changes. */
let lastListing;

export class World {
  /** @type {Map<string, Entity>} */
  #entities = new Map();
  /** @type {Map<string, number>} How many of those go by each name. */
  #namesakes = new Map();
  /** @type {Set<string>} Those whose whole truth has been fetched. */
  #studied = new Set();
  #knowsEveryName = false;

  /**
   * @param {string} id
   * @param {Stats} stats
   * @param {AbortSignal} signal Ends its calls when the user moves on.
   */
  constructor(id, stats, signal) {
    this.id = id;
    this.stats = stats;
    this.calendar = new Calendar(stats);
    this.signal = signal;
  }

  /**
   * @param {string} method
   * @param {Args} args
   */
  call = (method, args) => call(method, { world: this.id, ...args }, this.signal);

  /**
   * One method many times over. A call about a stranger gives undefined.
   * @param {string} method
   * @param {Args[]} calls
   * @returns {Promise<any[]>}
   */
  async each(method, calls) {
    const results = [];
    for (let first = 0; first < calls.length; first += CALLS_A_BATCH) {
      /** @type {[string, Args][]} */
      const batch = calls
        .slice(first, first + CALLS_A_BATCH)
        .map((args) => [method, { world: this.id, ...args }]);
      for (const { result, error } of await call("batch", batch, this.signal)) {
        if (error && error.code !== "unknown_npc") throw new Refusal(error);
        results.push(result);
      }
    }
    return results;
  }

  /**
   * Follows a method's pages, up to `most` items.
   * @param {string} method
   * @param {Args} args
   * @param {string} field
   * @returns {Promise<{items: any[], more: boolean}>}
   */
  async list(method, args, field, most = MOST_A_PAGE) {
    /** @type {any[]} */
    let items = [];
    let after;
    do {
      const page = await this.call(method, { ...args, after, limit: Math.min(MOST_A_PAGE, most - items.length) });
      items = items.concat(page[field]);
      after = page.next;
    } while (after && items.length < most);
    return { items, more: Boolean(after) };
  }

  /** @param {Entity} entity */
  #learn(entity) {
    const known = this.#entities.get(entity.id);
    const { id, name } = entity;
    if (name && !known) this.#namesakes.set(name, (this.#namesakes.get(name) ?? 0) + 1);
    this.#entities.set(id, known ? { ...known, ...entity } : entity);
  }

  /** Fetches every name, which also shows who has a namesake. */
  async meetEverybody() {
    if (this.stats.npcs > MOST_LISTED) return;
    const edition = `${editionOf(this.stats)} ${this.id}`;
    if (lastListing?.edition !== edition) {
      lastListing = { edition, entities: (await this.list("npcs", {}, "npcs", MOST_LISTED)).items };
    }
    for (const entity of lastListing.entities) this.#learn(entity);
    this.#knowsEveryName = true;
  }

  /**
   * Makes sure of some ids' names.
   * @param {Id[]} ids
   */
  async meet(ids) {
    if (!this.#knowsEveryName) await this.study(ids);
  }

  /**
   * Fetches the whole truth about some ids, with their attributes and relations.
   * @param {Id[]} ids
   */
  async study(ids) {
    const strangers = distinct(ids).filter((id) => !this.#studied.has(id));
    const found = await this.each("describe", strangers.map((id) => ({ id })));
    strangers.forEach((id, i) => {
      this.#studied.add(id);
      this.#learn(found[i] ?? { id });
    });
  }

  /**
   * @param {string} id
   * @returns {Entity}
   */
  entity(id) {
    return this.#entities.get(id) ?? { id };
  }

  /** @param {Id} id */
  hasNamesake(id) {
    return typeof id === "string" && (this.#namesakes.get(this.entity(id).name ?? "") ?? 0) > 1;
  }

  /**
   * A display name, with the id if another shares it.
   * @param {Id} id
   */
  name(id) {
    if (typeof id !== "string") return "someone";
    const name = this.entity(id).name || id;
    return this.hasNamesake(id) ? `${name} (${id})` : name;
  }

  /**
   * An attribute's value, which is a display name only where it is meant as an id.
   * @param {string} attr
   * @param {Id} value
   */
  value(attr, value) {
    return typeof value === "string" && !mayNameEntity(attr, value) ? value : this.name(value);
  }

  /**
   * Makes sure of the names of everybody and everything that some episodes name.
   * @param {Episode[]} episodes
   */
  meetCast(episodes) {
    return this.meet(episodes.flatMap((episode) => [
      episode.actor, episode.true_actor, episode.target, episode.place, episode.source, episode.first_source,
      ...episode.with, ...(episode.overheard_by ?? []), ...(isCaughtLie(episode) ? episode.objects : []),
    ]));
  }

  /**
   * @param {string} npc One that has been studied.
   * @param {string} other
   */
  relation(npc, other) {
    return this.entity(npc).relations?.find((relation) => relation.other === other);
  }

  /**
   * The true values of an attribute of a subject that has been studied: none if the game has never stated it.
   * @param {string} subject
   * @param {string} attr
   */
  truth(subject, attr) {
    const { attrs = {}, dead = false } = this.entity(subject);
    if (Object.hasOwn(attrs, attr)) return [attrs[attr] ?? []].flat();
    return attr === "dead" ? [String(dead)] : [];
  }

  /**
   * @param {string} subject
   * @param {string} attr
   */
  states(subject, attr) {
    return attr === "dead" || Object.hasOwn(this.entity(subject).attrs ?? {}, attr);
  }

  /**
   * Whether the game has stated otherwise.
   * @param {{subject: string, attr: string, value: string}} claim
   */
  isFalse({ subject, attr, value }) {
    return this.states(subject, attr) && !this.truth(subject, attr).includes(value);
  }
}
