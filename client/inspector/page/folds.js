// Rows that open and close. The address lists those that are open, the latest last.
import { el } from "./dom.js";
import { note } from "./links.js";

/** @param {string} key */
function unspaced(key) {
  return key.replaceAll(" ", "_");
}

export class Folds {
  /** False while what is open is only the view's own choice, which is not scrolled to. */
  hasSpot = true;

  /**
   * @param {string | undefined} open The address's list.
   * @param {string[]} otherwise What the rest of the address singles out.
   * @param {Params} [context] What the address must also say, for the list to mean these rows.
   */
  constructor(open, otherwise, context) {
    this.context = context;
    this.keys = open?.split(" ").filter(Boolean) ?? otherwise.map(unspaced);
  }

  /**
   * Its place among the open rows, or -1.
   * @param {string} key
   */
  rankOf(key) {
    return this.keys.indexOf(unspaced(key));
  }

  /**
   * @param {string} key
   * @param {boolean} isOpen
   */
  set(key, isOpen) {
    this.keys = this.keys.filter((other) => other !== unspaced(key)).concat(isOpen ? unspaced(key) : []);
    this.hasSpot = true;
    note({ ...this.context, open: this.keys.join(" ") });
  }
}

/**
 * A row that builds its content when it is first opened.
 * @param {string} className
 * @param {Child} summary
 * @param {() => Child} content
 * @param {{folds: Folds, key: string}} [kept] Where its being open is kept.
 */
export function foldout(className, summary, content, kept) {
  const head = el("summary", { onclick: () => kept?.folds.set(kept.key, !element.open) }, summary);
  const element = el("details", { class: className, ontoggle: build }, head);
  function build() {
    if (element.open && element.childElementCount === 1) element.append(el("div", "", content()));
  }
  const rank = kept?.folds.rankOf(kept.key) ?? -1;
  if (rank >= 0 && kept?.folds.hasSpot) head.dataset.chosen = String(rank);
  if (rank >= 0) unfold(element);
  return element;
}

/**
 * Opens a foldout and builds it at once, where the browser would get to that later.
 * @param {HTMLDetailsElement} element
 */
export function unfold(element) {
  element.open = true;
  element.dispatchEvent(new Event("toggle"));
}

/**
 * What a view's address singles out: of its open rows, the one that was opened last.
 * @param {Element} view
 */
export function chosenIn(view) {
  const marked = /** @type {HTMLElement[]} */ ([...view.querySelectorAll("[data-chosen]")]);
  return marked.sort((a, b) => Number(b.dataset.chosen) - Number(a.dataset.chosen)).at(0);
}
