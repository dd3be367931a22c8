// The world's groups, each with its members and its standing notices, and the dead.
import { natureOf } from "../deeds.js";
import { el } from "../dom.js";
import { count, whole } from "../format.js";
import { linkTo, step } from "../links.js";
import { Pane } from "../pane.js";
import { card, empty, heading, tag } from "../parts.js";
import { Picker, searchAmong, searchNpcs } from "../picker.js";
import { claimOf, deedOf } from "../wording.js";

/** @typedef {import("../world.js").World} World */

/**
 * @param {World} world
 * @param {Notice} notice
 */
function noticeRow(world, { npc, until, lie, episodes, subject = "", attrs }) {
  return el("li", "",
    episodes.map((episode) => el("div", "what",
      el("a", { href: linkTo("rumours", { episode: String(episode.id) }) }, deedOf(world, episode)),
      natureOf(episode),
      episode.true_actor && tag(`in truth ${world.name(episode.true_actor)}`, "bad"))),
    attrs.map(({ attr, value }) => el("div", "what",
      el("a", { href: linkTo("rumours", { subject, attr, value }) }, claimOf(world, { subject, attr, value })),
      world.isFalse({ subject, attr, value }) && tag("false", "bad"))),
    el("small", "", `Announced by ${world.name(npc)}. It stands until ${world.calendar.moment(until)}. `,
      lie && tag("a lie", "bad")));
}

/**
 * @param {World} world
 * @param {string} label
 * @param {Args} only
 */
async function people(world, label, only) {
  const picker = new Picker(label, searchNpcs(world.call, only), (npc) => linkTo("days", { npc }));
  await picker.load();
  return picker.element;
}

/**
 * @param {World} world
 * @param {Group} group
 */
async function groupCards(world, { name: group, members }) {
  /** @type {[{notices: Notice[]}, Element]} */
  const [{ notices }, list] = await Promise.all([
    world.call("notices", { group, words: true }), people(world, "Find a member", { group })]);
  await Promise.all([
    world.study(notices.map(({ subject }) => subject)),
    world.meet(notices.map(({ npc }) => npc)),
    world.meetCast(notices.flatMap(({ episodes }) => episodes)),
  ]);
  return [
    card([`Notices to ${group}`, el("a", { href: linkTo("rumours", { npc: undefined, group }) }, "What they are talking about")],
      el("p", "soft", notices.length > 0 ? "Whoever joins is told these." : "None stands, so whoever joins is told nothing."),
      el("ul", "entries", notices.map((notice) => noticeRow(world, notice)))),
    card([`Members of ${group}`, el("small", "", whole(members))], list),
  ];
}

/**
 * @param {World} world
 * @param {Params} params
 */
export async function groupsView(world, params) {
  /** @type {[{items: Group[], more: boolean}, Element]} */
  const [{ items: groups, more }, dead] = await Promise.all([
    world.list("groups", {}, "groups"), people(world, "Find one of the dead", { dead: true })]);
  const pane = new Pane(world.signal, "stack");
  const show = (/** @type {string | undefined} */ name) => pane.show(async () => {
    const group = groups.find((one) => one.name === name);
    if (group) return groupCards(world, group);
    return name === undefined ? empty("No groups", "The game has not put anybody in one.") : empty(`There is no group “${name}”`);
  });
  const choices = groups.map(({ name, members, notices }) => (
    { id: name, label: name, note: [notices > 0 && tag(count(notices, "notice")), whole(members)] }));
  const picker = new Picker("Find a group", searchAmong(choices), (group) => linkTo("groups", { group }), (group) => {
    step({ group });
    show(group);
  });
  const own = params.npc === undefined ? undefined : world.entity(params.npc).groups?.[0];
  const first = params.group ?? own ?? groups[0]?.name;
  picker.mark(first);
  await Promise.all([picker.load(), show(first)]);
  return [
    heading("Groups", `${more ? "the first " : ""}${count(groups.length, "group")}`),
    el("div", "with-list", picker.element, el("div", "stack", pane.element, card("The dead of this world", dead))),
  ];
}
