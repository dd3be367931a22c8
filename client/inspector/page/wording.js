// Deeds and evidence, in words.
import { count } from "./format.js";

/** @typedef {import("./world.js").World} World */

export const LAPSES = ["mutation", "transference", "confabulation"];

// The ids of what the game has not sent, which are the lies that NPCs have caught.
const HASHED_IDS = { from: 2 ** 51, to: 2 ** 52 };

const OWN_WAYS = new Map([
  ["reflection", "knew it first-hand"],
  ["observation", "saw it"],
  ["implant", "was given it by the game"],
  ["retelling", "said it, and grew surer"],
  ["mutation", "misremembered it"],
  ["transference", "mixed it up with somebody else"],
  ["confabulation", "made it up, unawares"],
  ["forgetting", "forgot it"],
]);

const TOLD_WAYS = new Map([
  ["statement", "heard it from"],
  ["eavesdropping", "overheard it from"],
  ["lie", "was lied to by"],
]);

/** @param {string} type */
export function wasTold(type) {
  return TOLD_WAYS.has(type);
}

/**
 * "heard it from Marta at the tavern"
 * @param {World} world
 * @param {{type: string, source?: Id, place?: Id}} piece
 */
export function howLearnt(world, { type, source, place }) {
  const way = wasTold(type) ? `${TOLD_WAYS.get(type)} ${world.name(source)}` : OWN_WAYS.get(type) ?? type;
  return place ? `${way} at ${world.name(place)}` : way;
}

/**
 * "began as a lie by Wren, 3 tellings back", unless the piece says as much itself.
 * @param {World} world
 * @param {Provenance} piece
 */
export function howBegun(world, { type, hops, origin }) {
  if (!wasTold(type) || type === "lie") return "";
  const name = world.name(origin.npc);
  const start = origin.type === "lie" ? `as a lie by ${name}` : `when ${name} ${OWN_WAYS.get(origin.type)}`;
  return `began ${start}, ${count(hops, "telling")} back`;
}

/** @param {Episode} episode Its objects are then whom it was about. */
export function isCaughtLie({ id }) {
  return id >= HASHED_IDS.from && id < HASHED_IDS.to;
}

/**
 * The last level of a path, with its target.
 * @param {World} world
 * @param {Episode} episode
 */
export function taskOf(world, episode) {
  const { task, target, objects } = episode;
  const name = task.at(-1) ?? "something";
  const about = isCaughtLie(episode) ? `, about ${world.name(objects[0])}` : "";
  return target ? `${name} → ${world.name(target)}${about}` : name;
}

/**
 * @param {World} world
 * @param {Episode} episode
 */
export function deedOf(world, episode) {
  return `${world.name(episode.actor)}: ${taskOf(world, episode)}`;
}

/**
 * @param {World} world
 * @param {Episode} episode
 */
export function howKnown(world, episode) {
  const { via, source, hops } = episode;
  if (via === "self") return "did it";
  if (via === "heard") return `heard it from ${world.name(source)}, ${count(hops, "telling")} from the deed`;
  if (isCaughtLie(episode)) return "was told what its own eyes contradict";
  return source ? `saw it, but takes ${world.name(source)}'s word for who it was` : "saw it";
}

/** @param {string} attr */
export function isWhereabouts(attr) {
  return attr.startsWith("whereabouts:");
}

/** @param {string} attr */
export function attributeOf(attr) {
  const [, day, half] = attr.match(/^whereabouts:(-?\d+):(day|night)$/) ?? [];
  return half ? `where on ${half} ${day}` : attr;
}
