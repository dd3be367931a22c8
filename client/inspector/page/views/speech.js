// The lines and notes that an NPC remembers, and what a search of its mind finds.
import { memoryLink, natureOf, tellerLinks, timesOf } from "../deeds.js";
import { el } from "../dom.js";
import { count } from "../format.js";
import { linkTo } from "../links.js";
import { fetchMore } from "../pane.js";
import { card, heading, tag, textForm } from "../parts.js";
import { deedOf, howKnown } from "../wording.js";

/** @typedef {import("../world.js").World} World */

const LINES_A_PAGE = 50;

/**
 * "Ann to Bob, overheard by Cid"
 * @param {World} world
 * @param {Episode} line
 */
function speakersOf(world, { kind, actor, target, overheard_by: others = [] }) {
  if (kind === "note") return "A note to themselves";
  const overheard = others.length > 0 ? `, overheard by ${others.map((id) => world.name(id)).join(", ")}` : "";
  return `${world.name(actor)}${target === undefined ? "" : ` to ${world.name(target)}`}${overheard}`;
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {Episode} episode A line, a note or a deed.
 * @param {number} [score]
 */
function lineRow(world, npc, episode, score) {
  const { id, kind, text, via, place, key } = episode;
  return el("li", "",
    el("div", "what",
      el("span", "deed", kind ? speakersOf(world, episode) : deedOf(world, episode)),
      !kind && tag("a deed"), episode.pinned && tag("pinned"), natureOf(episode), key && tag(key),
      score !== undefined && el("small", "score", `score ${score.toFixed(2)}`)),
    text && el("blockquote", "", text),
    via === "heard" && el("div", "", `${world.name(npc)} `, howKnown(episode, tellerLinks(world, episode))),
    el("p", "links",
      el("small", "", timesOf(world, episode), place && `, at ${world.name(place)}`),
      el("a", { href: memoryLink(world, npc, episode) }, "That day"),
      kind !== "note" && el("a", { href: linkTo("rumours", { episode: String(id) }) }, "Who knows of it?")));
}

/**
 * A page of them, the latest first, with a button for the next. Null if there are none.
 * @param {World} world
 * @param {string} npc
 * @param {"say" | "note"} task
 * @param {string} [after]
 * @returns {Promise<Child>}
 */
async function fetchLines(world, npc, task, after) {
  /** @type {{episodes: Episode[], next: string | null}} */
  const { episodes, next } = await world.call("recall", { npc, about: task, latest_first: true, limit: LINES_A_PAGE, after });
  const lines = episodes.filter(({ kind, task: [own] }) => kind && own === task);
  await world.meetCast(lines);
  if (lines.length === 0 && !next) return null;
  return [
    el("ul", "entries", lines.map((line) => lineRow(world, npc, line))),
    next && fetchMore(world.signal, "Earlier ones", () => fetchLines(world, npc, task, next)),
  ];
}

/**
 * @param {World} world
 * @param {string} npc
 */
async function latestCards(world, npc) {
  const [lines, notes] = await Promise.all([fetchLines(world, npc, "say"), fetchLines(world, npc, "note")]);
  return [
    notes && card("Notes", notes),
    card(["Lines", el("small", "", "the latest first")],
      lines ?? el("p", "soft", `${world.name(npc)} remembers nothing that was said, word for word.`)),
  ];
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {string} query
 */
async function hitsCard(world, npc, query) {
  /** @type {{hits: {episode: Episode, score: number}[]}} */
  const { hits } = await world.call("search", { npc, query, words: true, limit: LINES_A_PAGE });
  await world.meetCast(hits.map(({ episode }) => episode));
  return card([`What bears on “${query}”, the best first`, el("a", { href: linkTo("speech") }, "The latest lines")],
    hits.length === 0 && el("p", "soft", "Nothing has those words. A search goes by words, and not by their meaning."),
    el("ul", "entries", hits.map(({ episode, score }) => lineRow(world, npc, episode, score))));
}

/**
 * @param {World} world
 * @param {Params} params
 * @param {string} npc
 */
export async function speechView(world, { find }, npc) {
  /** @type {[Stats, Child]} */
  const [{ lines = 0 }, cards] = await Promise.all([
    world.call("stats", { npc }), find ? hitsCard(world, npc, find) : latestCards(world, npc)]);
  return el("div", "stack narrow",
    heading(`What ${world.name(npc)} has said and heard`, count(lines, "line or note", "lines and notes")),
    textForm({ label: "Any words", action: "Search", value: find },
      (words) => location.assign(linkTo("speech", { find: words.trim() }))),
    cards);
}
