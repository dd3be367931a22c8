// What the page says when a call fails.
import { Refusal } from "./api.js";
import { el, fill } from "./dom.js";
import { empty } from "./parts.js";

const TITLES = new Map([
  ["unreachable", "The daemon does not answer"],
  ["unauthorized", "This daemon needs a token"],
  ["unknown_npc", "This world has never met them"],
  ["not_found", "Nobody remembers that"],
  ["overloaded", "The daemon is busy"],
]);

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function trouble(error, retry) {
  if (!(error instanceof Refusal)) console.error(error);
  const title = error instanceof Refusal && TITLES.get(error.code);
  const panel = empty(title || "That did not work", /** @type {Error} */ (error).message);
  panel.role = "alert";
  panel.append(el("button", { onclick: retry }, "Try again"));
  return panel;
}

/** A part of a view that is fetched by itself. The latest request wins. */
export class Pane {
  #latest = 0;

  /** @param {AbortSignal} signal */
  constructor(signal, className = "") {
    this.signal = signal;
    this.element = el("div", className);
  }

  /** @param {() => Promise<Child>} draw */
  async show(draw) {
    const turn = ++this.#latest;
    this.element.ariaBusy = "true";
    const content = await draw().catch(
      (error) => !this.signal.aborted && trouble(error, () => this.show(draw)),
    );
    if (turn !== this.#latest || this.signal.aborted) return;
    fill(this.element, content);
    this.element.ariaBusy = "false";
  }
}
