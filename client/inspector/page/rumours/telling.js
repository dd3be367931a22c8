// How a rumour reached one person, in words.
import { el } from "../dom.js";
import { count } from "../format.js";
import { linkTo } from "../links.js";
import { card, tag } from "../parts.js";
import { howLearnt, wasTold } from "../wording.js";
import { wasBelieved } from "./past.js";
import { wasLiedTo } from "./spread.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("./rumour.js").Rumour} Rumour */
/** @typedef {import("./spread.js").Stop} Stop */

const SINCE = new Map([
  ["forgot", "has since forgotten"],
  ["changed", "has since changed their mind"],
  ["doubts", "does not believe it"],
  ["relearnt", "has since come by it another way"],
]);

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
 * What befell somebody, as it follows their name.
 * @param {World} world
 * @param {Rumour} rumour
 * @param {Stop} stop
 */
export function tellOf(world, rumour, stop) {
  if (stop.state === "liar") return "made it up";
  if (stop.state === "self") return "spoke of themselves";
  if (stop.type === "reflection" && rumour.deed) return rumour.deed.kind ? "said it" : "did it";
  if (stop.type === "observation" && rumour.deed?.kind) return "heard it said";
  if (stop.skipped > 0) return `had it through ${count(stop.skipped, "teller")} now unknown`;
  if (stop.type === "unknown") return `had it from ${world.name(stop.source)}`;
  const was = stop.before?.value ? `, having had “${rumour.show(stop.before.value)}”` : "";
  return howLearnt(world, stop).join("") + was;
}

/**
 * Why somebody does not believe it at that moment, if they do not.
 * @param {Rumour} rumour
 * @param {Stop} stop
 * @param {number} t
 */
function standingOf({ minds }, stop, t) {
  if (t === Infinity) return SINCE.get(stop.state);
  if (stop.state === "liar" || stop.state === "self" || wasBelieved(stop, t)) return undefined;
  const believed = minds.find(({ versions }) => versions.includes(stop))?.versions.find((one) => wasBelieved(one, t));
  if (!believed) return "whether they believed it then is not recorded";
  return believed.value === stop.value ? undefined : "believed another version then";
}

/**
 * @param {World} world
 * @param {Rumour} rumour
 * @param {Stop} stop
 * @param {number} t
 */
function stepOf(world, rumour, stop, t) {
  const { npc, value } = stop;
  const closest = t === Infinity && stop.closest;
  const standing = standingOf(rumour, stop, t);
  const turns = value !== stop.parent?.value;
  const when = stop.type === "unknown" ? "by" : wasTold(stop.type) ? "told on" : "on";
  return el("li", `${rumour.colours.get(value)}${standing ? " idle" : ""}`,
    npc ? el("a", { href: rumour.link(stop) }, world.name(npc)) : world.name(npc),
    closest ? " first " : " ", tellOf(world, rumour, stop),
    el("small", "", `${when} ${world.calendar.moment(stop.t)}`),
    closest &&
      el("small", "", `The closest teller is ${world.name(closest.source)}, ${count(closest.hops, "telling")} from the deed.`),
    el("span", "tags",
      wasLiedTo(stop) && tag("a lie", "bad"),
      turns && tag(rumour.deed ? `it was ${rumour.show(value)}` : rumour.show(value), "version"),
      standing && tag(standing),
      t === Infinity && npc && world.entity(npc).dead && tag("dead")));
}

/**
 * @param {World} world
 * @param {Rumour} rumour
 * @param {Stop} chosen
 * @param {number} t Infinity for now.
 */
export function pathCard(world, rumour, chosen, t) {
  const { npc, value } = chosen;
  const path = pathTo(chosen).filter((stop) => stop.t <= t);
  const blamed = rumour.deed && !rumour.deed.kind && chosen.state === "holds" && value !== npc && value;
  return card(`How it reached ${world.name(npc)}`,
    el("ol", "path", path.map((stop) => stepOf(world, rumour, stop, t))),
    chosen.t > t && el("p", "soft", `It has not reached ${world.name(npc)} yet.`),
    blamed && chosen.t <= t && el("p", "links",
      el("a", { href: linkTo("opinions", { npc: npc ?? undefined, of: blamed }) }, `Their opinion of ${world.name(blamed)}`)));
}
