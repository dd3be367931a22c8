// What a world or a group talks of most, or which of its rumours some words describe.
import { natureOf } from "../deeds.js";
import { el } from "../dom.js";
import { count, whole } from "../format.js";
import { linkTo } from "../links.js";
import { card, line, marksOf, paged, tag } from "../parts.js";
import { claimOf, deedOf } from "../wording.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {{group?: string, about?: string, match?: string}} Scope */

const MOST_POINTS = 100;
const POINTS_AT_FIRST = 15;
const MOST_PEOPLE = 12;

/**
 * @template {TalkingPoint} Point
 * @param {string} title
 * @param {Point[]} points
 * @param {(point: Point) => {link: Params, words: Child}} describe
 */
function pointsCard(title, points, describe) {
  if (points.length === 0) return card(title, el("p", "soft", "None."));
  return card(title,
    el("div", "point", el("span"), el("small", "number", "Told lately"), el("small", "number", "Holders")),
    el("div", "offers arrows", paged(points, (point) => {
      const { link, words } = describe(point);
      return el("a", { class: "point", href: linkTo("rumours", link) }, el("span", "what", words),
        el("span", "number", whole(point.recent)), el("span", "number", whole(point.holders)));
    }, POINTS_AT_FIRST)),
    points.length === MOST_POINTS && el("small", "", `These are the ${MOST_POINTS} most told. Search for any other.`));
}

/**
 * @param {World} world
 * @param {Scope} scope
 */
export async function deedsCard(world, scope) {
  /** @type {{rumours: ToldDeed[]}} */
  const { rumours } = await world.call("rumours", { ...scope, kind: "deed", limit: MOST_POINTS });
  const records = await world.each("recall",
    rumours.map(({ knower, episode }) => ({ npc: knower, episode, truth: true, words: true })));
  /** @type {(ToldDeed & {deed: Episode})[]} One may have been forgotten in the meantime. */
  const points = rumours.map((point, i) => ({ ...point, deed: records[i]?.episodes[0] })).filter(({ deed }) => deed);
  await Promise.all([world.meetCast(points.map(({ deed }) => deed)), world.meet(points.map(({ actor }) => actor))]);
  const isNamed = (/** @type {ToldDeed} */ { key, episode }) =>
    scope.match !== undefined && [key, String(episode)].includes(scope.match);
  points.sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)));
  return pointsCard("Deeds", points, ({ deed, actor, holders, blamers }) => {
    const culprit = deed.true_actor ?? deed.actor;
    const words = [
      line(deedOf(world, deed, actor), "wraps"),
      natureOf(deed),
      actor !== culprit ? tag(`false: it was ${world.name(culprit)}`, "bad")
        : blamers < holders && tag(`${count(holders - blamers, "blames", "blame")} somebody else`, "bad"),
      el("small", "", `done on ${world.calendar.moment(deed.start)}`),
    ];
    return { link: { episode: String(deed.id), value: actor ?? undefined }, words };
  });
}

/**
 * @param {World} world
 * @param {Scope} scope
 */
export async function beliefsCard(world, scope) {
  /** @type {{rumours: ToldBelief[]}} */
  const { rumours } = await world.call("rumours", { ...scope, kind: "belief", limit: MOST_POINTS });
  await world.study(rumours.map(({ subject }) => subject));
  return pointsCard("Beliefs", rumours, (belief) => {
    const { subject, attr, value } = belief;
    const words = [line(claimOf(world, belief), "wraps"), world.isFalse(belief) && tag("false", "bad")];
    return { link: { subject, attr, value }, words };
  });
}

/**
 * Those whom the words may name. Null if there are none.
 * @param {World} world
 * @param {string} match
 */
export async function peopleCard(world, match) {
  /** @type {{npcs: Entity[], next: string | null}} */
  const { npcs, next } = await world.call("npcs", { match, people_first: true, limit: MOST_PEOPLE });
  await world.meet(npcs.map(({ id }) => id));
  if (npcs.length === 0) return null;
  return card("All that is said of",
    el("p", "links", npcs.map((entity) =>
      el("a", { href: linkTo("rumours", { about: entity.id }) }, `${world.name(entity.id)} `, marksOf(entity))),
    next && el("span", "soft", "and others")));
}
