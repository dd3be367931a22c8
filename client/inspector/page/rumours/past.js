// Who believed which version at a past moment, as far as minds record it.
import { groupBy } from "../lists.js";

/** @typedef {import("./spread.js").Stop} Stop */

/**
 * A time for which somebody surely believed a version. `until` is excluded.
 * @typedef {{from: number, until: number}} Span
 */

/**
 * @typedef {object} Mind One NPC's record of the rumour, or of one member of a list.
 * @property {number} since When it first had any version.
 * @property {{value: Id, spans: Span[]}[]} versions
 */

/**
 * @param {{spans: Span[]}} version
 * @param {number} t
 */
export function wasBelieved({ spans }, t) {
  return spans.some(({ from, until }) => from <= t && (t < until || until === Infinity));
}

/**
 * Each holder's spans. Whatever came first was believed at least until a rival came.
 * @param {Holder[]} holders By time.
 */
export function spansOf(holders) {
  /** @type {Map<Holder, Span[]>} */
  const spans = new Map();
  for (const own of groupBy(holders, ({ npc }) => npc).values()) {
    own.forEach((holder, i) => {
      const { t, from, until = Infinity } = holder;
      const wasAlone = i === 0 && !holder.in_list && t < own[1]?.t && !own.some(({ before }) => before);
      spans.set(holder, [...(from === undefined ? [] : [{ from, until }]), ...(wasAlone ? [{ from: t, until: own[1].t }] : [])]);
    });
  }
  return spans;
}

/**
 * @param {Stop[]} stops With those that are not drawn.
 * @returns {Mind[]}
 */
export function mindsOf(stops) {
  const isList = stops.some(({ in_list: inList }) => inList);
  const believers = stops.filter(({ state }) => state !== "liar" && state !== "self");
  const minds = groupBy(believers, ({ npc, value }) => (isList ? JSON.stringify([npc, value]) : npc));
  return [...minds.values()].map((versions) => (
    { since: Math.min(...versions.map(({ t, before }) => before?.t ?? t)), versions }));
}

/**
 * How many believed each version, and of how many more that is not recorded.
 * @param {Mind[]} minds
 * @param {number} t Infinity for now.
 */
export function tally(minds, t) {
  /** @type {Map<Id, number>} */
  const counts = new Map();
  let unsure = 0;
  for (const { since, versions } of minds) {
    const believed = versions.find((version) => wasBelieved(version, t));
    if (believed) counts.set(believed.value, (counts.get(believed.value) ?? 0) + 1);
    else if (since <= t && t !== Infinity) unsure++;
  }
  return { counts, unsure };
}
