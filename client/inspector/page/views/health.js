// The daemon's load and health, polled while the view is open.
import { el, fill, svg } from "../dom.js";
import { bytes, count, duration, whole } from "../format.js";
import { card, facts, heading, meter, tag } from "../parts.js";

const POLL_MS = 1000;
const SAMPLES = 60;

/**
 * @param {string} title
 * @param {number[]} samples
 * @param {(sample: number) => string} format
 */
function chart(title, samples, format) {
  const top = Math.max(...samples, 0);
  /** @type {[number, number][]} */
  const points = samples.map((sample, i) => [SAMPLES - samples.length + i, 100 - (95 * sample) / (top || 1)]);
  const latest = samples.at(-1);
  return card(title,
    el("b", "figure", latest === undefined ? "…" : format(latest)),
    svg("svg", { class: "chart", viewBox: `0 0 ${SAMPLES - 1} 100`, preserveAspectRatio: "none", "aria-hidden": true },
      svg("path", { class: "under", d: d3.area().y0(100).y1(([, y]) => y)(points) ?? "" }),
      svg("path", { d: d3.line()(points) ?? "" })),
    el("small", "", `The last minute, with a peak of ${format(top)}`));
}

/**
 * @param {string} first
 * @param {[string, Times][]} rows
 */
function timesTable(first, rows) {
  return el("table", "",
    el("thead", "", el("tr", "", [first, "Count", "Median", "99%", "Longest"].map((name) => el("th", "", name)))),
    el("tbody", "", rows.map(([name, times]) => el("tr", "",
      [name, whole(times.count), ...[times.p50, times.p99, times.max].map(duration)].map((cell) => el("td", "", cell))))));
}

/** @param {Status[]} history */
function report(history) {
  const status = history[history.length - 1];
  const rates = history.slice(1).map(({ events, uptime_seconds: uptime }, i) =>
    (events - history[i].events) / Math.max(uptime - history[i].uptime_seconds, 0.001));
  const refusals = Object.entries(status.errors).filter(([, times]) => times > 0);
  const share = status.world_bytes / status.world_limit_bytes;
  const advice = status.state === "stopping"
    ? "It is writing its last checkpoint."
    : status.reason && `Writes are being refused: ${status.reason}.`;
  return [
    heading(["The daemon ", tag(status.state, status.state === "ready" ? "good" : "bad")],
      `version ${status.version}`, `up for ${duration(status.uptime_seconds)}`, count(status.connections, "connection")),
    advice && el("p", "bad advice", advice),
    el("div", "tiles",
      chart("Writes a second", rates, whole),
      chart("Memory", history.slice(-SAMPLES).map(({ resident_bytes: size }) => size), bytes),
      chart("Wait for the disk", history.slice(-SAMPLES).map(({ journal_lag_seconds: lag }) => lag), duration),
      card("Holds", facts([
        ["Worlds", whole(status.worlds)], ["NPCs", whole(status.npcs)],
        ["Episodes", whole(status.episodes)], ["Beliefs", whole(status.facets)],
        ["In memory", [`${bytes(status.world_bytes)} of ${bytes(status.world_limit_bytes)}`, meter(share)]],
      ])),
      card("Since its start", facts([
        ["Writes", whole(status.events)], ["Stalls", whole(status.loop_stalls)],
        ["Journal", bytes(status.journal_bytes)], ["Checkpoint age", duration(status.checkpoint_age_seconds)],
      ])),
      card("Refusals", refusals.length > 0
        ? facts(refusals.map(([code, times]) => [code, whole(times)])) : el("p", "soft", "None."))),
    el("div", "tiles wide",
      card("Queries", timesTable("Method", Object.entries(status.queries).sort(([, a], [, b]) => b.count - a.count))),
      card("The loop and the disk", timesTable("", [["Turns", status.loop_turns], ["Commits", status.commits]]))),
  ];
}

/** @param {import("../world.js").World} world */
export async function healthView(world) {
  const page = el("div", "stack");
  const outage = el("p", { class: "bad advice", role: "alert", hidden: true });
  /** @type {Status[]} */
  let history = [];

  async function sample() {
    /** @type {Status} */
    const status = await world.call("status", {});
    const restarted = history.some(({ uptime_seconds: uptime }) => uptime > status.uptime_seconds);
    history = [...(restarted ? [] : history.slice(-SAMPLES)), status];
    fill(page, report(history));
  }

  async function poll() {
    if (world.signal.aborted) return;
    const error = await sample().catch((/** @type {Error} */ failure) => failure);
    outage.hidden = !error;
    outage.textContent = error ? `These figures are out of date. ${error.message}` : "";
    setTimeout(poll, POLL_MS);
  }

  await sample();
  setTimeout(poll, POLL_MS);
  return [outage, page];
}
