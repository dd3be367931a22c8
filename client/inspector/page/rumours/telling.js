// How a rumour reached one person, in words.
import { el } from "../dom.js";
import { count } from "../format.js";
import { linkTo } from "../links.js";
import { card, tag } from "../parts.js";
import { howLearnt } from "../wording.js";
import { wasLiedTo } from "./spread.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("./rumour.js").Rumour} Rumour */
/** @typedef {import("./spread.js").Stop} Stop */

const SINCE = new Map([["forgot", "has since forgotten"], ["changed", "has since changed their mind"]]);

/**
 * From the origin onwards.
 * @param {Stop | undefined} stop
 */
export function pathTo(stop) {
  const path = [];
  for (let at = stop; at; at = at.parent) path.push(at);
  return path.reverse();
}

/**
 * @param {World} world
 * @param {Rumour} rumour
 * @param {Id} value
 */
function versionOf(world, { isDeed }, value) {
  return isDeed ? `it was ${world.name(value)}` : world.name(value);
}

/**
 * A name, and what befell its owner.
 * @param {World} world
 * @param {Rumour} rumour
 * @param {Stop} stop
 */
export function tellOf(world, rumour, stop) {
  const name = world.name(stop.npc);
  if (stop.state === "liar") return [name, "made it up"];
  if (stop.state === "self") return [name, "spoke of themselves"];
  if (stop.type === "reflection" && rumour.isDeed) return [name, "did it"];
  if (stop.skipped > 0) return [name, `had it through ${count(stop.skipped, "teller")} now unknown`];
  if (stop.type === "unknown") return [name, `had it from ${world.name(stop.source)}`];
  const was = stop.was ? `, having had “${world.name(stop.was)}”` : "";
  return [name, howLearnt(world, stop) + was];
}

/**
 * @param {World} world
 * @param {Rumour} rumour
 * @param {Stop} chosen
 */
export function pathCard(world, rumour, chosen) {
  const steps = pathTo(chosen).map((stop) => {
    const [name, words] = tellOf(world, rumour, stop);
    const since = SINCE.get(stop.state);
    const turns = stop.value !== stop.parent?.value;
    return el("li", `${rumour.colours.get(stop.value)} ${stop.state}`,
      stop.npc ? el("a", { href: rumour.link(stop) }, name) : name, ` ${words}`,
      el("small", "", stop.type === "unknown" && "by ", world.calendar.moment(stop.t)),
      (turns || since || wasLiedTo(stop)) && el("span", "tags",
        wasLiedTo(stop) && tag("a lie", "bad"),
        turns && tag(versionOf(world, rumour, stop.value), "version"),
        since && tag(since)));
  });
  const blamed = rumour.isDeed && chosen.state === "holds" && chosen.value !== chosen.npc && chosen.value;
  return card(`How it reached ${world.name(chosen.npc)}`, el("ol", "path", steps),
    blamed && el("p", "links", el("a", { href: linkTo("opinions", { npc: chosen.npc ?? undefined, of: blamed }) },
      `Their opinion of ${world.name(blamed)}`)));
}
