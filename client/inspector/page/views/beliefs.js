// Whom an NPC has beliefs about, with the most mistaken first, and what those beliefs are.
import { fetchFacets, modelCard } from "../beliefs/model.js";
import { el } from "../dom.js";
import { count, whole } from "../format.js";
import { linkTo, step } from "../links.js";
import { groupBy } from "../lists.js";
import { Pane } from "../pane.js";
import { empty, heading, marksOf, tag } from "../parts.js";
import { Picker, searchAmong, searchNpcs } from "../picker.js";
import { verdictOn } from "../verdicts.js";

/**
 * @param {import("../world.js").World} world
 * @param {Params} params
 * @param {string} npc
 */
export async function beliefsView(world, params, npc) {
  const { facets, more } = await fetchFacets(world, { npc });
  await world.study(facets.map(({ subject }) => subject));
  const subjects = [...groupBy(facets, ({ subject }) => subject)]
    .map(([id, about]) => ({
      id,
      held: about.filter(({ value }) => value !== null).length,
      wrong: about.filter((facet) => verdictOn(world, facet) === "false").length,
    }))
    .sort((a, b) => b.wrong - a.wrong || b.held - a.held);
  const sum = (/** @type {"held" | "wrong"} */ field) => subjects.reduce((total, one) => total + one[field], 0);
  const title = heading(`What ${world.name(npc)} believes`,
    `${count(sum("held"), "belief")} about ${count(subjects.length, "subject")}`,
    `${whole(sum("wrong"))} false`,
    more && "and more, which are not counted");

  const first = params.subject ?? subjects[0]?.id;
  if (first === undefined) {
    return [title, empty("No beliefs", `${world.name(npc)} has not yet seen or been told what anybody is like.`)];
  }

  const pane = new Pane(world.signal);
  const choices = subjects.map(({ id, held, wrong }) => ({
    id, label: world.name(id), note: [marksOf(world.entity(id)), wrong > 0 ? tag(`${wrong} false`, "bad") : whole(held)],
  }));
  const picker = new Picker("Find a subject", searchAmong(choices, searchNpcs(world.call)),
    (subject) => linkTo("beliefs", { subject }),
    (subject) => {
      step({ subject, attr: undefined, value: undefined, open: undefined });
      pane.show(() => modelCard(world, npc, subject, {}));
    });
  picker.mark(first);
  await Promise.all([picker.load(), pane.show(() => modelCard(world, npc, first, params))]);
  return [title, el("div", "with-list", picker.element, pane.element)];
}
