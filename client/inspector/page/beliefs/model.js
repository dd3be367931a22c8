// What one NPC believes of one subject, beside the truth.
import { el } from "../dom.js";
import { linkTo, note } from "../links.js";
import { card, empty, foldout, line, meter, paged, tag } from "../parts.js";
import { verdictOn } from "../verdicts.js";
import { attributeOf, howBegun, howLearnt, isWhereabouts, LAPSES } from "../wording.js";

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
 * @param {World} world
 * @param {Evidence} piece
 */
function evidenceRow(world, piece) {
  const isFlawed = piece.type === "lie" || LAPSES.includes(piece.type);
  const beginning = howBegun(world, piece);
  return el("li", "",
    el("span", "", tag(piece.type, isFlawed ? "bad" : "")),
    el("span", "", howLearnt(world, piece),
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
        typeof value === "string" && el("span", "", world.name(value)),
        typeof value === "string" && world.truth(subject, attr).includes(value) && tag("true", "good"),
        el("span", "number", strength.toFixed(1))),
      el("ul", "evidence", evidence.map((piece) => evidenceRow(world, piece))))),
    predecessor && el("p", "soft", `It used to believe “${world.name(predecessor)}”.`),
    el("p", "links",
      el("a", { href: linkTo("rumours", { subject, attr }) }, "How did it spread?"),
      link && el("a", { href: linkTo("beliefs", { subject: link }) }, `Beliefs about ${world.name(link)}`)),
  ];
}

/**
 * @param {World} world
 * @param {Facet} facet
 * @param {boolean} isChosen
 */
function facetRow(world, facet, isChosen) {
  const { subject, attr, value, strength } = facet;
  const verdict = verdictOn(world, facet);
  const truth = world.truth(subject, attr).map((member) => world.name(member)).join(", ");
  const unstated = isWhereabouts(attr) ? "not kept" : world.states(subject, attr) ? "none" : "never stated";
  const { element, singleOut } = foldout(`facet is-${verdict}`, [
    line(attributeOf(attr), "attr"),
    el("span", "what", line(value === null ? "—" : world.name(value), "value"), facet.pinned && tag("pinned"),
      facet.secret && tag("secret")),
    truth ? line(truth, "truth") : line(unstated, "truth soft"),
    el("span", { title: `Strength ${strength.toFixed(1)}` }, meter(strength / (strength + ONE_LOOK))),
    el("span", "", tag(verdict, TONES.get(verdict))),
  ], () => accounts(world, facet), (isOpen) => note({ subject, attr: isOpen ? attr : undefined }));
  if (isChosen) singleOut();
  return element;
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {string} subject
 * @param {string} [chosen] An attribute to open.
 */
export async function modelCard(world, npc, subject, chosen) {
  const [{ facets }] = await Promise.all([fetchFacets(world, { npc, subject }), world.meet([subject])]);
  const stated = Object.keys(world.entity(subject).attrs ?? {});
  await world.meet([
    ...stated.flatMap((attr) => world.truth(subject, attr)),
    ...facets.flatMap((facet) => [facet.predecessor, ...[facet, ...facet.candidates].flatMap(
      ({ value, evidence }) => [value, ...evidence.flatMap((piece) => [piece.source, piece.place, piece.origin.npc])],
    )]),
  ]);
  const title = [
    line(`About ${world.name(subject)}`),
    el("a", { href: linkTo("opinions", { of: subject }) }, "Opinion"),
  ];
  if (facets.length === 0) {
    return card(title, empty("Nothing", `${world.name(npc)} has no beliefs about ${world.name(subject)}.`));
  }
  const rank = (/** @type {Facet} */ facet) => ORDER.indexOf(verdictOn(world, facet));
  facets.sort((a, b) => rank(a) - rank(b));
  const opened = facets.findIndex(({ attr }) => attr === chosen);
  const unknown = stated.filter((attr) => !facets.some((facet) => facet.attr === attr));
  return card(title,
    el("div", "facet-head", ["Attribute", "Believes", "In truth", "Strength"].map((name) => el("small", "", name))),
    el("div", "arrows", paged(facets, (facet) => facetRow(world, facet, facet === facets[opened]), opened + 1)),
    unknown.length > 0 && el("p", "soft unknown", `Has no idea of: ${unknown.join(", ")}.`));
}
