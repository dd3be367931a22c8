// What one NPC thinks of others or, with nobody picked, what everybody thinks of one.
import { el } from "../dom.js";
import { count, signed } from "../format.js";
import { linkTo, step } from "../links.js";
import { opinionCard } from "../opinions/reasons.js";
import { toneOf } from "../opinions/scores.js";
import { groupsCard, holdersCard } from "../opinions/standing.js";
import { Pane } from "../pane.js";
import { empty, heading, marksOf, tag } from "../parts.js";
import { Picker, searchAmong, searchNpcs } from "../picker.js";

/** @typedef {import("../world.js").World} World */

/**
 * Those of whom the NPC has an opinion, the strongest first, and then its other relations.
 * @param {World} world
 * @param {string} npc
 */
async function canvass(world, npc) {
  /** @type {{items: Poll["opinions"]}} */
  const { items } = await world.list("opinions", { npc }, "opinions");
  const held = items.filter(({ of }) => typeof of === "string").sort((a, b) => Math.abs(b.score) - Math.abs(a.score));
  const scores = new Map(held.map(({ of, score }) => [of, score]));
  const ids = [...new Set([...scores.keys(), ...(world.entity(npc).relations ?? []).map(({ other }) => other)])];
  await world.meet(ids);
  const choices = ids.map((id) => {
    const score = scores.get(id);
    const standing = score === undefined ? world.relation(npc, id)?.kind ?? "related" : tag(signed(score), toneOf(score));
    return { id, label: world.name(id), note: [marksOf(world.entity(id)), standing] };
  });
  return { choices, total: held.length };
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {string} [chosen]
 */
async function ofOthers(world, npc, chosen) {
  const { choices, total } = await canvass(world, npc);
  const pane = new Pane(world.signal);
  const picker = new Picker("Opinion of whom?", searchAmong(choices, searchNpcs(world.call)),
    (of) => linkTo("opinions", { of }),
    (of) => {
      step({ of });
      pane.show(() => opinionCard(world, npc, of));
    });
  const first = chosen ?? choices[0]?.id;
  picker.mark(first);
  await Promise.all([picker.load(), pane.show(async () => (first !== undefined
    ? opinionCard(world, npc, first)
    : empty("No opinions", `${world.name(npc)} has not seen or heard of anybody's good or bad deeds.`)))]);
  return [
    heading(`What ${world.name(npc)} thinks of others`, count(total, "opinion"),
      el("a", { href: linkTo("opinions", { npc: undefined, of: npc }) }, `What others think of ${world.name(npc)}`)),
    el("div", "with-list", picker.element, pane.element),
  ];
}

/**
 * @param {World} world
 * @param {Params} params
 */
async function ofOne(world, { of, group }) {
  const picker = new Picker("Opinions of whom?", searchNpcs(world.call), (id) => linkTo("opinions", { of: id }));
  picker.mark(of);
  const [cards] = await Promise.all([
    of === undefined
      ? empty("Of whom?", "Choose somebody here to see who thinks what of them, or pick an NPC for their own opinions.")
      : Promise.all([groupsCard(world, of), holdersCard(world, of, group)]),
    picker.load(),
  ]);
  return [
    of === undefined ? heading("Who thinks what") : heading(`What others think of ${world.name(of)}`,
      world.entity(of).dead && tag("dead"), el("a", { href: linkTo("opinions", { npc: of }) }, "Their own opinions")),
    el("div", "with-list", picker.element, el("div", "stack", cards)),
  ];
}

/**
 * @param {World} world
 * @param {Params} params
 */
export async function opinionsView(world, params) {
  await world.meet([params.of]);
  return params.npc === undefined ? ofOne(world, params) : ofOthers(world, params.npc, params.of);
}
