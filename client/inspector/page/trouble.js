// What the page says when a call fails.
import { Refusal } from "./api.js";
import { el } from "./dom.js";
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
