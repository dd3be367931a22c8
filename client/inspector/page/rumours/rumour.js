// Fetches one rumour, which is a deed or a belief, with all that is needed to draw it.
import { memoryLink } from "../deeds.js";
import { linkTo } from "../links.js";
import { groupBy } from "../lists.js";
import { attributeOf, deedOf, isWhereabouts } from "../wording.js";
import { mindsOf } from "./past.js";
import { buildSpread } from "./spread.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("./spread.js").Stop} Stop */

/**
 * @typedef {object} Rumour
 * @property {string} title
 * @property {string[]} notes
 * @property {Episode} [deed] If it is one. Its values are then those who are blamed.
 * @property {Stop[]} stops
 * @property {import("./past.js").Mind[]} minds
 * @property {Id[]} truth Empty if it is not known.
 * @property {Map<Id, string>} colours A class for each value, the most held first.
 * @property {boolean} more Whether the latest holders are left out.
 * @property {(value: Id) => string} show A value in words.
 * @property {(stop: Stop) => string} link To that mind's own record.
 */

const MOST_HOLDERS = 100000;
const FALSE_COLOURS = 5;

/**
 * @param {Stop[]} stops
 * @param {Id[]} truth
 */
function colour(stops, truth) {
  const versions = [...groupBy(stops, ({ value }) => value)].sort(([, a], [, b]) => b.length - a.length);
  let used = 0;
  return new Map(versions.map(([value]) => [
    value, truth.includes(value) ? "version-true" : `version-${Math.min(++used, FALSE_COLOURS + 1)}`,
  ]));
}

/**
 * @param {World} world
 * @param {{episode: number | string} | {subject: string, attr: string}} what
 */
async function fetchSpread(world, what) {
  const { items, more } = await world.list("trace", { ...what, past: true }, "holders", MOST_HOLDERS);
  const { stops, asides } = buildSpread(items, "subject" in what ? what.subject : undefined);
  await world.meet(stops.flatMap(({ npc, place, closest }) => [npc, place, closest?.source]));
  return { stops, minds: mindsOf([...stops, ...asides]), more };
}

/**
 * @param {World} world
 * @param {string} subject
 * @param {string} attr
 * @returns {Promise<Rumour>}
 */
export async function fetchBelief(world, subject, attr) {
  const [spread] = await Promise.all([fetchSpread(world, { subject, attr }), world.study([subject])]);
  const truth = isWhereabouts(attr)
    ? [...new Set(spread.stops.filter(({ origin }) => origin.type === "observation").map(({ value }) => value))]
    : world.truth(subject, attr);
  const show = (/** @type {Id} */ value) => world.value(attr, value);
  return {
    ...spread, truth, show,
    title: `${world.name(subject)}: ${attributeOf(attr)}`,
    notes: truth.length > 0 ? [`in truth ${truth.map(show).join(", ")}`] : [],
    colours: colour(spread.stops, truth),
    link: ({ npc, value }) => linkTo("beliefs", { npc: npc ?? undefined, subject, attr, value: value ?? undefined }),
  };
}

/**
 * @param {World} world
 * @param {number | string} episode An id or a key.
 * @returns {Promise<Rumour>}
 */
export async function fetchDeed(world, episode) {
  const spread = await fetchSpread(world, { episode });
  const npc = spread.stops.find(({ state }) => state === "holds")?.npc;
  /** @type {Episode[]} */
  const found = npc ? (await world.call("recall", { npc, episode, truth: true, words: true })).episodes : [];
  const deed = found.at(0);
  await Promise.all([world.meet(spread.stops.map(({ value }) => value)), world.meetCast(found)]);
  const truth = deed ? [deed.true_actor ?? deed.actor] : [];
  return {
    ...spread, truth, deed,
    title: deed ? deedOf(world, deed, truth[0]) : `Deed ${episode}`,
    notes: deed ? [`${deed.kind ? "said" : "done"} on ${world.calendar.moment(deed.start)}`, deed.place ? `at ${world.name(deed.place)}` : ""] : [],
    colours: colour(spread.stops, truth),
    show: (value) => world.name(value),
    link: (stop) => (deed ? memoryLink(world, stop.npc, deed) : linkTo("days", { npc: stop.npc ?? undefined })),
  };
}
