// What is left when the episodes have gone: blended weeks, and the usual day.
import { el } from "../dom.js";
import { groupBy } from "../lists.js";
import { card, line } from "../parts.js";

/** @typedef {import("../world.js").World} World */

const BLENDS_A_PART = 3;
const USUAL_TASKS = 10;

/** @param {number} step Hours between its marks. */
export function hourAxis(step) {
  const marks = Array.from({ length: 24 / step + 1 }, (_, i) => i * step);
  return el("span", { class: "axis", "aria-hidden": true },
    marks.map((hour) => el("span", { "--from": hour / 24 }, String(hour))));
}

/**
 * @param {World} world
 * @param {import("./history.js").Week} week
 */
export function weekRow({ calendar }, { from, to, weeksAgo, gist }) {
  const byPart = groupBy(gist, ({ part }) => part);
  const quarterHour = (/** @type {number} */ share) => Math.round(share * 96) + 1;
  const cells = calendar.parts.map(({ name, spans: [span] }) => {
    const blends = byPart.get(name) ?? [];
    const rest = blends.slice(BLENDS_A_PART).map(({ task }) => task);
    return blends.length > 0 && el("div", { "--first": quarterHour(span.from), "--last": quarterHour(span.to) },
      blends.slice(0, BLENDS_A_PART).map(({ task, label, activation }) =>
        el("span", { class: "blend line", title: `${task}, ${label}`, "--vividness": Math.min(1, activation) }, task)),
      rest.length > 0 && el("small", { title: rest.join("\n") }, `and ${rest.length} more`));
  });
  const title = ["This week", "Last week"][weeksAgo] ?? `${weeksAgo} weeks ago`;
  return el("div", { class: "week", "data-from": from, tabindex: -1 },
    el("span", "date", line(title), el("small", "", `days ${from}–${to - 1}`)),
    el("div", "blends", cells));
}

/**
 * @param {World} world
 * @param {string} npc
 */
export async function usualCard(world, npc) {
  const { parts } = world.calendar;
  /** @type {({nodes: Association[]} | undefined)[]} */
  const answers = await world.each("associate", parts.map(({ name }) => ({ npc, bag: "usual", part: name })));
  const links = parts.flatMap((part, i) =>
    (answers[i]?.nodes ?? []).filter(({ kind }) => kind === "task").map((node) => ({ ...node, part })));
  links.sort((a, b) => b.activation - a.activation);
  if (links.length === 0) return card("Usually", el("p", "soft", "No habits yet."));

  const peak = (/** @type {typeof links} */ [{ part }]) => part.spans[0].from;
  const tasks = [...groupBy(links, ({ name }) => name).values()].slice(0, USUAL_TASKS);
  const rows = tasks.sort((a, b) => peak(a) - peak(b)).map((cells) => [
    line(cells[0].name, "wraps"),
    el("span", "heat", cells.map(({ name, part, activation }) => part.spans.map(({ from, to }) => el("span", {
      role: "img",
      title: `${name}, ${part.name}: ${activation.toFixed(1)}`,
      "--from": from, "--to": to, "--vividness": activation / links[0].activation,
    })))),
  ]);
  return card("Usually", el("div", "usual", el("small", "", "hour"), hourAxis(6), rows));
}
