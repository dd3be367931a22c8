// Keeps the header's clock going, and says when the view is no longer the world as it is.
import { Calendar } from "./calendar.js";
import { byId, el, fill } from "./dom.js";
import { here } from "./links.js";
import { poll } from "./polling.js";
import { titleOf } from "./trouble.js";

/**
 * What changes whenever the world does.
 * @param {Stats} stats
 */
export function editionOf({ writes, clock, npcs }) {
  return [writes, clock, npcs].join();
}

/** @param {Stats} stats */
function timeOf(stats) {
  return stats.npcs ? new Calendar(stats).moment(stats.clock) : "";
}

export class Freshness {
  /** @type {Stats | undefined} As they were when the view was drawn. */
  #drawn;
  #isLive = false;
  #awaitsDaemon = false;
  /** @type {string | undefined} */
  #words;

  /**
   * @param {AbortSignal} signal
   * @param {() => void} refresh
   */
  constructor(signal, refresh) {
    this.refresh = refresh;
    this.#say("");
    poll("stats", () => ({ world: here().params.world, approximate: true }), signal, {
      onAnswer: (stats) => (this.#awaitsDaemon ? refresh() : this.#compare(stats)),
      onFailure: (refusal) => {
        const viewSaysSo = this.#isLive || this.#awaitsDaemon || (!this.#drawn && refusal.code !== "unreachable");
        this.#say(viewSaysSo ? "" : `${titleOf(refusal)}, so what you see may be out of date.`, "bad");
      },
    });
  }

  /** @param {Stats} stats */
  drawnAt(stats) {
    this.#drawn = stats;
    this.#compare(stats);
  }

  /**
   * For a view that follows the daemon by itself.
   * @param {Stats} [stats]
   */
  keepsUp(stats) {
    this.#isLive = true;
    byId("clock").textContent = stats ? timeOf(stats) : "";
  }

  /** Draws the view again once the daemon answers. */
  awaitDaemon() {
    this.#drawn = undefined;
    this.#awaitsDaemon = true;
  }

  /** @param {Stats} stats */
  #compare(stats) {
    const drawn = this.#drawn;
    byId("clock").textContent = timeOf(stats);
    if (!drawn) this.#say("");
    else if (stats.storage === "failing") this.#say("The daemon cannot write to its disk. Health says why.", "bad");
    else if (editionOf(stats) === editionOf(drawn)) this.#say("");
    else this.#say(`The world has changed since this was drawn${drawn.npcs ? `, on ${timeOf(drawn)}` : ""}.`);
  }

  /** @param {string} words */
  #say(words, tone = "") {
    if (words === this.#words) return;
    this.#words = words;
    fill(byId("notice"), words && [el("span", tone, words), el("button", { onclick: this.refresh }, "Refresh")]);
  }
}
