// What an NPC thinks of others, and the deeds that each opinion is made of.
import { el } from "../dom.js";
import { count, signed } from "../format.js";
import { linkTo, note } from "../links.js";
import { Pane } from "../pane.js";
import { card, empty, heading, line, paged, tag } from "../parts.js";
import { Picker, searchAmong } from "../picker.js";
import { deedOf, howKnown, taskOf } from "../wording.js";

/** @typedef {import("../world.js").World} World */

const MOST_REASONS = 1000;

/** @param {number} number */
function toneOf(number) {
  return Math.abs(number) < 0.005 ? "" : number < 0 ? "bad" : "good";
}

/** @param {number} score */
function feeling(score) {
  if (Math.abs(score) < 0.005) return "has no opinion of";
  if (Math.abs(score) < 0.15) return `thinks a little ${score < 0 ? "less" : "better"} of`;
  return `thinks ${Math.abs(score) < 0.6 ? "" : "very "}${score < 0 ? "badly" : "well"} of`;
}

/** @param {number} share From -1 to 1. */
function balance(share) {
  return el("span", { class: `balance ${toneOf(share)}`, "--from": Math.min(0, share), "--to": Math.max(0, share) });
}

/**
 * @param {Child} words
 * @param {number} weight
 * @param {number} scale
 */
function reasonRow(words, weight, scale) {
  return el("div", "reason", el("div", "", words), balance(weight / scale),
    el("b", `number ${toneOf(weight)}`, signed(weight)));
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {string} of
 * @param {Episode} episode
 */
function deedWords(world, npc, of, episode) {
  const { id, start, place, true_actor: culprit, valence, importance } = episode;
  const factors = [`valence ${signed(valence)}`, `importance ${importance.toFixed(2)}`];
  if (episode.via === "heard") factors.push("only hearsay");
  if (episode.target === npc) factors.push("was its target");
  const isOwn = episode.actor === of;
  const part = episode.with.includes(of) ? "as an accomplice" : "under another identity";
  return [
    el("div", "what", el("b", "", (isOwn ? taskOf : deedOf)(world, episode)),
      episode.amends ? tag("amends", "good") : !isOwn && tag(part),
      episode.amended && tag("amended"),
      culprit && tag(`in truth ${world.name(culprit)}`, "bad")),
    el("div", "", howKnown(world, episode)),
    el("small", "", world.calendar.moment(start), place && `, at ${world.name(place)}`),
    el("small", "", episode.amends ? `takes back some of “${episode.amends}”` : factors.join(" · ")),
    el("p", "links",
      el("a", { href: linkTo("rumours", { episode: String(id) }) }, "How did it spread?"),
      el("a", { href: linkTo("days", { day: String(world.calendar.dayOf(start)), episode: String(id) }) }, "The memory")),
  ];
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {string} of
 */
async function opinionCard(world, npc, of) {
  /** @type {Opinion} */
  const { score, residue, reasons, total } = await world.call("opinion", { npc, of, truth: true, limit: MOST_REASONS });
  await Promise.all([world.meet([of]), world.meetCast(reasons.map(({ episode }) => episode))]);
  const scale = Math.max(1, Math.abs(residue), ...reasons.map(({ weight }) => Math.abs(weight)));
  const relation = world.entity(npc).relations?.find(({ other }) => other === of);
  return card([line(`Of ${world.name(of)}`), el("a", { href: linkTo("beliefs", { subject: of }) }, "Beliefs")],
    el("div", "reason verdict",
      el("p", "", `${world.name(npc)} ${feeling(score)} ${world.name(of)}.`),
      balance(score), el("b", `number ${toneOf(score)}`, signed(score))),
    el("div", "arrows", paged(reasons,
      ({ episode, weight }) => reasonRow(deedWords(world, npc, of, episode), weight, scale))),
    total > reasons.length && el("p", "soft", `And ${count(total - reasons.length, "lighter deed")}.`),
    residue !== 0 && reasonRow([el("b", "", "Deeds since forgotten"),
      el("small", "", "The feeling outlasts them, and fades a little each night.")], residue, scale),
    el("p", "soft footnote",
      total > 0 || residue !== 0 ? "The score is the tanh of the sum of the weights. " : "It knows of no good or bad deed of theirs. ",
      relation && `Apart from deeds, the game gave their relation as ${relation.kind ?? "unnamed"}, ` +
        `with an affinity of ${signed(relation.affinity)}.`));
}

/**
 * Those of whom the NPC has an opinion, the strongest first.
 * @param {World} world
 * @param {string} npc
 */
async function canvass(world, npc) {
  const { items } = await world.list("opinions", { npc }, "opinions");
  const held = items.filter(({ of }) => typeof of === "string").map(({ of, score }) => ({ id: of, score }));
  await world.meet(held.map(({ id }) => id));
  return held.sort((a, b) => Math.abs(b.score) - Math.abs(a.score));
}

/**
 * @param {World} world
 * @param {Params} params
 * @param {string} npc
 */
export async function opinionsView(world, params, npc) {
  await world.call("stats", { npc }); // refuses a stranger
  const held = await canvass(world, npc);
  const choices = held.map(({ id, score }) => ({ id, label: world.name(id), note: tag(signed(score), toneOf(score)) }));
  const pane = new Pane(world.signal);
  const picker = new Picker("Opinion of whom?", searchAmong(world, choices),
    (of) => linkTo("opinions", { of }),
    (of) => {
      note({ of });
      pane.show(() => opinionCard(world, npc, of));
    });
  const first = params.of ?? held[0]?.id;
  picker.mark(first);
  await Promise.all([picker.load(), pane.show(async () => (first !== undefined
    ? opinionCard(world, npc, first)
    : empty("No opinions", "They come from deeds with a ", el("code", "", "valence"),
      " that an NPC has seen or heard of.")))]);
  return [
    heading(`What ${world.name(npc)} thinks of others`, count(held.length, "opinion")),
    el("div", "with-list", picker.element, pane.element),
  ];
}
