// One NPC's opinion of one person, and the deeds that it is made of.
import { memoryLink, natureOf, tellerLinks, timesOf } from "../deeds.js";
import { el } from "../dom.js";
import { count, signed } from "../format.js";
import { linkTo } from "../links.js";
import { card, line, marksOf, paged, tag } from "../parts.js";
import { deedOf, howKnown } from "../wording.js";
import { feeling, relationWords, weighed } from "./scores.js";

/** @typedef {import("../world.js").World} World */

const MOST_REASONS = 500;

/**
 * A deed, with what makes it count against `of` as it does.
 * @param {World} world
 * @param {string} of
 * @param {Episode} episode
 */
export function reasonTitle(world, of, episode) {
  const part = episode.with.includes(of) ? "as an accomplice" : "under another identity";
  return el("div", "what", el("span", "deed", deedOf(world, episode)),
    natureOf(episode),
    !episode.amends && episode.actor !== of && tag(part),
    episode.amended && tag("amended"),
    episode.doubted && tag("doubted"),
    episode.true_actor && tag(`in truth ${world.name(episode.true_actor)}`, "bad"));
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {string} of
 * @param {Episode} episode
 */
function reasonWords(world, npc, of, episode) {
  const { id, place, valence, importance } = episode;
  const factors = [`valence ${signed(valence)}`, `importance ${importance.toFixed(2)}`];
  if (place) factors.unshift(`at ${world.name(place)}`);
  if (episode.via === "heard") factors.push("only hearsay");
  if (episode.target === npc) factors.push("was its target");
  return [
    reasonTitle(world, of, episode),
    el("div", "", howKnown(episode, tellerLinks(world, episode))),
    el("small", "", timesOf(world, episode)),
    el("small", "", episode.amends ? `takes back some of “${episode.amends}”` : factors.join(" · ")),
    el("p", "links",
      el("a", { href: linkTo("rumours", { episode: String(id) }) }, "How did it spread?"),
      el("a", { href: memoryLink(world, npc, episode) }, "The memory")),
  ];
}

/**
 * @param {World} world
 * @param {string} npc
 * @param {string} of
 */
export async function opinionCard(world, npc, of) {
  /** @type {Opinion} */
  const { score, residue, reasons, total } =
    await world.call("opinion", { npc, of, truth: true, words: true, limit: MOST_REASONS });
  await Promise.all([world.meet([of]), world.meetCast(reasons.map(({ episode }) => episode))]);
  const scale = Math.max(1, Math.abs(residue), ...reasons.map(({ weight }) => Math.abs(weight)));
  const relation = world.relation(npc, of);
  const title = [
    el("span", "what", line(`Of ${world.name(of)}`), marksOf(world.entity(of))),
    el("span", "links",
      el("a", { href: linkTo("opinions", { npc: undefined, of }) }, "What everybody thinks"),
      el("a", { href: linkTo("beliefs", { subject: of }) }, "Beliefs")),
  ];
  return card(title,
    el("div", "verdict", weighed(
      `${relation ? "By deeds alone, " : ""}${world.name(npc)} ${feeling(score)} ${world.name(of)}.`, score)),
    relation && el("div", "relation",
      weighed([el("span", "deed", "Their relation"), el("small", "", relationWords(relation))], relation.affinity)),
    el("div", "arrows", paged(reasons,
      ({ episode, weight }) => weighed(reasonWords(world, npc, of, episode), weight, scale))),
    total > reasons.length && el("p", "soft", `And ${count(total - reasons.length, "lighter deed")}.`),
    residue !== 0 && weighed([el("span", "deed", "Deeds since forgotten"),
      el("small", "", "The feeling outlasts them, and fades a little each night.")], residue, scale),
    el("p", "soft footnote",
      total > 0 || residue !== 0
        ? "The score is the sum of the deeds' weights, squeezed to between −1 and +1. "
        : `${world.name(npc)} knows of no good or bad deed of theirs. `,
      relation && "The game gave the relation. Together with the score, it decides whom they trust."));
}
