// What stands around a rumour's graph: its legend, its versions and the list of its people.
import { el, svg } from "../dom.js";
import { count, whole } from "../format.js";
import { amended } from "../links.js";
import { card, line, marksOf, paged, tag } from "../parts.js";
import { Picker, searchAmong } from "../picker.js";
import { symbolOf } from "./graph.js";
import { tally } from "./past.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("./rumour.js").Rumour} Rumour */
/** @typedef {import("./spread.js").Stop} Stop */

const VERSIONS_AT_FIRST = 4;

const NOT_HOLDING = new Map([
  ["forgot", "forgot"], ["changed", "no longer"], ["doubts", "disbelieves"], ["relearnt", "earlier"],
  ["liar", "liar"], ["self", "its subject"],
]);

export function legend() {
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
    entry("not known to believe it", dot("idle", "statement", 1)),
    entry("a lie", link("lie")),
    entry("tellers unknown", link("gap")));
}

/**
 * @param {Rumour} rumour
 * @param {number} t Infinity for now.
 */
export function versionsCard({ deed, minds, colours, truth, show }, t) {
  const { counts, unsure } = tally(minds, t);
  const held = (/** @type {Id} */ value) => counts.get(value) ?? 0;
  const versions = [...colours].sort(([a], [b]) => held(b) - held(a));
  return card(deed ? (deed.kind ? "Who said it" : "Who is blamed") : "Versions",
    el("ul", "versions", paged(versions, ([value, colour]) => el("li", colour,
      el("i"), line(show(value)),
      truth.length > 0 && (truth.includes(value) ? tag("true", "good") : tag("false", "bad")),
      el("b", "number", whole(held(value)))), VERSIONS_AT_FIRST)),
    t !== Infinity && el("small", "unrecorded",
      unsure > 0 && `${count(unsure, "other")} had it by then, but what they believed is not recorded. `,
      "Whoever has forgotten it and told nobody leaves no record.",
      !deed && truth.length > 0 && " True and false are as of now."));
}

/**
 * What the address says of a stop. One person may have several.
 * @param {Stop} stop
 * @returns {Params}
 */
export function addressOf({ npc, value, hops }) {
  return { who: npc ?? undefined, value: value ?? undefined, hops: String(hops) };
}

/**
 * Everybody whom it has reached, the holders first. A choice's id is its place among the stops.
 * @param {World} world
 * @param {Rumour} rumour
 * @param {(stop: Stop) => void} onChoose
 */
export function peoplePicker(world, { stops, colours, show }, onChoose) {
  const choices = stops.map((stop, i) => ({
    id: String(i),
    alias: stop.npc ?? "",
    label: world.name(stop.npc),
    holds: stop.state === "holds",
    get note() {
      const standing = NOT_HOLDING.get(stop.state);
      return [
        marksOf(world.entity(stop.npc ?? "")), standing && tag(standing),
        colours.size > 1 && tag(show(stop.value), `version ${colours.get(stop.value)}`),
      ];
    },
  })).sort((a, b) => Number(b.holds) - Number(a.holds));
  return new Picker("Find a holder", searchAmong(choices),
    (id) => amended(addressOf(stops[Number(id)])), (id) => onChoose(stops[Number(id)]));
}
