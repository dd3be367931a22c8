// An NPC's days, and beside them what is on its mind and what it usually does.
import { dayRow } from "../days/day.js";
import { hourAxis, usualCard, weekRow } from "../days/habits.js";
import { fetchDays, fetchWeeks } from "../days/history.js";
import { shortTermCard } from "../days/short_term.js";
import { el } from "../dom.js";
import { count } from "../format.js";
import { integer, linkTo } from "../links.js";
import { Pane } from "../pane.js";
import { card, empty, focusFirstIn, heading } from "../parts.js";

/** @typedef {import("../world.js").World} World */

/**
 * A button that turns into the days before `before`.
 * @param {World} world
 * @param {string} npc
 * @param {Stats["forgetting"]} rules
 * @param {number | undefined} before
 * @returns {Child}
 */
function earlierDays(world, npc, rules, before) {
  if (before === undefined) return null;
  const pane = new Pane(world.signal);
  const onclick = async () => {
    await pane.show(async () => {
      const { days, next } = await fetchDays(world, npc, before);
      return [days.map((day) => dayRow(world, day, rules).element), earlierDays(world, npc, rules, next)];
    });
    focusFirstIn(pane.element);
  };
  pane.element.append(el("button", { class: "more", onclick }, "Earlier days"));
  return pane.element;
}

function hoursRow() {
  return el("div", "hours", el("small", "", "hour"), hourAxis(3));
}

function legend() {
  /** @type {[string, number, string][]} */
  const keys = [
    ["self", 1, "fresh"], ["self", 0, "nearly forgotten"], ["saw", 1, "seen"], ["heard", 1, "heard of"],
  ];
  return el("p", "legend",
    keys.map(([via, vividness, words]) => el("span", "", el("i", { class: via, "--vividness": vividness }), words)),
    el("span", "", el("span", "star", "★"), "landmark"));
}

/**
 * @param {World} world
 * @param {Params} params
 * @param {string} npc
 * @param {Stats["forgetting"]} rules
 */
async function timeline(world, params, npc, rules) {
  const wanted = integer(params.day);
  let page = await fetchDays(world, npc, world.calendar.today + 1);
  const skips = wanted !== undefined && page.next !== undefined && wanted < page.next;
  if (skips) page = await fetchDays(world, npc, wanted + 1);
  if (page.days.length === 0 && !skips) {
    return card("Days", empty("No episodes",
      `${world.name(npc)} has done, seen and heard nothing, or has forgotten it all.`));
  }
  const rows = page.days.map((day) => dayRow(world, day, rules));
  (rows.find(({ day }) => day === wanted) ?? rows[0])?.open(integer(params.episode));
  return card(["Days", legend()],
    skips && el("p", "links", el("a", { href: linkTo("days") }, "Back to the latest days")),
    hoursRow(),
    el("div", "arrows", rows.map(({ element }) => element), earlierDays(world, npc, rules, page.next)));
}

/**
 * @param {World} world
 * @param {Params} params
 * @param {string} npc
 */
export async function daysView(world, params, npc) {
  /** @type {Stats} */
  const stats = await world.call("stats", { npc });
  const [days, weeks, shortTerm, usual] = await Promise.all([
    timeline(world, params, npc, stats.forgetting),
    fetchWeeks(world, npc),
    shortTermCard(world, npc),
    usualCard(world, npc),
  ]);
  const { kind, archetype, dead } = world.entity(npc);
  return [
    heading(world.name(npc), dead && "dead", kind, archetype,
      count(stats.episodes, "episode"), count(stats.facets, "belief")),
    el("div", "with-margin",
      el("div", "stack", days, weeks.length > 0 && card(
        ["Blended weeks", el("small", "", "what it did, but no longer on which day")],
        hoursRow(),
        weeks.map((week) => weekRow(world, week)))),
      el("div", "stack margin", shortTerm, usual)),
  ];
}
