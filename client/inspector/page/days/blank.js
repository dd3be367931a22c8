// A day that the address asks for, and of which the NPC has no episode.
import { el } from "../dom.js";
import { distinct } from "../lists.js";
import { dateOf } from "./day.js";

/** @typedef {import("../world.js").World} World */

const TASKS_NAMED = 5;

/**
 * @param {World} world
 * @param {string} npc
 * @param {number} day
 * @returns {Promise<Child>}
 */
async function explain(world, npc, day) {
  const { calendar } = world;
  if (day > calendar.today) return "This day has not come yet.";
  if (day === calendar.today) return `${world.name(npc)} has done, seen and heard of nothing today.`;
  /** @type {{gist: Blend[]}} */
  const { gist } = await world.call("recall", { npc, from: calendar.startOf(day), to: calendar.startOf(day + 1) });
  if (gist.length === 0) return `${world.name(npc)} has forgotten this day, or did nothing on it. No blend of it is left.`;
  const [first, last] = [gist[0].from, gist[0].to - 1].map((t) => calendar.dayOf(t));
  const week = `.week[data-from="${day - calendar.placeInWeek(day)}"]`;
  const onclick = () => /** @type {HTMLElement | null} */ (document.querySelector(week))?.focus();
  return [
    `${world.name(npc)} has forgotten this day. What is left is in the blend of days ${first}–${last}: `,
    `${distinct(gist.map(({ task }) => task)).slice(0, TASKS_NAMED).join(", ")}. `,
    el("button", { class: "plain", onclick }, "Show the blend"),
  ];
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {number} day
 */
export async function blankRow(world, npc, day) {
  return el("div", { class: "day blank", "data-day": day },
    dateOf(world, day), el("p", { "data-chosen": -1, tabindex: -1 }, await explain(world, npc, day)));
}
