// How a deed or a belief has spread: the graph, its time slider, and one person's path in words.
import { natureOf } from "../deeds.js";
import { el, fill } from "../dom.js";
import { count, whole } from "../format.js";
import { integer, linkTo, note } from "../links.js";
import { checkbox, empty, heading } from "../parts.js";
import { chooser } from "../rumours/chooser.js";
import { Graph, MOST_DRAWN, ZOOM_STEP } from "../rumours/graph.js";
import { addressOf, legend, peoplePicker, versionsCard } from "../rumours/panels.js";
import { wasBelieved } from "../rumours/past.js";
import { fetchBelief, fetchDeed } from "../rumours/rumour.js";
import { timeSlider } from "../rumours/slider.js";
import { pathCard, pathTo } from "../rumours/telling.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("../rumours/rumour.js").Rumour} Rumour */
/** @typedef {import("../rumours/spread.js").Stop} Stop */

/**
 * The stop that the address means. If it names nobody, that is the end of the longest path, of a
 * false version if there is one.
 * @param {Rumour} rumour
 * @param {Params} params
 * @returns {Stop | undefined}
 */
function firstChoice({ stops, truth }, { npc, who = npc, value, hops }) {
  const own = who === undefined ? stops : stops.filter((stop) => stop.npc === who);
  /** @param {Stop} stop Each mark outweighs all that follow it. */
  const fit = (stop) => [
    stop.value === value, String(stop.hops) === hops, stop.state === "holds", who === undefined && !truth.includes(stop.value),
  ].reduce((sum, mark) => 2 * sum + Number(mark), 0) * stops.length + (who === undefined ? pathTo(stop).length : 0);
  const fits = own.map(fit);
  return own[fits.indexOf(fits.reduce((best, one) => Math.max(best, one), 0))];
}

/**
 * Before the picked version reached somebody, they may have had another.
 * @param {Rumour} rumour
 * @param {Stop} picked
 * @param {number} t
 */
function choiceAt({ stops }, picked, t) {
  if (picked.t <= t || picked.in_list) return picked;
  const earlier = stops.filter((stop) => stop.npc === picked.npc && stop.t <= t);
  return earlier.find((stop) => wasBelieved(stop, t)) ?? earlier.at(-1) ?? picked;
}

/**
 * When it reached somebody, or somebody changed their mind.
 * @param {Rumour} rumour
 * @param {number} now
 */
function momentsOf({ stops }, now) {
  const changes = stops.flatMap(({ t, before, spans }) =>
    [t, before?.t ?? t, ...spans.map(({ from }) => from).filter((from) => from < now)]);
  return [...new Set(changes)].sort((a, b) => a - b);
}

/**
 * A graph, with the controls that zoom it.
 * @param {World} world
 * @param {Rumour} rumour
 * @param {Params} params
 * @param {(stop: Stop) => void} onChoose
 */
function zoomingGraph(world, rumour, params, onChoose) {
  const zoom = params.names === "all" ? Infinity : Math.max(1, Number(params.zoom) || 1);
  const everyName = checkbox("Every name", zoom === Infinity, (all) => graph.zoomBy(all ? Infinity : 0));
  /** @param {number} now */
  function onZoom(now) {
    /** @type {HTMLInputElement} */ (everyName.control).checked = now === Infinity;
    note({ names: now === Infinity ? "all" : undefined, zoom: now > 1 && now < Infinity ? now.toFixed(1) : undefined });
  }
  const graph = new Graph(world, rumour, zoom, { onChoose, onZoom });
  const controls = el("span", "zoom",
    el("button", { "aria-label": "Zoom out", onclick: () => graph.zoomBy(1 / ZOOM_STEP) }, "−"),
    el("button", { "aria-label": "Zoom in", onclick: () => graph.zoomBy(ZOOM_STEP) }, "+"),
    everyName);
  return { graph, controls };
}

/**
 * @param {World} world
 * @param {Rumour} rumour
 * @param {Params} params
 */
async function spreadOf(world, rumour, params) {
  const { stops } = rumour;
  const [versions, path] = [el("div"), el("div", { "aria-live": "polite" })];
  const { graph, controls } = zoomingGraph(world, rumour, params, pick);
  const picker = peoplePicker(world, rumour, pick);
  let picked = firstChoice(rumour, params);
  let moment = Infinity;

  function showChoice() {
    const stop = picked && choiceAt(rumour, picked, moment);
    const absence = rumour.more ? "is not among the holders that are shown" : "does not hold it";
    graph.show(stop, moment);
    picker.mark(stop && String(stops.indexOf(stop)));
    fill(path, stop ? pathCard(world, rumour, stop, moment)
      : el("p", "card soft", `${world.name(params.who ?? params.npc)} ${absence}. Pick a holder to see how it reached them.`));
  }

  /** @param {Stop} stop */
  function pick(stop) {
    picked = stop;
    note(addressOf(stop));
    showChoice();
  }

  const slider = timeSlider(world, momentsOf(rumour, world.calendar.now), integer(params.t), (t) => {
    moment = t;
    fill(versions, versionsCard(rumour, t));
    showChoice();
  });
  slider.append(controls);
  await picker.load();
  return el("div", "spread",
    el("section", "card", slider, graph.element, el("div", "", legend(), stops.length > MOST_DRAWN &&
      el("small", "", `The graph has the first ${whole(MOST_DRAWN)}, and whoever you pick. The list has them all.`))),
    el("div", "stack", versions, picker.element, path));
}

/**
 * @param {World} world
 * @param {Params} params
 */
function fetchRumour(world, { episode, key, subject, attr }) {
  if (subject !== undefined && attr !== undefined) return fetchBelief(world, subject, attr);
  const deed = integer(episode) ?? episode ?? key;
  return deed === undefined ? undefined : fetchDeed(world, deed);
}

/**
 * @param {World} world
 * @param {Params} params
 */
export async function rumoursView(world, params) {
  const rumour = await fetchRumour(world, params);
  if (!rumour) return chooser(world, params);
  const { stops, deed } = rumour;
  const holders = new Set(stops.filter(({ state }) => state === "holds").map(({ npc }) => npc));
  const title = heading(rumour.title, ...(deed ? natureOf(deed) : []), ...rumour.notes,
    `${rumour.more ? "the first " : ""}${count(holders.size, "holder")}`,
    el("a", { href: linkTo("rumours") }, "Another rumour"));
  if (stops.length === 0) return [title, empty("Nobody holds it", "It was never learnt, or everybody has forgotten.")];
  return [title, await spreadOf(world, rumour, params)];
}
