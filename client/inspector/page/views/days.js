// An NPC's days, and beside them what is on its mind and what it usually does.
import { blankRow } from "../days/blank.js";
import { dayRow, episodeKey } from "../days/day.js";
import { hourAxis, usualCard, weekRow } from "../days/habits.js";
import { fetchDays, fetchWeeks } from "../days/history.js";
import { shortTermCard } from "../days/short_term.js";
import { el } from "../dom.js";
import { Folds } from "../folds.js";
import { count } from "../format.js";
import { integer, linkTo } from "../links.js";
import { fetchMore } from "../pane.js";
import { card, empty, heading, tag } from "../parts.js";

/** @typedef {import("../world.js").World} World */

const MOST_PAGES_AT_ONCE = 20;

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
 * The latest days, or else those from the latest wanted one, and on as far as the earliest.
 * @param {World} world
 * @param {string} npc
 * @param {number[]} wanted
 */
async function fetchWanted(world, npc, wanted) {
  const [earliest, latest] = [Math.min(...wanted), Math.max(...wanted)];
  let page = await fetchDays(world, npc, world.calendar.today + 1);
  const skips = wanted.length > 0 && latest < (page.next ?? -Infinity);
  if (skips) page = await fetchDays(world, npc, latest + 1);
  const days = page.days;
  for (let pages = 1; page.next !== undefined && earliest < page.next && pages < MOST_PAGES_AT_ONCE; pages++) {
    page = await fetchDays(world, npc, page.next);
    days.push(...page.days);
  }
  return { days, next: page.next, skips };
}

/**
 * @param {World} world
 * @param {Params} params
 * @param {string} npc
 * @param {Stats["forgetting"]} rules
 */
async function timeline(world, params, npc, rules) {
  const [day, episode] = [integer(params.day), integer(params.episode)];
  const folds = new Folds(params.open,
    day === undefined ? [] : [String(day), ...(episode === undefined ? [] : [episodeKey(day, episode)])]);
  const wanted = [params.day, ...folds.keys].map(integer).filter((one) => one !== undefined);
  const { days, next, skips } = await fetchWanted(world, npc, wanted);
  if (days.length === 0 && day === undefined) {
    return card("Days", empty("No episodes",
      `${world.name(npc)} has done, seen and heard nothing, or has forgotten it all.`));
  }
  if (day === undefined && params.open === undefined) {
    const holding = days.find(({ episodes }) => episodes.some(({ id }) => id === episode));
    folds.keys = holding && episode ? [String(holding.day), episodeKey(holding.day, episode)] : [String(days[0].day)];
    folds.hasSpot = Boolean(holding);
  }

  /** @type {(before: number | undefined) => Child} */
  const earlier = (before) => before !== undefined && fetchMore(world.signal, "Earlier days", async () => {
    const page = await fetchDays(world, npc, before);
    return [page.days.map((one) => dayRow(world, one, rules, folds)), earlier(page.next)];
  });
  /** @type {Element[]} */
  const rows = days.map((one) => dayRow(world, one, rules, folds));
  const own = days.find((one) => one.day === day);
  if (day !== undefined && !own) {
    rows.splice(days.filter((one) => one.day > day).length, 0, await blankRow(world, npc, day));
  }
  const isLost = own && episode !== undefined && !own.episodes.some(({ id }) => id === episode);
  return card(["Days", legend()],
    skips && el("p", "links", el("a", { href: linkTo("days") }, "Back to the latest days")),
    isLost && el("p", "advice", `${world.name(npc)} does not remember the episode that this link is to.`),
    days.length > 0 && hoursRow(),
    el("div", "arrows", rows, earlier(next)));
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
  const { kind, archetype, dead, groups = [] } = world.entity(npc);
  return [
    heading(world.name(npc), dead && tag("dead"), kind, archetype,
      count(stats.episodes, "episode"), count(stats.facets, "belief"),
      ...groups.map((group) => el("a", { href: linkTo("groups", { group }) }, group))),
    el("div", "with-margin",
      el("div", "stack", days, weeks.length > 0 && card(
        ["Blended weeks", el("small", "", "what they did, but no longer on which day")],
        hoursRow(),
        weeks.map((week) => weekRow(world, week)))),
      el("div", "stack margin", shortTerm, usual)),
  ];
}
