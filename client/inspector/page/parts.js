// Small pieces that several views use.
import { el } from "./dom.js";
import { whole } from "./format.js";

const ROWS_A_PAGE = 100;

/**
 * @param {string} title
 * @param {Child[]} advice
 */
export function empty(title, ...advice) {
  return el("div", "empty", el("h2", "", title), el("p", "", advice));
}

/**
 * @param {Child} title
 * @param {Child[]} content
 */
export function card(title, ...content) {
  return el("section", "card", el("h2", "", title), content);
}

/**
 * @param {Child} title
 * @param {Child[]} notes
 */
export function heading(title, ...notes) {
  const shown = notes.filter(Boolean).map((note) => el("span", "soft", note));
  return el("div", "heading", el("h1", "", title), shown);
}

/**
 * @param {string} text
 * @param {string} [tone] good or bad, or a class of the view's own
 */
export function tag(text, tone = "") {
  return el("span", `tag ${tone}`, text);
}

/** @param {number} share From 0 to 1. */
export function meter(share) {
  return el("span", { class: "meter", "--share": Math.max(0, Math.min(1, share)) });
}

/** @param {[string, Child][]} rows Those without a value are left out. */
export function facts(rows) {
  const given = rows.filter(([, value]) => value);
  return el("dl", "facts", given.map(([name, value]) => [el("dt", "", name), el("dd", "", value)]));
}

/**
 * Says that somebody is dead, or what sort of thing something is.
 * @param {Entity} entity
 */
export function marksOf({ dead, inanimate, kind }) {
  return [dead && tag("dead"), inanimate && kind && tag(kind)];
}

/**
 * Some of a long list, and a button for more.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Child} draw
 * @param {number} [shown] How many at first.
 * @returns {Child}
 */
export function paged(items, draw, shown = ROWS_A_PAGE) {
  const rest = items.slice(shown);
  const more = el("button", { class: "more", onclick: showMore }, `Show more (${whole(rest.length)} left)`);
  function showMore() {
    const rows = el("div", "", paged(rest, draw));
    more.replaceWith(rows);
    focusFirstIn(rows);
  }
  return [items.slice(0, shown).map(draw), rest.length > 0 && more];
}

/**
 * The same, with enough at first to show the last that is open.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Child} draw
 * @param {(item: Item) => boolean} isOpen
 */
export function pagedToOpen(items, draw, isOpen) {
  return paged(items, draw, Math.max(ROWS_A_PAGE, items.findLastIndex(isOpen) + 1));
}

/** @param {Element} element */
export function focusFirstIn(element) {
  /** @type {HTMLElement | null} */ (element.querySelector("summary, a"))?.focus();
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(label, checked, onChange) {
  const box = el("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return el("label", "check", box, label);
}

/**
 * One line, which ends in an ellipsis if it must and then shows in full on hover.
 * @param {string} text
 */
export function line(text, className = "") {
  return el("span", { class: `line ${className}`, title: text }, text);
}

/**
 * A text box with a button.
 * @param {{label: string, action: string, value?: string}} words
 * @param {(text: string) => void} onSubmit
 */
export function textForm({ label, action, value }, onSubmit) {
  const input = el("input", { "aria-label": label, placeholder: label, required: true, value });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    onSubmit(input.value);
  }
  return el("form", { class: "field", onsubmit }, input, el("button", "primary", action));
}
