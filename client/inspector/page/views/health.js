// The daemon's load and health, polled while the view is open.
import { call } from "../api.js";
import { el, fill, svg } from "../dom.js";
import { bytes, count, duration, whole } from "../format.js";
import { card, heading, meter, tag } from "../parts.js";
import { poll } from "../polling.js";
import { titleOf } from "../trouble.js";

const SAMPLES = 60;

const STATES = new Map([["storage_failed", "cannot write to its disk"]]);

const REFUSALS = new Map([
  ["bad_request", "A malformed call, or a question that cannot be read"],
  ["unknown_method", "No such method"],
  ["unknown_npc", "An id that the world has never met"],
  ["not_found", "Something that the NPC does not remember"],
  ["ambiguous", "A name that fits several NPCs"],
  ["conflict", "A write that contradicts the world"],
  ["too_large", "Over a limit"],
  ["clock_jump", "A time too far ahead of the clock"],
  ["stale_timeline", "A write from before a save was loaded"],
  ["unauthorized", "A missing or wrong token"],
  ["overloaded", "No room for now"],
  ["storage_failed", "The disk was full or failing"],
]);

/** @param {[string, Child, string?][]} rows Each is a term, its figure and what it means. */
function figures(rows) {
  return el("dl", "facts", rows.map(([term, figure, meaning]) => [
    el("dt", "", term), el("dd", "", figure), meaning && el("dd", "meaning", el("small", "", meaning))]));
}

/**
 * @param {string} title
 * @param {string} meaning
 * @param {number[]} samples
 * @param {(sample: number) => string} format
 */
function chart(title, meaning, samples, format) {
  const top = Math.max(...samples, 0);
  /** @type {[number, number][]} */
  const points = samples.map((sample, i) => [SAMPLES - samples.length + i, 100 - (95 * sample) / (top || 1)]);
  const latest = samples.at(-1);
  return card(title,
    el("b", "figure", latest === undefined ? "…" : format(latest)),
    svg("svg", { class: "chart", viewBox: `0 0 ${SAMPLES - 1} 100`, preserveAspectRatio: "none", "aria-hidden": true },
      svg("path", { class: "under", d: d3.area().y0(100).y1(([, y]) => y)(points) ?? "" }),
      svg("path", { d: d3.line()(points) ?? "" })),
    el("small", "", `${meaning}. The last minute's peak was ${format(top)}.`));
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

/** @param {Status} status */
function counts(status) {
  const refusals = Object.entries(status.errors).filter(([, times]) => times > 0);
  const share = status.world_bytes / status.world_limit_bytes;
  return [
    card("What it holds", figures([
      ["Worlds", whole(status.worlds)], ["NPCs", whole(status.npcs)],
      ["Episodes", whole(status.episodes), "Deeds that were done, seen or heard of"], ["Beliefs", whole(status.facets)],
      ["In memory", [`${bytes(status.world_bytes)} of ${bytes(status.world_limit_bytes)}`, meter(share)],
        "Near the limit, idle minds go to the disk"],
    ])),
    card("Minds", figures([
      ["Warm", whole(status.resident_minds), "In memory"],
      ["Cold", whole(status.cold_minds), "Only on the disk, until a call needs them"],
      ["Found warm", whole(status.mind_hits), "Times that a call's mind was in memory"],
      ["Found cold", whole(status.mind_misses), "Times that a call waited for the disk"],
    ])),
    card("Since its start", figures([
      ["Writes", whole(status.events), "What games have sent"],
      ["Stalls", whole(status.loop_stalls), "Times that every client was kept waiting"],
      ["Journal", bytes(status.journal_bytes), "Writes that a restart would replay"],
      ["Checkpoint age", duration(status.checkpoint_age_seconds), "Since minds were last saved whole"],
    ])),
    card("Refusals", refusals.length > 0
      ? figures(refusals.map(([code, times]) => [code, whole(times), REFUSALS.get(code)]))
      : el("p", "soft", "None. These would be calls that the daemon has turned down.")),
  ];
}

/** @param {Status} status */
function warnings({ state, reason, damage }) {
  return [
    state === "stopping" ? "It is writing its last checkpoint." : reason && `Writes are being refused: ${reason}.`,
    ...damage.map((words) => `Damaged: ${words}`),
  ];
}

/**
 * @param {Status[]} history
 * @param {Error} [failure] Why there is no newer sample.
 */
function report(history, failure) {
  const status = history[history.length - 1];
  const rates = history.slice(1).map(({ events, uptime_seconds: uptime }, i) =>
    (events - history[i].events) / Math.max(uptime - history[i].uptime_seconds, 0.001));
  const latest = history.slice(-SAMPLES);
  const state = failure ? "not answering" : STATES.get(status.state) ?? status.state;
  const advice = failure
    ? [`${titleOf(failure)}, so these figures are out of date. The page keeps trying.`] : warnings(status);
  return [
    heading(["The daemon ", tag(state, state === "ready" ? "good" : "bad")], `version ${status.version}`,
      !failure && `up for ${duration(status.uptime_seconds)}`, !failure && count(status.connections, "connection")),
    advice.map((words) => words && el("p", "bad advice", words)),
    el("div", failure ? "stack outdated" : "stack",
      el("div", "tiles",
        chart("Writes a second", "From all games", rates, whole),
        chart("Memory", "Of the whole process", latest.map(({ resident_bytes: size }) => size), bytes),
        chart("Wait for the disk", "The age of the oldest write that is not yet saved",
          latest.map(({ journal_lag_seconds: lag }) => lag), duration)),
      el("div", "tiles four", counts(status)),
      el("div", "tiles wide",
        card(["Queries", el("small", "", "how long answers took, this page's included")],
          timesTable("Method", Object.entries(status.queries).sort(([, a], [, b]) => b.count - a.count))),
        card("The loop and the disk",
          timesTable("", [["Turns", status.loop_turns], ["Commits", status.commits], ["Fetches", status.mind_fetches]]),
          el("small", "", "A turn serves every waiting client once. A commit saves the latest writes. ",
            "A fetch reads a cold mind. 99% took no longer than the figure under that heading.")))),
  ];
}

/** @param {AbortSignal} signal */
export async function healthView(signal) {
  const page = el("div", "stack");
  /** @type {Status[]} */
  let history = [];

  /** @param {Status} status */
  function onAnswer(status) {
    const restarted = history.some(({ uptime_seconds: uptime }) => uptime > status.uptime_seconds);
    history = [...(restarted ? [] : history.slice(-SAMPLES)), status];
    fill(page, report(history));
  }

  onAnswer(await call("status", {}, signal));
  poll("status", () => ({}), signal, { onAnswer, onFailure: (failure) => fill(page, report(history, failure)) });
  return page;
}
