// Fetches an NPC's days, the latest first, however far apart they lie.
import { groupBy } from "../lists.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {{day: number, episodes: Episode[], cut: boolean}} Day */
/** @typedef {{from: number, to: number, weeksAgo: number, gist: Blend[]}} Week */

const DAYS_A_PAGE = 14;
const EPISODES_A_PAGE = 3000;
const WEEKS_A_BATCH = 8;

/**
 * The first and last days that an episode touches.
 * @param {World} world
 * @param {Episode} episode
 */
function daysOf({ calendar }, { start, end }) {
  const first = calendar.dayOf(start);
  return [first, Math.max(first, calendar.dayOf(end === null ? calendar.now : end - 1))];
}

/**
 * The latest day before `day` on which there is any of these.
 * @param {number[][]} spans
 * @param {number} day
 */
function latestBefore(spans, day) {
  return Math.max(...spans.map(([first, last]) => (first < day ? Math.min(last, day - 1) : -Infinity)));
}

/**
 * A page of the days before `before`. `recall` runs forwards, so this asks for ever longer periods.
 * @param {World} world
 * @param {string} npc
 * @param {number} before
 * @returns {Promise<{days: Day[], next: number | undefined}>}
 */
export async function fetchDays(world, npc, before) {
  const { calendar } = world;
  const [oldest] = (await world.call("recall", { npc, limit: 1 })).episodes;
  const firstDay = oldest ? calendar.dayOf(oldest.start) : Infinity;
  /** @type {Day[]} */
  const days = [];
  let total = 0;
  const isFull = () => days.length === DAYS_A_PAGE || total >= EPISODES_A_PAGE;

  for (let length = 4; before > firstDay && !isFull(); ) {
    const from = Math.max(firstDay, before - length);
    const period = { from: calendar.startOf(from), to: calendar.startOf(before) };
    const { items, more } = await world.list("recall", { npc, ...period, truth: true, words: true }, "episodes");
    if (more && before - from > 1) {
      length = Math.ceil((before - from) / 4);
      continue;
    }
    const spans = items.map((episode) => daysOf(world, episode));
    for (let day; !isFull() && (day = latestBefore(spans, before)) >= from; before = day) {
      const shown = day;
      const episodes = items.filter((_, i) => spans[i][0] <= shown && shown <= spans[i][1]);
      days.push({ day, episodes, cut: more });
      total += episodes.length;
    }
    if (!isFull()) before = from;
    length *= 4;
  }
  await world.meetCast(days.flatMap(({ episodes }) => episodes));
  return { days, next: before > firstDay ? before : undefined };
}

/**
 * The calendar weeks that have blends, the latest first.
 * @param {World} world
 * @param {string} npc
 */
export async function fetchWeeks(world, npc) {
  const { calendar } = world;
  const length = calendar.weekdays.length;
  const thisWeek = calendar.today - calendar.placeInWeek(calendar.today);
  /** @type {Week[]} */
  const weeks = [];
  do {
    const batch = Array.from({ length: WEEKS_A_BATCH }, (_, i) => {
      const weeksAgo = weeks.length + i;
      return { from: thisWeek - weeksAgo * length, to: thisWeek - (weeksAgo - 1) * length, weeksAgo };
    });
    const answers = await world.each("recall", batch.map(({ from, to }) => (
      { npc, from: calendar.startOf(from), to: calendar.startOf(to), limit: 1 }
    )));
    weeks.push(...batch.map((week, i) => ({ ...week, gist: answers[i]?.gist ?? [] })));
  } while (weeks.slice(-WEEKS_A_BATCH).some(({ gist }) => gist.length > 0));
  return weeks.filter(({ gist }) => gist.length > 0);
}

/**
 * Each episode and then those below it, which is not the order of their starts if two overlap.
 * @param {Episode[]} episodes
 */
export function inOutlineOrder(episodes) {
  const ids = new Set(episodes.map(({ id }) => id));
  const children = groupBy(episodes, ({ via, parent = 0 }) => (via === "self" && ids.has(parent) ? parent : 0));
  /** @type {(id: number) => Episode[]} */
  const below = (id) => (children.get(id) ?? []).flatMap((child) => [child, ...below(child.id)]);
  return below(0);
}
