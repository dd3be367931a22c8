// One day: a strip of bars from midnight to midnight, which opens to an outline of its episodes.
import { natureOf, tellerLinks } from "../deeds.js";
import { el, fill } from "../dom.js";
import { chosenIn, foldout, unfold } from "../folds.js";
import { signed } from "../format.js";
import { linkTo } from "../links.js";
import { facts, line, meter, pagedToOpen, tag } from "../parts.js";
import { deedOf, howKnown, taskOf } from "../wording.js";
import { fadingOf, levelOf } from "./fading.js";
import { inOutlineOrder } from "./history.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("../folds.js").Folds} Folds */
/** @typedef {import("./fading.js").Fading} Fading */

const LANES_A_LEVEL = 3;
const OBJECTS_A_ROW = 3;
// As shares of a day: the room that an instant takes, and that a label needs.
const INSTANT = 0.003;
const LABELLED = 0.07;

/**
 * @param {World} world
 * @param {Episode} episode
 */
function titleOf(world, episode) {
  return episode.via === "self" ? taskOf(world, episode) : deedOf(world, episode);
}

/**
 * Gives each level its own lanes, with more where episodes overlap, and others' deeds the last.
 * @param {World} world
 * @param {number} day
 * @param {Episode[]} episodes By start.
 */
function placeBars({ calendar }, day, episodes) {
  const share = (/** @type {number} */ t) =>
    Math.max(0, Math.min(1, (t - calendar.startOf(day)) / calendar.dayLength));
  /** @type {Map<number, number[]>} Where each lane of a level is free from. */
  const levels = new Map();
  const others = episodes.filter(({ via }) => via !== "self");
  const following = new Map(others.map((episode, i) => [episode, others[i + 1]?.start ?? Infinity]));
  const bars = episodes.map((episode) => {
    const level = episode.via === "self" ? levelOf(episode) : Infinity;
    const [from, to] = [share(episode.start), share(episode.end ?? calendar.now)];
    const lanes = levels.get(level) ?? [];
    levels.set(level, lanes);
    const free = lanes.findIndex((end) => end <= from + INSTANT);
    const lane = free >= 0 ? free : Math.min(lanes.length, LANES_A_LEVEL - 1);
    lanes[lane] = Math.max(lanes[lane] ?? 0, to);
    // Another's deed is a dot, and its label may run on to the next.
    const next = following.get(episode);
    return { episode, level, lane, from, to, room: (next === undefined ? to : share(next)) - from };
  });
  const above = (/** @type {number} */ level) =>
    [...levels].reduce((sum, [other, lanes]) => sum + (other < level ? lanes.length : 0), 0);
  return bars.map((bar) => ({ ...bar, lane: above(bar.level) + bar.lane }));
}

/**
 * @param {World} world
 * @param {Episode} episode
 */
function details(world, episode) {
  const { calendar } = world;
  const { id, start, end, place, data, heard_at: heard, true_actor: culprit } = episode;
  return [
    facts([
      ["Task", episode.task.map((name) => name ?? "something").join(" › ")],
      [episode.kind ? "Said on" : "Done on", calendar.moment(start)],
      ["Until", end !== null && end > start && calendar.moment(end)],
      ["Knows", episode.via !== "self" && howKnown(episode, tellerLinks(world, episode))],
      ["Heard of on", typeof heard === "number" && calendar.moment(heard)],
      ["In truth", culprit && el("b", "bad", `it was ${world.name(culprit)}`)],
      ["Place", place && world.name(place)],
      ["With", episode.with.map((other) => world.name(other)).join(", ")],
      ["Objects", episode.objects.join(", ")],
      ["Why", episode.why],
      ["Text", episode.text],
      ["Data", data !== undefined && data !== null && el("code", "", JSON.stringify(data))],
      ["Importance", `${episode.importance.toFixed(2)}, with a retention of ${episode.retention.toFixed(3)}`],
      ["Valence", episode.valence !== 0 && signed(episode.valence)],
      ["Makes up for", episode.amends && el("a", { href: linkTo("rumours", { key: episode.amends }) }, episode.amends)],
      ["Key", episode.key],
    ]),
    el("p", "links",
      el("a", { href: linkTo("rumours", { episode: String(id) }) }, "Who knows of it?"),
      episode.via !== "self" && episode.actor &&
        el("a", { href: linkTo("opinions", { of: episode.actor }) }, `Opinion of ${world.name(episode.actor)}`)),
  ];
}

