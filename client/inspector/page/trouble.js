// What the page says when a call fails. The daemon's own messages are for those who call it.
import { Refusal } from "./api.js";
import { el } from "./dom.js";
import { empty } from "./parts.js";

const TROUBLES = new Map([
  ["unreachable", ["The daemon does not answer", "Check that hearsayd is running. This page will go on once it is."]],
  ["unauthorized", ["This daemon needs a token", "It shows nothing without one."]],
  ["unknown_npc", ["This world has never met them", "The link may be mistyped, or they may have been erased."]],
  ["not_found", ["Nobody remembers that", "It may have been forgotten, or the link may be mistyped."]],
  ["overloaded", ["The daemon is busy", "Health shows its load."]],
  ["storage_failed", ["The daemon cannot read this from its disk", "Health says why."]],
  ["too_large", ["That is too long", "Try a shorter name, or fewer words."]],
  ["bad_request", ["The page cannot look for that", "Part of the link is empty or mistyped."]],
]);

/** @param {Error} error */
function wordsFor(error) {
  return (error instanceof Refusal && TROUBLES.get(error.code)) || ["That did not work", error.message];
}

/** @param {Error} error */
export function titleOf(error) {
  return wordsFor(error)[0];
}

/**
 * @param {Error} error
 * @param {() => void} retry
 */
export function trouble(error, retry) {
  if (!(error instanceof Refusal)) console.error(error);
  const [title, advice] = wordsFor(error);
  const panel = empty(title, advice);
  panel.role = "alert";
  panel.append(el("button", { onclick: retry }, "Try again"));
  return panel;
}
