// What one NPC believes of one subject, beside the truth.
import { el } from "../dom.js";
import { Folds, foldout } from "../folds.js";
import { linkTo } from "../links.js";
import { card, empty, line, marksOf, meter, pagedToOpen, tag } from "../parts.js";
import { verdictOn } from "../verdicts.js";
import { attributeOf, howBegun, howLearnt, isWhereabouts, LAPSES, mayNameEntity } from "../wording.js";

/** @typedef {import("../world.js").World} World */

const ORDER = ["false", "true", "unchecked", "forgotten"];
const TONES = new Map([["false", "bad"], ["true", "good"]]);

// The strength of one look, by default. Strengths have no upper end, so it fills half of a meter.
const ONE_LOOK = 20;

/**
 * Beliefs with `truth`. The daemon lists whereabouts apart from the rest.
 * @param {World} world
 * @param {{npc: string, subject?: string}} whose
 * @returns {Promise<{facets: Facet[], more: boolean}>}
 */
export async function fetchFacets(world, whose) {
  const lists = await Promise.all([undefined, "whereabouts"].map(
    (attr) => world.list("believes", { ...whose, attr, truth: true }, "facets")));
  return { facets: lists.flatMap(({ items }) => items), more: lists.some(({ more }) => more) };
}

/**
 * What the address calls a belief's row. Each member of a list has its own.
 * @param {Facet} facet
 */
function keyOf({ attr, value, in_list: inList }) {
  return inList ? `${attr}=${value}` : attr;
}

/**
 * @param {World} world
 * @param {Facet} facet
 * @param {Id} value
 * @param {Evidence} piece
 */
function evidenceRow(world, { subject, attr }, value, piece) {
  const isFlawed = piece.type === "lie" || LAPSES.includes(piece.type);
  /** @type {(who: Id) => Child} */
  const mention = (who) => (who
    ? el("a", { href: linkTo("rumours", { subject, attr, value: value ?? undefined, who }) }, world.name(who))
    : world.name(who));
  const beginning = howBegun(piece, mention);
  return el("li", "",
    el("span", "", tag(piece.type, isFlawed ? "bad" : "")),
    el("span", "", howLearnt(world, piece, mention),
      el("small", "", world.calendar.moment(piece.t)),
      beginning && el("small", piece.origin.type === "lie" ? "bad" : "", beginning)),
    el("span", "number", piece.strength.toFixed(1)));
}

/**
 * @param {World} world
 * @param {Facet} facet
 */
function accounts(world, facet) {
  const { subject, attr, link, predecessor } = facet;
  return [
    [facet, ...facet.candidates].map(({ value, strength, evidence }, i) => el("div", "account",
      el("h3", "",
        el("span", "soft", i > 0 ? "Rival" : value === null ? "Forgotten" : "Believes"),
        typeof value === "string" && el("span", "", world.value(attr, value)),
        typeof value === "string" && world.truth(subject, attr).includes(value) && tag("true", "good"),
        el("span", "number", strength.toFixed(1))),
      el("ul", "evidence", evidence.map((piece) => evidenceRow(world, facet, value, piece))))),
    predecessor && el("p", "soft", `They used to believe “${world.value(attr, predecessor)}”.`),
    el("p", "links",
      el("a", { href: linkTo("rumours", { subject, attr, value: facet.value ?? undefined }) }, "How did it spread?"),
      link && mayNameEntity(attr, link) &&
        el("a", { href: linkTo("beliefs", { subject: link }) }, `Beliefs about ${world.name(link)}`)),
  ];
}

/**
 * @param {World} world
 * @param {Facet} facet
 * @param {Folds} folds
 */
function facetRow(world, facet, folds) {
  const { subject, attr, value, strength } = facet;
  const verdict = verdictOn(world, facet);
  const truth = world.truth(subject, attr).map((member) => world.value(attr, member)).join(", ");
  const unstated = isWhereabouts(attr) ? "not kept" : world.states(subject, attr) ? "none" : "never stated";
  return foldout(`facet is-${verdict}`, [
    line(attributeOf(attr), "attr"),
    el("span", "what", line(value === null ? "—" : world.value(attr, value), "value"), facet.pinned && tag("pinned"),
      facet.secret && tag("secret")),
    truth ? line(truth, "truth") : line(unstated, "truth soft"),
    el("span", { class: "strength", title: `Strength ${strength.toFixed(1)}` }, meter(strength / (strength + ONE_LOOK))),
    el("span", "", tag(verdict, TONES.get(verdict))),
  ], () => accounts(world, facet), { folds, key: keyOf(facet) });
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {string} subject
 * @param {Params} chosen The `attr` and `value`, or else the list, of what is to be open.
 */
export async function modelCard(world, npc, subject, chosen) {
  const [{ facets }] = await Promise.all([fetchFacets(world, { npc, subject }), world.study([subject])]);
  await world.meet(facets.flatMap((facet) => [facet.link, ...[facet, ...facet.candidates].flatMap(
    ({ evidence }) => evidence.flatMap((piece) => [piece.source, piece.place, piece.origin.npc]))]));
  const title = [
    el("span", "what", line(`About ${world.name(subject)}`), marksOf(world.entity(subject))),
    el("a", { href: linkTo("opinions", { of: subject }) }, "Opinion"),
  ];
  if (facets.length === 0) {
    return card(title, empty("Nothing", `${world.name(npc)} has no beliefs about ${world.name(subject)}.`));
  }
  const rank = (/** @type {Facet} */ facet) => ORDER.indexOf(verdictOn(world, facet));
  facets.sort((a, b) => rank(a) - rank(b));
  const linked = facets.find(({ attr, value, in_list: inList }) =>
    attr === chosen.attr && (!inList || value === (chosen.value ?? value)));
  const folds = new Folds(chosen.open, linked ? [keyOf(linked)] : [], { subject });
  const stated = Object.keys(world.entity(subject).attrs ?? {});
  const unknown = stated.filter((attr) => !facets.some((facet) => facet.attr === attr));
  return card(title,
    el("div", "facet-head", ["Attribute", "Believes", "In truth", "Strength"].map((name) => el("small", "", name))),
    el("div", "arrows",
      pagedToOpen(facets, (facet) => facetRow(world, facet, folds), (facet) => folds.rankOf(keyOf(facet)) >= 0)),
    unknown.length > 0 && el("p", "soft unknown", `Has no idea of: ${unknown.join(", ")}.`));
}
