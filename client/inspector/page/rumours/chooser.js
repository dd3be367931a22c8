// Offers rumours to trace: those that are most told, that a search finds, or that one NPC has.
import { natureOf, timesOf } from "../deeds.js";
import { el } from "../dom.js";
import { count } from "../format.js";
import { amended, linkTo } from "../links.js";
import { card, heading, line, paged, tag, textForm } from "../parts.js";
import { verdictOn } from "../verdicts.js";
import { claimOf, deedOf, wasTold } from "../wording.js";
import { beliefsCard, deedsCard, peopleCard } from "./talk.js";

/** @typedef {import("../world.js").World} World */

// By default, nobody passes on a deed that matters less.
const WORTH_TELLING = 0.4;
const MOST_GROUPS = 1000;

/**
 * @param {World} world
 * @param {string} npc
 */
async function ownDeedsCard(world, npc) {
  const { items } = await world.list("recall", { npc, truth: true, words: true, latest_first: true }, "episodes");
  /** @type {Episode[]} */
  const deeds = items.filter(({ kind, via, key, importance }) =>
    via === "heard" || (via === "saw" && !kind) || key || importance >= WORTH_TELLING);
  const parents = new Set(deeds.filter(({ via }) => via === "self").map(({ parent }) => parent));
  const told = deeds.filter(({ id, key }) => key || !parents.has(id));
  await world.meetCast(told);
  return card("Deeds", told.length === 0 && el("p", "soft", "They know of none that are worth telling."),
    el("div", "offers arrows", paged(told, (deed) => el("a", { class: "what", href: linkTo("rumours", { episode: String(deed.id) }) },
      line(deedOf(world, deed), "wraps"),
      deed.via === "saw" && !deed.kind && tag("saw"),
      natureOf(deed),
      deed.true_actor && tag("wrong culprit", "bad"),
      el("small", "", timesOf(world, deed))))));
}

/**
 * @param {World} world
 * @param {string} npc
 */
async function hearsayCard(world, npc) {
  const { items } = await world.list("believes", { npc, truth: true }, "facets");
  /** @type {Facet[]} */
  const heard = items.filter(({ value, evidence }) => value !== null && wasTold(evidence[0]?.type));
  await Promise.all([world.study(heard.map(({ subject }) => subject)), world.meet(heard.map(({ link }) => link))]);
  const isFalse = (/** @type {Facet} */ facet) => verdictOn(world, facet) === "false";
  heard.sort((a, b) => Number(isFalse(b)) - Number(isFalse(a)) || b.evidence[0].hops - a.evidence[0].hops);
  return card("Hearsay", heard.length === 0 && el("p", "soft", "They believe nothing on somebody's word."),
    el("div", "offers arrows", paged(heard, (facet) => {
      const { subject, attr, value, evidence } = facet;
      return el("a", { class: "what", href: linkTo("rumours", { subject, attr, value: value ?? undefined }) },
        line(claimOf(world, facet), "wraps"),
        isFalse(facet) && tag("false", "bad"),
        el("small", "", `${count(evidence[0].hops, "telling")} from where it began`));
    })));
}

/**
 * Null if the world has no groups.
 * @param {World} world
 * @param {string} [chosen]
 */
async function groupMenu(world, chosen) {
  /** @type {{items: Group[]}} */
  const { items } = await world.list("groups", {}, "groups", MOST_GROUPS);
  const names = [...new Set([...items.map(({ name }) => name), ...(chosen === undefined ? [] : [chosen])])];
  const onchange = () => location.assign(amended({ group: menu.value || undefined }));
  const menu = el("select", { "aria-label": "Among whom", onchange },
    el("option", { value: "" }, "Among everybody"),
    names.map((name) => el("option", { value: name, selected: name === chosen }, `Among ${name}`)));
  return names.length > 0 ? menu : null;
}

/**
 * @param {World} world
 * @param {Params} params
 */
function titleOf(world, { find, about, group }) {
  if (find) return `Rumours that fit “${find}”`;
  if (about !== undefined) return `What is said of ${world.name(about)}`;
  return group === undefined ? "What the town is talking about" : `The talk among ${group}`;
}

/**
 * @param {World} world
 * @param {Params} params
 */
export async function chooser(world, params) {
  const { npc, group, about } = params;
  const match = params.find || undefined;
  const form = textForm({ label: "A name, a key or “the theft”", action: "Find", value: match },
    (words) => location.assign(linkTo("rumours", { group, find: words.trim() })));
  const whole = el("a", { href: linkTo("rumours", { npc: undefined }) }, "What the town is talking about");
  if (npc !== undefined && !match && group === undefined && about === undefined) {
    return el("div", "stack", heading(`Rumours that ${world.name(npc)} has`, whole), el("div", "narrow", form),
      el("div", "tiles wide", await Promise.all([ownDeedsCard(world, npc), hearsayCard(world, npc)])));
  }
  const scope = { group, about, match };
  const [menu, people, ...cards] = await Promise.all([
    groupMenu(world, group), match ? peopleCard(world, match) : null, deedsCard(world, scope), beliefsCard(world, scope)]);
  await world.meet([about]);
  return el("div", "stack",
    heading(titleOf(world, params), (match ?? about ?? group) !== undefined && whole,
      about !== undefined && el("a", { href: linkTo("opinions", { npc: undefined, of: about }) }, "Who thinks what of them")),
    el("div", "narrow controls", form, menu),
    people,
    el("div", "tiles wide", cards),
    el("small", "", "Holders believe or remember it now. “Told lately” counts those who heard it while it is still news."));
}
