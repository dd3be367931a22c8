// Fetches one rumour, which is a deed or a belief, with all that is needed to draw it.
import { linkTo } from "../links.js";
import { groupBy } from "../lists.js";
import { attributeOf, isWhereabouts, taskOf } from "../wording.js";
import { buildSpread } from "./spread.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("./spread.js").Stop} Stop */

/**
 * @typedef {object} Rumour
 * @property {string} title
 * @property {string[]} notes
 * @property {boolean} isDeed Its values are then those who are blamed.
 * @property {Stop[]} stops
 * @property {Id[]} truth Empty if it is not known.
 * @property {Map<Id, string>} colours A class for each value, the most held first.
 * @property {boolean} more Whether the latest holders are left out.
 * @property {(stop: Stop) => string} link To that mind's own record.
 */

export const MOST_HOLDERS = 2000;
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
 * @param {string} subject
 * @param {string} attr
 * @returns {import("./spread.js").Minds}
 */
function mindsOn(world, subject, attr) {
  /** @type {(stops: Stop[], truth: boolean) => Promise<Facet[][]>} */
  async function facetsOf(stops, truth) {
    const named = stops.filter(({ npc }) => typeof npc === "string");
    const answers = await world.each("believes", named.map(({ npc }) => ({ npc, subject, attr, truth })));
    const facets = new Map(named.map((stop, i) => [stop, answers[i]?.facets]));
    return stops.map((stop) => facets.get(stop) ?? []);
  }
  return {
    async ofTellers(stops) {
      return (await facetsOf(stops, true)).map((facets, i) => ({
        changed: facets.some(({ value, in_list: inList }) => value !== null && value !== stops[i].value && !inList),
        piece: facets.flatMap((facet) => [facet, ...facet.candidates])
          .find(({ value }) => value === stops[i].value)?.evidence[0],
      }));
    },
    // Without `truth`, a lapse shows the source of the evidence that it replaced.
    async ofLapses(stops) {
      const [real, recalled] = await Promise.all([facetsOf(stops, true), facetsOf(stops, false)]);
      return stops.map((stop, i) => ({
        was: real[i].find(({ value }) => value === stop.value)?.predecessor,
        source: recalled[i].find(({ value }) => value === stop.value)?.evidence[0]?.source,
      }));
    },
  };
}

/**
 * @param {World} world
 * @param {Stop[]} stops
 */
function meetAll(world, stops) {
  return world.meet(stops.flatMap(({ npc, value, place, was }) => [npc, value, place, was]));
}

/**
 * @param {World} world
 * @param {string} subject
 * @param {string} attr
 * @returns {Promise<Rumour>}
 */
export async function fetchBelief(world, subject, attr) {
  const { items, more } = await world.list("trace", { subject, attr }, "holders", MOST_HOLDERS);
  const [stops] = await Promise.all([buildSpread(items, mindsOn(world, subject, attr), subject), world.meet([subject])]);
  const truth = isWhereabouts(attr)
    ? stops.filter(({ origin }) => origin.type === "observation").map(({ value }) => value)
    : world.truth(subject, attr);
  await Promise.all([meetAll(world, stops), world.meet(truth)]);
  return {
    title: `${world.name(subject)}: ${attributeOf(attr)}`,
    notes: truth.length > 0 ? [`in truth ${[...new Set(truth)].map((value) => world.name(value)).join(", ")}`] : [],
    isDeed: false, stops, truth, colours: colour(stops, truth), more,
    link: ({ npc }) => linkTo("beliefs", { npc: npc ?? undefined, subject, attr }),
  };
}

/**
 * No method fetches an episode by its id, so this looks through one holder's memory.
 * @param {World} world
 * @param {Holder} holder
 * @param {number | string} episode
 * @returns {Promise<Episode | undefined>}
 */
async function findRecord(world, { npc, type, t }, episode) {
  const wasThere = type === "reflection" || type === "observation";
  const scope = wasThere ? { from: t, to: t + 1 } : { via: ["saw", "heard"] };
  const { items } = await world.list("recall", { npc, ...scope, truth: true }, "episodes");
  return items.find(({ key }) => key === episode) ?? items.find(({ id }) => String(id) === String(episode));
}

/**
 * @param {World} world
 * @param {number | string} episode An id or a key.
 * @returns {Promise<Rumour>}
 */
export async function fetchDeed(world, episode) {
  const { items, more } = await world.list("trace", { episode }, "holders", MOST_HOLDERS);
  const blames = new Map(items.map(({ npc, value }) => [npc, value]));
  const [stops, deed] = await Promise.all([
    buildSpread(items, {
      ofTellers: async (tellers) => tellers.map(({ npc, value }) => (
        { changed: blames.has(npc) && blames.get(npc) !== value })),
      ofLapses: async (lapses) => lapses.map(() => ({ was: undefined, source: undefined })),
    }),
    items.length > 0 ? findRecord(world, items[0], episode) : undefined,
  ]);
  await Promise.all([meetAll(world, stops), world.meetCast(deed ? [deed] : [])]);
  const truth = deed ? [deed.true_actor ?? deed.actor] : [];
  const day = deed && String(world.calendar.dayOf(deed.start));
  return {
    title: deed ? `${world.name(truth[0])}: ${taskOf(world, deed)}` : `Deed ${episode}`,
    notes: deed ? [world.calendar.moment(deed.start), deed.place ? `at ${world.name(deed.place)}` : ""] : [],
    isDeed: true, stops, truth, colours: colour(stops, truth), more,
    link: ({ npc }) => linkTo("days", { npc: npc ?? undefined, day, episode: deed && String(deed.id) }),
  };
}
