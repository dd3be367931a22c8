// Offers rumours to trace: by name, or from among those that one NPC has.
import { Refusal } from "../api.js";
import { el } from "../dom.js";
import { count } from "../format.js";
import { linkTo, paramsOf } from "../links.js";
import { Pane } from "../pane.js";
import { card, empty, heading, line, paged, tag, textForm } from "../parts.js";
import { verdictOn } from "../verdicts.js";
import { attributeOf, deedOf, wasTold } from "../wording.js";

/** @typedef {import("../world.js").World} World */

// By default, nobody passes on a deed that matters less.
const WORTH_TELLING = 0.4;

/**
 * @param {World} world
 * @param {string} words
 */
async function addressOf(world, words) {
  try {
    await world.call("trace", { episode: words, limit: 1 });
    return linkTo("rumours", { key: words });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "not_found")) throw error;
  }
  /** @type {Answer} */
  const { args } = await world.call("ask", { question: `who knows about ${words}` });
  return linkTo("rumours", paramsOf(args));
}

/**
 * @param {World} world
 * @param {string} npc
 */
async function deedsCard(world, npc) {
  const { items } = await world.list("recall", { npc, truth: true }, "episodes");
  /** @type {Episode[]} */
  const deeds = items.filter(({ via, key, importance }) => via !== "self" || key || importance >= WORTH_TELLING);
  const parents = new Set(deeds.filter(({ via }) => via === "self").map(({ parent }) => parent));
  const told = deeds.filter(({ id, key }) => key || !parents.has(id)).reverse();
  await world.meetCast(told);
  return card("Deeds", told.length === 0 && el("p", "soft", "It knows of none that are worth telling."),
    el("div", "offers arrows", paged(told, (deed) => el("a", { href: linkTo("rumours", { episode: String(deed.id) }) },
      line(deedOf(world, deed), "wraps"),
      deed.true_actor && tag("wrong culprit", "bad"),
      el("small", "", `${deed.via === "self" ? "did" : deed.via}, day ${world.calendar.dayOf(deed.start)}`)))));
}

/**
 * @param {World} world
 * @param {string} npc
 */
async function hearsayCard(world, npc) {
  const { items } = await world.list("believes", { npc, truth: true }, "facets");
  /** @type {Facet[]} */
  const heard = items.filter(({ value, evidence }) => value !== null && wasTold(evidence[0]?.type));
  await world.meet(heard.flatMap(({ subject, link }) => [subject, link]));
  const isFalse = (/** @type {Facet} */ facet) => verdictOn(world, facet) === "false";
  heard.sort((a, b) => Number(isFalse(b)) - Number(isFalse(a)) || b.evidence[0].hops - a.evidence[0].hops);
  return card("Hearsay", heard.length === 0 && el("p", "soft", "It believes nothing on somebody's word."),
    el("div", "offers arrows", paged(heard, (facet) => {
      const { subject, attr, value, evidence } = facet;
      return el("a", { href: linkTo("rumours", { subject, attr }) },
        line(`${world.name(subject)}: ${attributeOf(attr)} is “${world.name(value)}”`, "wraps"),
        isFalse(facet) && tag("false", "bad"),
        el("small", "", count(evidence[0].hops, "telling")));
    })));
}

/**
 * @param {World} world
 * @param {string} [npc]
 */
export async function chooser(world, npc) {
  const outcome = new Pane(world.signal);
  const form = textForm({ label: "A deed's key or id, or words such as “the theft” or “Wren's hair”", action: "Trace" },
    (words) => outcome.show(async () => {
      location.assign(await addressOf(world, words.trim()));
      return null;
    }));
  return el("div", "stack",
    heading(npc === undefined ? "Trace a rumour" : `Rumours that ${world.name(npc)} has`),
    el("div", "narrow", form), outcome.element,
    npc === undefined
      ? empty("Or start from somebody", "Pick an NPC on the left to see what has reached them.")
      : el("div", "tiles wide", await Promise.all([deedsCard(world, npc), hearsayCard(world, npc)])));
}
