// Pieces of a deed's row that several views use.
import { el } from "./dom.js";
import { linkTo } from "./links.js";
import { tag } from "./parts.js";
import { isCaughtLie } from "./wording.js";

/** @typedef {import("./world.js").World} World */

/**
 * What sets a deed apart, whoever remembers it.
 * @param {Episode} episode
 */
export function natureOf(episode) {
  return [
    episode.fatal && tag("fatal", "bad"),
    isCaughtLie(episode) && tag(episode.task[0] === "lie" ? "caught lying" : "caught out", "bad"),
    episode.amends && tag("amends", "good"),
    episode.secret && tag("secret"),
  ];
}

/**
 * "Done on Monday, day 0, 19:00; heard of on Tuesday, day 1, 08:00"
 * @param {World} world
 * @param {Episode} episode
 */
export function timesOf({ calendar }, { kind, start, heard_at: heard }) {
  const done = `${kind ? "Said" : "Done"} on ${calendar.moment(start)}`;
  return heard === undefined ? done : `${done}; heard of on ${calendar.moment(heard)}`;
}

/**
 * The address of an NPC's memory of a deed.
 * @param {World} world
 * @param {Id} npc
 * @param {Episode} episode
 */
export function memoryLink({ calendar }, npc, { id, start }) {
  return linkTo("days", { npc: npc ?? undefined, day: String(calendar.dayOf(start)), episode: String(id) });
}

/**
 * Shows a teller as a link to how the deed reached them.
 * @param {World} world
 * @param {Episode} episode
 * @returns {(id: Id) => Child}
 */
export function tellerLinks(world, episode) {
  return (id) => (id
    ? el("a", { href: linkTo("rumours", { episode: String(episode.id), who: id }) }, world.name(id))
    : world.name(id));
}
