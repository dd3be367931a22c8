// Turns the holders that `trace` gives into a forest of who told whom.
//
// A holder names its teller, its origin and the hops between, so a teller who no longer holds the
// rumour can still be put in place.
import { wasTold } from "../wording.js";

/**
 * One person's coming by one version of the rumour.
 * @typedef {object} Stop
 * @property {Id} npc
 * @property {Id} value
 * @property {"holds" | "forgot" | "changed" | "liar" | "self"} state
 * @property {string} type How it came: a type of evidence, or `unknown`.
 * @property {Id} [source]
 * @property {Id} [place]
 * @property {number} t If the type is unknown, the first time that it was passed on.
 * @property {number} hops
 * @property {Provenance["origin"]} origin
 * @property {Id} [was] What it was before it was misremembered.
 * @property {Stop} [parent]
 * @property {number} skipped How many unknown tellers lie between it and its parent.
 * @property {Stop[]} children
 */

/**
 * What a mind can add to `trace`: how it came by a rival value, or by one that it then mangled.
 * @typedef {object} Minds
 * @property {(stops: Stop[]) => Promise<({changed: boolean, piece?: Provenance})[]>} ofTellers
 * @property {(stops: Stop[]) => Promise<({was: Id, source: Id})[]>} ofLapses
 */

/** @param {Pick<Stop, "npc" | "value" | "hops" | "origin">} stop */
function keyOf({ npc, value, hops, origin }) {
  // A lie, or a word about oneself, begins afresh each time that it is said.
  const begun = origin.type === "lie" || origin.type === "reflection" ? null : origin.t;
  return JSON.stringify([npc, value, hops, origin.npc, origin.type, begun]);
}

/**
 * Refuses a link that would close a circle, as events with late times can make one.
 * @param {Stop} stop
 * @param {Stop | undefined} parent
 */
function attach(stop, parent) {
  for (let above = parent; above; above = above.parent) {
    if (above === stop) return false;
  }
  stop.parent = parent;
  return parent !== undefined;
}

class Forest {
  /** @type {Map<string, Stop>} */
  stops = new Map();
  /** @type {Map<Id, Stop>} Each holder's earliest. */
  holders = new Map();
  /** @type {Stop[]} Tellers who have been put in, and not looked into yet. */
  missing = [];

  /**
   * @param {Holder[]} holders
   * @param {string} [subject] Of a belief. A subject knows the truth without holding it.
   */
  constructor(holders, subject) {
    this.subject = subject;
    for (const holder of holders) {
      /** @type {Stop} */
      const stop = { ...holder, state: "holds", skipped: 0, children: [] };
      this.stops.set(keyOf(stop), stop);
      if (!this.holders.has(stop.npc)) this.holders.set(stop.npc, stop);
    }
  }

  /**
   * Whoever had the same version as `heir`, at `hops` from its origin.
   * @param {Stop} heir
   * @param {Id} npc
   * @param {number} hops
   */
  forerunner({ value, origin, t }, npc, hops) {
    const key = keyOf({ npc, value, hops, origin });
    const known = this.stops.get(key);
    if (known) return known;
    /** @type {Stop} */
    const stop = { npc, value, hops, origin, t, state: "forgot", type: "unknown", skipped: 0, children: [] };
    if (hops === 0) Object.assign(stop, { type: origin.type, t: origin.t });
    if (hops === 0 && origin.type === "lie") stop.state = "liar";
    else if (npc === this.subject) stop.state = "self";
    else this.missing.push(stop);
    this.stops.set(key, stop);
    return stop;
  }

  /** @param {Stop} stop */
  link(stop) {
    if (stop.hops === 0) return;
    const { origin } = stop;
    if (stop.type === "unknown" && stop.hops === 1) {
      Object.assign(stop, { source: origin.npc, ...(origin.type === "lie" && { type: "lie", t: origin.t }) });
    }
    const isKnown = wasTold(stop.type);
    stop.skipped = isKnown ? 0 : stop.hops - 1;
    const hops = isKnown ? stop.hops - 1 : 0;
    const liar = hops === 0 && origin.type === "lie" ? this.holders.get(origin.npc) : undefined;
    if (liar && liar.t <= origin.t && attach(stop, liar)) return;
    attach(stop, this.forerunner(stop, isKnown ? stop.source : origin.npc, hops));
  }

  /** @param {Minds} minds */
  async findTellers(minds) {
    while (this.missing.length > 0) {
      const tellers = this.missing.splice(0);
      const found = await minds.ofTellers(tellers);
      tellers.forEach((stop, i) => {
        const { changed, piece } = found[i];
        if (changed) stop.state = "changed";
        if (piece && keyOf({ ...stop, ...piece }) === keyOf(stop)) Object.assign(stop, piece);
        this.link(stop);
      });
    }
  }

  /**
   * Hangs each lapse of memory from whoever told the version that it replaced.
   * @param {Minds} minds
   */
  async placeLapses(minds) {
    const stops = [...this.stops.values()];
    const lapses = stops.filter(({ state, type }) => state === "holds" && ["mutation", "transference"].includes(type));
    const found = await minds.ofLapses(lapses);
    lapses.forEach((stop, i) => {
      const { was, source } = found[i];
      stop.was = was;
      const teller = stops.find(({ npc, value, t }) => source && npc === source && value === was && t <= stop.t);
      if (attach(stop, teller)) stop.source = source;
    });
  }
}

/**
 * Whether the link into a stop is where a lie began.
 * @param {Stop} stop
 */
export function wasLiedTo({ origin, hops, skipped, parent }) {
  return parent !== undefined && origin.type === "lie" && hops - skipped === 1;
}

/** @param {Stop} stop */
export function hasLied({ state, children }) {
  return state === "liar" || children.some(wasLiedTo);
}

/**
 * @param {Holder[]} holders
 * @param {Minds} minds
 * @param {string} [subject]
 * @returns {Promise<Stop[]>} By time. Nobody's is later than that of those whom they told.
 */
export async function buildSpread(holders, minds, subject) {
  const forest = new Forest(holders, subject);
  for (const stop of [...forest.stops.values()]) forest.link(stop);
  await forest.findTellers(minds);
  await forest.placeLapses(minds);

  const stops = [...forest.stops.values()];
  const actor = subject === undefined ? stops.find(({ type }) => type === "reflection") : undefined;
  for (const stop of stops) {
    if (actor && stop.type === "observation") attach(stop, actor);
  }
  for (const stop of stops) {
    for (let above = stop.parent; above && above.t > stop.t; above = above.parent) above.t = stop.t;
  }
  stops.sort((a, b) => a.t - b.t || a.hops - b.hops);
  for (const stop of stops) stop.parent?.children.push(stop);
  return stops;
}
