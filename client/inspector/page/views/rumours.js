// How a deed or a belief has spread: the graph, its time slider, and one person's path in words.
import { el, fill, svg } from "../dom.js";
import { count, whole } from "../format.js";
import { integer, linkTo, note } from "../links.js";
import { card, checkbox, empty, heading, line, tag } from "../parts.js";
import { chooser } from "../rumours/chooser.js";
import { Graph, symbolOf } from "../rumours/graph.js";
import { MOST_HOLDERS, fetchBelief, fetchDeed } from "../rumours/rumour.js";
import { timeSlider } from "../rumours/slider.js";
import { pathCard, pathTo } from "../rumours/telling.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("../rumours/rumour.js").Rumour} Rumour */
/** @typedef {import("../rumours/spread.js").Stop} Stop */

const MOST_VERSIONS = 8;

function legend() {
  /** @type {(words: string, mark: SVGElement) => Child} */
  const entry = (words, mark) => el("span", "", svg("svg", { viewBox: "-11 -8 22 16", width: 22, height: 16 }, mark), words);
  /** @type {(state: string, type: string, hops: number) => SVGElement} */
  const dot = (state, type, hops) =>
    svg("g", { class: `stop ${state}` }, svg("path", { d: symbolOf({ type, hops }, 4.5, state === "liar") }));
  const link = (/** @type {string} */ kind) => svg("path", { class: `link ${kind}`, d: "M-11 0H11" });
  return el("p", "legend",
    entry("first-hand", dot("holds", "observation", 0)),
    entry("was told", dot("holds", "statement", 1)),
    entry("liar", dot("liar", "lie", 0)),
    entry("misremembered", dot("holds", "mutation", 0)),
    entry("no longer holds it", dot("forgot", "statement", 1)),
    entry("a lie", link("lie")),
    entry("tellers unknown", link("gap")));
}

/**
 * @param {World} world
 * @param {Rumour} rumour
 * @param {number} until
 */
function versionsCard(world, rumour, until) {
  const { stops, colours, truth } = rumour;
  const holding = stops.filter(({ state, t }) => state === "holds" && t <= until);
  return card(rumour.isDeed ? "Who is blamed" : "Versions",
    el("ul", "versions", [...colours].slice(0, MOST_VERSIONS).map(([value, colour]) => el("li", colour,
      el("i"), line(world.name(value)),
      truth.length > 0 && (truth.includes(value) ? tag("true", "good") : tag("false", "bad")),
      el("b", "number", whole(holding.filter((stop) => stop.value === value).length))))),
    colours.size > MOST_VERSIONS && el("small", "", `and ${colours.size - MOST_VERSIONS} more`));
}

/**
 * The NPC's own stop, or else the end of the longest path, of a false version if there is one.
 * @param {Rumour} rumour
 * @param {string} [npc]
 */
function firstChoice({ stops, truth }, npc) {
  const own = stops.filter((stop) => stop.npc === npc);
  const interest = (/** @type {Stop} */ stop) => pathTo(stop).length + (truth.includes(stop.value) ? 0 : stops.length);
  return own.find(({ state }) => state === "holds") ?? own[0] ??
    stops.reduce((best, stop) => (interest(stop) > interest(best) ? stop : best));
}

/**
 * @param {World} world
 * @param {Params} params
 */
function fetchRumour(world, { episode, key, subject, attr }) {
  if (subject !== undefined && attr !== undefined) return fetchBelief(world, subject, attr);
  const deed = integer(episode) ?? episode ?? key;
  return deed === undefined ? undefined : fetchDeed(world, deed);
}

/**
 * @param {World} world
 * @param {Params} params
 */
export async function rumoursView(world, params) {
  const rumour = await fetchRumour(world, params);
  if (!rumour) return chooser(world, params.npc);
  const { stops } = rumour;
  const holders = new Set(stops.filter(({ state }) => state === "holds").map(({ npc }) => npc));
  const title = heading(rumour.title, ...rumour.notes,
    rumour.more ? `the first ${whole(MOST_HOLDERS)} holders` : count(holders.size, "holder"),
    el("a", { href: linkTo("rumours") }, "Another rumour"));
  if (stops.length === 0) return [title, empty("Nobody holds it", "It was never learnt, or everybody has forgotten.")];

  const [versions, path] = [el("div"), el("div", { "aria-live": "polite" })];
  const graph = new Graph(world, rumour, (stop) => {
    choose(stop);
    note({ who: stop.npc ?? undefined });
  });
  /** @param {Stop} stop */
  const choose = (stop) => {
    graph.choose(stop);
    fill(path, pathCard(world, rumour, stop));
  };
  const slider = timeSlider(world, [...new Set(stops.map(({ t }) => t))], integer(params.t), (t) => {
    graph.showUntil(t);
    fill(versions, versionsCard(world, rumour, t));
  });
  slider.append(checkbox("Every name", params.names === "all", (all) => {
    graph.setSpacious(all);
    note({ names: all ? "all" : undefined });
  }));
  if (params.names === "all") graph.setSpacious(true);
  const wanted = params.who ?? params.npc;
  choose(firstChoice(rumour, wanted));
  const isStranger = wanted !== undefined && !rumour.more && !stops.some(({ npc }) => npc === wanted);
  return [title, el("div", "spread",
    el("section", "card", slider, graph.element, legend()),
    el("div", "stack", isStranger && el("p", "soft", `${world.name(wanted)} does not hold it.`), versions, path))];
}
