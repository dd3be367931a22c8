// One look at a world, which lasts as long as the view that it serves.
import { Refusal, call } from "./api.js";
import { Calendar } from "./calendar.js";
import { distinct } from "./lists.js";
import { isCaughtLie } from "./wording.js";

const CALLS_A_BATCH = 200;
const MOST_A_PAGE = 10000;
// An attribute's value may name an entity, but it may also be empty, or too long for an id.
const NOT_AN_ENTITY = ["unknown_npc", "bad_request", "too_large"];

export class World {
  /** @type {Map<string, Entity>} */
  #entities = new Map();
  /** @type {Map<string, number>} How many of those go by each name. */
  #namesakes = new Map();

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
  call(method, args) {
    return call(method, { world: this.id, ...args }, this.signal);
  }

  /**
   * One method many times over.
   * @param {string} method
   * @param {Args[]} calls
   * @param {string[]} [harmless] The refusals that only give undefined.
   * @returns {Promise<any[]>}
   */
  async each(method, calls, harmless = ["unknown_npc"]) {
    const results = [];
    for (let first = 0; first < calls.length; first += CALLS_A_BATCH) {
      /** @type {[string, Args][]} */
      const batch = calls
        .slice(first, first + CALLS_A_BATCH)
        .map((args) => [method, { world: this.id, ...args }]);
      for (const { result, error } of await call("batch", batch, this.signal)) {
        if (error && !harmless.includes(error.code)) throw new Refusal(error);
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
      const page = await this.call(method, { ...args, after, limit: most - items.length });
      items = items.concat(page[field]);
      after = page.next;
    } while (after && items.length < most);
    return { items, more: Boolean(after) };
  }

  /**
   * Fetches the truth about some ids, for `name` and `entity`.
   * @param {Id[]} ids
   */
  async meet(ids) {
    const strangers = distinct(ids).filter((id) => !this.#entities.has(id));
    const found = await this.each("describe", strangers.map((id) => ({ id })), NOT_AN_ENTITY);
    strangers.forEach((id, i) => {
      if (this.#entities.has(id)) return; // met by another call in the meantime
      /** @type {Entity} */
      const entity = found[i] ?? { id };
      this.#entities.set(id, entity);
      if (entity.name) this.#namesakes.set(entity.name, (this.#namesakes.get(entity.name) ?? 0) + 1);
    });
  }

  /**
   * @param {string} id
   * @returns {Entity}
   */
  entity(id) {
    return this.#entities.get(id) ?? { id };
  }

  /**
   * A display name, with the id if another that has been met shares it.
   * @param {Id} id
   */
  name(id) {
    if (typeof id !== "string") return "someone";
    const { name } = this.entity(id);
    if (!name) return id;
    return this.#namesakes.get(name) === 1 ? name : `${name} (${id})`;
  }

  /**
   * Fetches the truth about everybody and everything that some episodes name.
   * @param {Episode[]} episodes
   */
  meetCast(episodes) {
    return this.meet(episodes.flatMap((episode) => [
      episode.actor, episode.true_actor, episode.target, episode.place, episode.source, ...episode.with,
      ...(isCaughtLie(episode) ? episode.objects : []),
    ]));
  }

  /**
   * The true values of an attribute: none if the game has never stated it.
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
}
