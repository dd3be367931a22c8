// A search box over a list of links. The daemon does the searching, and sends a page at a time.
import { el, fill } from "./dom.js";
import { plainly } from "./format.js";
import { groupBy } from "./lists.js";
import { marksOf } from "./parts.js";
import { titleOf } from "./trouble.js";

export const PICKER_PAGE = 50;
const TYPING_PAUSE_MS = 100;

/**
 * @typedef {{id: string, label: string, note?: Child}} Choice
 * @typedef {{choices: Choice[], next: string | null}} Page
 * @typedef {(match: string | undefined, after: string | undefined) => Promise<Page>} Search
 */

/**
 * A world's entities, with its people first.
 * @param {(method: string, args: Args) => Promise<{npcs: Entity[], next: string | null}>} call
 * @param {Args} [only]
 * @returns {Search}
 */
export function searchNpcs(call, only) {
  return async (match, after) => {
    const { npcs, next } = await call("npcs", { ...only, match, after, people_first: true, limit: PICKER_PAGE });
    const namesakes = groupBy(npcs, ({ name }) => name);
    const choices = npcs.map((entity) => {
      const { id, name, dead, inanimate } = entity;
      const showsId = !(dead || inanimate) || namesakes.get(name)?.length !== 1;
      return { id, label: name || id, note: [name && showsId && el("span", "", id), marksOf(entity)] };
    });
    return { choices, next };
  };
}

/**
 * A view's own choices, and where to look if none of them fits a search.
 * @param {(Choice & {alias?: string})[]} choices One is found by its label, and its alias or else its id.
 * @param {Search} [elsewhere]
 * @returns {Search}
 */
export function searchAmong(choices, elsewhere) {
  return async (match, after) => {
    const words = plainly(match ?? "").split(" ");
    const fitting = !match ? choices : choices.filter(({ id, alias = id, label }) => {
      const names = plainly(`${alias} ${label}`);
      return words.every((word) => names.includes(word));
    });
    if (match && fitting.length === 0 && elsewhere) return elsewhere(match, after);
    const end = Number(after ?? 0) + PICKER_PAGE;
    return { choices: fitting.slice(end - PICKER_PAGE, end), next: end < fitting.length ? String(end) : null };
  };
}

export class Picker {
  #latest = 0;
  #pause = 0;
  /** @type {string | undefined} */
  #chosen;

  /**
   * @param {string} label
   * @param {Search} search
   * @param {(id: string) => string} addressOf
   * @param {(id: string) => void} [onChoose] Takes a plain click, in place of following the link.
   */
  constructor(label, search, addressOf, onChoose) {
    this.search = search;
    this.addressOf = addressOf;
    this.input = el("input", {
      type: "search",
      placeholder: label,
      "aria-label": label,
      oninput: () => {
        clearTimeout(this.#pause);
        this.element.ariaBusy = "true";
        this.#latest++;
        this.#pause = setTimeout(() => this.load(), TYPING_PAUSE_MS);
      },
      onkeydown: (event) => event.key === "Enter" && this.#takeFirst(),
    });
    // Tab passes over a list, which the arrow keys reach from its box.
    this.list = el("div", { class: "choices", tabindex: -1 });
    this.list.onclick = (event) => {
      const id = /** @type {Element} */ (event.target).closest("a")?.dataset.id;
      if (!onChoose || id === undefined || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.mark(id);
      onChoose(id);
    };
    this.element = el("div", "picker arrows", this.input, this.list);
  }

  async #takeFirst() {
    clearTimeout(this.#pause);
    await this.load();
    const first = this.list.querySelector("a");
    first?.focus();
    first?.click();
  }

  /**
   * Shows the first page, or adds the one that follows `after`.
   * @param {string} [after]
   */
  async load(after) {
    const turn = ++this.#latest;
    const match = this.input.value.trim() || undefined;
    this.element.ariaBusy = "true";
    try {
      const page = await this.search(match, after);
      if (turn === this.#latest) this.#show(page, after !== undefined, match);
    } catch (error) {
      if (turn === this.#latest) fill(this.list, el("p", "soft", `${titleOf(/** @type {Error} */ (error))}.`));
    }
    if (turn === this.#latest) this.element.ariaBusy = "false";
  }

  /**
   * @param {Page} page
   * @param {boolean} continues
   * @param {string} [match]
   */
  #show({ choices, next }, continues, match) {
    const links = choices.map(({ id, label, note }) =>
      el("a", { "data-id": id, tabindex: -1 }, el("span", "", label), note && el("small", "", note)),
    );
    const earlier = continues ? [...this.list.querySelectorAll("a")] : [];
    const top = continues ? this.list.scrollTop : 0;
    fill(
      this.list,
      earlier,
      links,
      next && el("button", { tabindex: -1, onclick: () => this.load(next) }, "Show more"),
      !continues && !links.length && el("p", "soft", match ? `Nothing matches “${match}”.` : "None yet."),
    );
    this.mark(this.#chosen);
    this.list.scrollTop = top;
    if (continues) links[0]?.focus();
  }

  /**
   * Marks the current choice, and points each link at the view that is now open.
   * @param {string | undefined} chosen
   */
  mark(chosen) {
    this.#chosen = chosen;
    for (const link of this.list.querySelectorAll("a")) {
      const id = link.dataset.id ?? "";
      link.href = this.addressOf(id);
      link.ariaCurrent = id === chosen ? "true" : null;
    }
  }
}
