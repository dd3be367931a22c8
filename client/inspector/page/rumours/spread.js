// Turns the holders that `trace` gives into a forest of who told whom.
//
// A holder names its teller, its origin and the hops between, so a teller who no longer holds the
// rumour can still be put in place.
import { groupBy } from "../lists.js";
import { wasTold } from "../wording.js";
import { spansOf } from "./past.js";

/**
 * One person's coming by one version of the rumour.
 * @typedef {object} Stop
 * @property {Id} npc
 * @property {Id} value
 * @property {"holds" | "forgot" | "changed" | "doubts" | "relearnt" | "liar" | "self"} state
 * @property {string} type How it came: a type of evidence, or `unknown`.
 * @property {Id} [source]
 * @property {Id} [place]
 * @property {number} t If the type is unknown, the first time that it was passed on.
 * @property {number} hops
 * @property {Provenance["origin"]} origin
 * @property {import("./past.js").Span[]} spans
 * @property {boolean} [in_list]
 * @property {Holder["closest"]} [closest]
 * @property {Holder["before"]} [before] What it was before it was misremembered.
 * @property {Stop} [parent]
 * @property {number} skipped How many unknown tellers lie between it and its parent.
 * @property {Stop[]} children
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
  /** @type {Map<string, Stop>} Those that are drawn, to which tellers are added as they are missed. */
  stops = new Map();
  /** @type {Map<string, Stop>} Rival versions that came to nothing, unless they were passed on. */
  asides = new Map();

  /**
   * @param {Holder[]} holders
   * @param {string} [subject] Of a belief. A subject knows the truth without holding it.
   */
  constructor(holders, subject) {
    this.subject = subject;
    for (const [holder, spans] of spansOf(holders)) {
      const state = !holder.rival ? "holds" : spans.length > 0 ? "changed" : "doubts";
      /** @type {Stop} */
      const stop = { ...holder, state, spans, skipped: 0, children: [] };
      (state === "doubts" && stop.type !== "lie" ? this.asides : this.stops).set(keyOf(stop), stop);
    }
    this.recorded = groupBy(this.stops.values(), ({ npc }) => npc);
  }

  /**
   * Whoever had the same version as `heir`, at `hops` from its origin.
   * @param {Stop} heir
   * @param {Id} npc
   * @param {number} hops
   */
  forerunner({ value, origin, t }, npc, hops) {
    const key = keyOf({ npc, value, hops, origin });
    const stop = this.stops.get(key) ?? this.asides.get(key) ?? this.#infer({ npc, value, hops, origin, t });
    if (stop.state === "doubts") stop.state = "changed";
    this.asides.delete(key);
    this.stops.set(key, stop);
    return stop;
  }

  /**
   * A teller whose own mind has no record of it.
   * @param {Pick<Stop, "npc" | "value" | "hops" | "origin" | "t">} known
   */
  #infer(known) {
    const { npc, value, hops, origin } = known;
    /** @type {Stop} */
    const stop = { ...known, state: "forgot", type: "unknown", spans: [], skipped: 0, children: [] };
    const now = this.recorded.get(npc)?.filter(({ state }) => state === "holds") ?? [];
    if (hops === 0) Object.assign(stop, { type: origin.type, t: origin.t });
    if (hops === 0 && origin.type === "lie") stop.state = "liar";
    else if (npc === this.subject) stop.state = "self";
    else if (now.some((held) => held.value === value)) stop.state = "relearnt";
    else if (now.some((held) => !held.in_list)) stop.state = "changed";
    return stop;
  }

  /** @param {Stop} stop */
  link(stop) {
    if (stop.hops === 0 || stop.state === "self") return;
    const { origin } = stop;
    if (stop.type === "unknown" && stop.hops === 1) {
      Object.assign(stop, { source: origin.npc, ...(origin.type === "lie" && { type: "lie", t: origin.t }) });
    }
    const isKnown = wasTold(stop.type);
    stop.skipped = isKnown ? 0 : stop.hops - 1;
    const hops = isKnown ? stop.hops - 1 : 0;
    const liar = hops === 0 && origin.type === "lie" ? this.recorded.get(origin.npc)?.[0] : undefined;
    if (liar && liar.t <= origin.t && attach(stop, liar)) return;
    attach(stop, this.forerunner(stop, isKnown ? stop.source : origin.npc, hops));
  }

  /**
   * Hangs a lapse of memory from whoever told the version that it replaced.
   * @param {Stop} stop
   * @param {Map<Id, Stop[]>} byNpc
   */
  placeLapse(stop, byNpc) {
    const { source, value: was } = stop.before ?? {};
    if (!source || !["mutation", "transference"].includes(stop.type)) return;
    if (attach(stop, byNpc.get(source)?.find(({ value, t }) => value === was && t <= stop.t))) stop.source = source;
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
export function hasLied({ state, children }, until = Infinity) {
  return state === "liar" || children.some((child) => child.t <= until && wasLiedTo(child));
}

/**
 * `stops` are by time, and nobody's is later than that of those whom they told.
 * @param {Holder[]} holders
 * @param {string} [subject]
 */
export function buildSpread(holders, subject) {
  const forest = new Forest(holders, subject);
  for (const stop of forest.stops.values()) forest.link(stop);

  const stops = [...forest.stops.values()];
  const byNpc = groupBy(stops, ({ npc }) => npc);
  const actor = subject === undefined ? stops.find(({ type }) => type === "reflection") : undefined;
  for (const stop of stops) {
    forest.placeLapse(stop, byNpc);
    if (actor && stop.type === "observation") attach(stop, actor);
  }
  for (const stop of stops) {
    for (let above = stop.parent; above && above.t > stop.t; above = above.parent) above.t = stop.t;
  }
  stops.sort((a, b) => a.t - b.t || a.hops - b.hops);
  for (const stop of stops) stop.parent?.children.push(stop);
  // One who has no record of it still believed it for as long as they passed it on.
  for (const stop of stops) {
    const told = stop.children.filter((child) => wasTold(child.type) && !wasLiedTo(child));
    if (stop.spans.length === 0 && told.length > 0) stop.spans.push({ from: told[0].t, until: told[told.length - 1].t + 1 });
  }
  return { stops, asides: [...forest.asides.values()] };
}
