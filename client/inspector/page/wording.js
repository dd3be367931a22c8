// Deeds and evidence, in words.
import { count } from "./format.js";

/** @typedef {import("./world.js").World} World */

export const LAPSES = ["mutation", "transference", "confabulation"];

// The ids of what the game has not sent, which are the lies that NPCs have caught.
const HASHED_IDS = { from: 2 ** 51, to: 2 ** 52 };

// Attributes whose values are somebody or somewhere.
const REFERRING = new Set(`identity spouse husband wife partner lover parent mother father child children son daughter
  sibling brother sister friend enemy boss master employer owner leader home residence workplace location hometown
  birthplace place faction guild clan`.split(/\s+/));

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
 * @param {(id: Id) => Child} [mention] How the teller is shown.
 * @returns {Child[]}
 */
export function howLearnt(world, { type, source, place }, mention = (id) => world.name(id)) {
  const way = wasTold(type) ? [`${TOLD_WAYS.get(type)} `, mention(source)] : [OWN_WAYS.get(type) ?? type];
  return place ? [...way, ` at ${world.name(place)}`] : way;
}

/**
 * "began as a lie by Wren, 3 tellings back", unless the piece says as much itself.
 * @param {Provenance} piece
 * @param {(id: Id) => Child} mention
 * @returns {Child}
 */
export function howBegun({ type, hops, origin }, mention) {
  if (!wasTold(type) || type === "lie") return null;
  const who = mention(origin.npc);
  const start = origin.type === "lie" ? ["as a lie by ", who] : ["when ", who, ` ${OWN_WAYS.get(origin.type)}`];
  return ["began ", start, `, ${count(hops, "telling")} back`];
}

/** @param {Episode} episode Its objects are then whom it was about. */
export function isCaughtLie({ id }) {
  return id >= HASHED_IDS.from && id < HASHED_IDS.to;
}

/**
 * "stole a seed cake from Marta"
 * @param {World} world
 * @param {Episode} episode
 */
export function doingOf(world, { kind, text, words = "", target }) {
  if (kind === "note") return `noted “${text}”`;
  if (kind === "line") return `said “${text}”${target === undefined ? "" : ` to ${world.name(target)}`}`;
  return world.hasNamesake(target) ? `${words} (${target})` : words;
}

/**
 * "Wren stole a seed cake from Marta"
 * @param {World} world
 * @param {Episode} episode
 * @param {Id} [actor] Whom it is put down to.
 */
export function deedOf(world, episode, actor = episode.actor) {
  return `${world.name(actor)} ${doingOf(world, episode)}`;
}

/**
 * What its actor calls it: the game's own name for the task, unless it was done to somebody.
 * @param {World} world
 * @param {Episode} episode
 */
export function taskOf(world, episode) {
  return episode.target === undefined && !episode.kind ? episode.task.at(-1) ?? "something" : doingOf(world, episode);
}

/**
 * "Wren: hair is “red”"
 * @param {World} world
 * @param {{subject: string, attr: string, value: Id}} belief
 */
export function claimOf(world, { subject, attr, value }) {
  if (attr === "dead") return `${world.name(subject)} is ${value === "true" ? "dead" : "alive"}`;
  return `${world.name(subject)}: ${attributeOf(attr)} is “${world.value(attr, value)}”`;
}

/**
 * @param {Episode} episode
 * @param {(id: Id) => Child} mention
 * @returns {Child}
 */
export function howKnown(episode, mention) {
  const { via, source, first_source: first, hops } = episode;
  const distance = `${count(hops, "telling")} from the deed`;
  if (via === "self") return "did it";
  if (via === "saw" && episode.kind) return "heard it said";
  if (via === "heard" && first !== undefined) {
    return ["first heard it from ", mention(first), "; the closest teller is ", mention(source), `, ${distance}`];
  }
  if (via === "heard") return ["heard it from ", mention(source), `, ${distance}`];
  if (isCaughtLie(episode)) return "was told what their own eyes contradict";
  return source ? ["saw it, but takes the word of ", mention(source), " for who it was"] : "saw it";
}

/**
 * Any value may also be some entity's id, as `5` and `red` can. A bare word or number is taken for
 * one only where the attribute asks for that, and a number of children or friends is a count.
 * @param {string} attr
 * @param {string} value
 */
export function mayNameEntity(attr, value) {
  const noun = attr.toLowerCase().split(/[_ ]/).at(-1) ?? "";
  if (isWhereabouts(attr)) return true;
  if (/^-?[\d.]+$/.test(value)) return REFERRING.has(noun) && noun !== "children";
  return !/^[\p{L} '-]*$/u.test(value) || REFERRING.has(noun) || REFERRING.has(noun.replace(/s$/, ""));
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