/**
 * What the address calls an episode's row. One that passes midnight has a row on each day.
 * @param {number} day
 * @param {number} id
 */
export function episodeKey(day, id) {
  return `${day}.${id}`;
}

/**
 * @param {World} world
 * @param {number} day
 */
export function dateOf({ calendar }, day) {
  return el("span", "date", line(calendar.weekday(day)), el("small", "", `day ${day}`));
}

/**
 * @param {World} world
 * @param {number} day
 * @param {Episode} episode
 * @param {Fading} fading
 * @param {Folds} folds
 */
function outlineRow(world, day, episode, { vividness, fate }, folds) {
  const { calendar } = world;
  const { via, heard_at: heard } = episode;
  const row = foldout(`episode ${via}`, [
    el("time", { title: "When it was done" }, calendar.dayOf(episode.start) < day ? "…" : calendar.time(episode.start)),
    el("span", { class: "what", "--level": levelOf(episode) },
      episode.landmark && el("span", "star", "★"),
      line(titleOf(world, episode), "wraps"),
      via === "self" && episode.target === undefined && el("small", "", episode.objects.slice(0, OBJECTS_A_ROW).join(", ")),
      episode.count > 1 && tag(`×${episode.count}`),
      via === "saw" && tag(episode.kind ? "heard it said" : "saw"),
      heard !== undefined && tag(`heard on day ${calendar.dayOf(heard)}, ${calendar.time(heard)}`),
      natureOf(episode),
      episode.amended && tag("amended", "good"),
      episode.true_actor && tag("wrong culprit", "bad")),
    meter(vividness),
    el("small", "fate", fate),
  ], () => details(world, episode), { folds, key: episodeKey(day, episode.id) });
  row.dataset.id = String(episode.id);
  row.style.setProperty("--vividness", String(vividness));
  return row;
}

/**
 * @param {World} world
 * @param {import("./history.js").Day} day
 * @param {Stats["forgetting"]} rules
 * @param {Folds} folds
 */
export function dayRow(world, { day, episodes, cut }, rules, folds) {
  const { calendar } = world;
  const fading = fadingOf(calendar, rules, episodes);
  const outline = el("div", "outline");

  function fillOutline() {
    fill(outline, pagedToOpen(inOutlineOrder(episodes),
      (episode) => outlineRow(world, day, episode, fading(episode), folds),
      ({ id }) => folds.rankOf(episodeKey(day, id)) >= 0));
  }

  /**
   * @param {Event} event
   * @param {Episode} episode
   */
  function chooseBar(event, { id }) {
    event.preventDefault();
    event.stopPropagation();
    folds.set(String(day), true);
    folds.set(episodeKey(day, id), true);
    unfold(row);
    fillOutline();
    chosenIn(outline)?.focus();
    chosenIn(outline)?.parentElement?.scrollIntoView({ block: "nearest" });
  }

  const bars = placeBars(world, day, episodes);
  const lanes = bars.reduce((most, { lane }) => Math.max(most, lane + 1), 1);
  const strip = el("span", { class: "strip", "--lanes": lanes }, bars.map(({ episode, lane, from, to, room }) => {
    const { vividness, fate } = fading(episode);
    return el("span", {
      class: `bar ${episode.via}${episode.landmark ? " landmark" : ""}`,
      title: `${calendar.time(episode.start)} ${titleOf(world, episode)} (${fate})`,
      "--from": from, "--to": to, "--room": room, "--lane": lane, "--vividness": vividness,
      onclick: (event) => chooseBar(event, episode),
    }, room >= LABELLED && el("span", "line", titleOf(world, episode)));
  }), day === calendar.today &&
    el("span", { class: "now", title: "Now", "--from": (calendar.now - calendar.startOf(day)) / calendar.dayLength }));

  const row = foldout("day", [dateOf(world, day), strip], () => {
    fillOutline();
    return [outline, cut && el("p", "soft", "This day has more episodes than are shown.")];
  }, { folds, key: String(day) });
  row.dataset.day = String(day);
  return row;
}
