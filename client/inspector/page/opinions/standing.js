// Who thinks what of one person, the worst first, and how each group stands to them.
import { el } from "../dom.js";
import { count, signed } from "../format.js";
import { amended, linkTo } from "../links.js";
import { fetchMore } from "../pane.js";
import { card, paged } from "../parts.js";
import { reasonTitle } from "./reasons.js";
import { relationWords, weighed } from "./scores.js";

/** @typedef {import("../world.js").World} World */

const OPINIONS_A_PAGE = 30;
const MOST_GROUPS = 200;
const GROUPS_AT_FIRST = 12;

/**
 * @param {World} world
 * @param {Poll["opinions"][0]} regard
 * @param {Opinion} opinion
 */
function holderRow(world, { npc, of, score: regard }, { score, reasons, total, residue }) {
  const relation = world.relation(npc, of);
  const parts = [
    total > 0 || residue !== 0 ? `deeds ${signed(score)}` : "knows of no deed",
    relation && relationWords(relation),
    total > 1 && `the weightiest of ${count(total, "deed")}:`,
  ];
  return weighed([
    el("a", { class: "deed", href: linkTo("opinions", { npc, of }) }, world.name(npc)),
    el("small", "", parts.filter(Boolean).join(" · ")),
    reasons.length > 0 ? reasonTitle(world, of, reasons[0].episode) : residue !== 0 && "Deeds since forgotten",
  ], regard);
}

/**
 * A page of rows, with a button for the next.
 * @param {World} world
 * @param {{of: string, group?: string}} asked
 * @param {string} [after]
 * @returns {Promise<{rows: Child, total: number, mean: number}>}
 */
async function fetchHolders(world, asked, after) {
  /** @type {Poll} */
  const { opinions, total, mean, next } =
    await world.call("opinions", { ...asked, regard: true, limit: OPINIONS_A_PAGE, after });
  /** @type {[(Opinion | undefined)[], void]} */
  const [whole] = await Promise.all([
    world.each("opinion", opinions.map(({ npc, of }) => ({ npc, of, limit: 1, truth: true, words: true }))),
    world.study(opinions.map(({ npc }) => npc)),
  ]);
  await world.meetCast(whole.flatMap((opinion) => opinion?.reasons[0]?.episode ?? []));
  const rows = [
    whole.map((opinion, i) => opinion && holderRow(world, opinions[i], opinion)),
    next && fetchMore(world.signal, "Show more", async () => (await fetchHolders(world, asked, next)).rows),
  ];
  return { rows, total, mean };
}

/**
 * @param {World} world
 * @param {string} of
 * @param {string} [group]
 */
export async function holdersCard(world, of, group) {
  const { rows, total, mean } = await fetchHolders(world, { of, group });
  return card([
    group === undefined ? "Everybody, the worst first" : `${group}, the worst first`,
    group !== undefined && el("a", { href: amended({ group: undefined }) }, "Everybody"),
  ],
  el("p", "soft", total === 0
    ? `Nobody alive has an opinion of ${world.name(of)}, or a relation to them.`
    : `${count(total, "living NPC")}, with a mean of ${signed(mean)}. Each figure is deeds and affinity together.`),
  el("div", "arrows holders", rows));
}

/**
 * Null if the world has no groups.
 * @param {World} world
 * @param {string} of
 */
export async function groupsCard(world, of) {
  const { items, more } = await world.list("groups", {}, "groups", MOST_GROUPS);
  /** @type {Poll[][]} */
  const [deeds, regards] = await Promise.all([false, true].map((regard) =>
    world.each("opinions", items.map(({ name }) => ({ of, group: name, regard, limit: 1 })))));
  const groups = items
    .map(({ name }, i) => ({ name, total: deeds[i].total, score: deeds[i].mean, regard: regards[i].mean }))
    .filter(({ total }) => total > 0)
    .sort((a, b) => a.regard - b.regard);
  if (groups.length === 0) return null;
  return card(["Groups", el("small", "", "the mean of their living members")],
    el("div", "arrows standings", paged(groups, ({ name, total, score, regard }) => weighed([
      el("a", { class: "deed", href: amended({ group: name }) }, name),
      el("small", "", `${count(total, "member")} · deeds ${signed(score)}`),
    ], regard), GROUPS_AT_FIRST)),
    more && el("small", "", `Only the first ${MOST_GROUPS} groups by name are counted.`));
}
