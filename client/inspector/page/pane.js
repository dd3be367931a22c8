// A part of a view that is fetched by itself. The latest request wins.
import { el, fill } from "./dom.js";
import { focusFirstIn } from "./parts.js";
import { trouble } from "./trouble.js";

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

/**
 * A button that turns into what it fetches.
 * @param {AbortSignal} signal
 * @param {string} label
 * @param {() => Promise<Child>} draw
 */
export function fetchMore(signal, label, draw) {
  const pane = new Pane(signal);
  const onclick = async () => {
    await pane.show(draw);
    focusFirstIn(pane.element);
  };
  pane.element.append(el("button", { class: "more", onclick }, label));
  return pane.element;
}
