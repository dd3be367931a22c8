// How near an episode is to being forgotten, by the formula in docs/episodes.md.
import { count } from "../format.js";

/** @typedef {{vividness: number, fate: string}} Fading Vividness is 0 on the last day. */

// An episode with this many times the threshold is drawn at full strength.
const FRESH = 4;

/** @param {Episode} episode */
export function levelOf({ via, task }) {
  return via === "self" ? task.length : 1;
}

/** @param {Episode[]} episodes */
function parentsOfPinned(episodes) {
  const parents = new Map(episodes.map(({ id, via, parent }) => [id, via === "self" ? parent : undefined]));
  const kept = new Set();
  for (const { id, pinned } of episodes) {
    for (let above = pinned && parents.get(id); above; above = parents.get(above)) kept.add(above);
  }
  return kept;
}

/**
 * @param {import("../calendar.js").Calendar} calendar
 * @param {Stats["forgetting"]} rules The NPC's own, which its archetype may have changed.
 * @param {Episode[]} episodes
 * @returns {(episode: Episode) => Fading}
 */
export function fadingOf(calendar, { mode, threshold }, episodes) {
  const kept = parentsOfPinned(episodes);
  return (episode) => {
    const { id, end, heard_at: heard, via, importance, retention } = episode;
    if (episode.landmark) return { vividness: 1, fate: "landmark" };
    if (episode.pinned || kept.has(id)) return { vividness: 1, fate: "pinned" };
    if (end === null) return { vividness: 1, fate: "under way" };
    if (mode === "paper" || threshold === 0) return { vividness: 1, fate: "does not fade" };
    const vividness = Math.max(0, Math.min(1, Math.log(retention / threshold) / Math.log(FRESH)));
    if (episode.kind) return { vividness, fate: "fading" }; // a line lasts longer for its new words
    const floor = levelOf(episode) * Math.round(threshold * 1e6);
    const lastAge = Math.floor(Math.round(importance * 1e6) ** 2 / floor ** 2);
    const left = calendar.dayOf(via === "heard" ? heard ?? end : end) + lastAge - calendar.today;
    if (left <= 0) return { vividness: 0, fate: "goes tonight" };
    return { vividness, fate: `${count(left, "day")} left` };
  };
}
