// A score from -1 to 1, as a word, a bar and a number.
import { el } from "../dom.js";
import { signed } from "../format.js";

/** @param {number} number */
export function toneOf(number) {
  return Math.abs(number) < 0.005 ? "" : number < 0 ? "bad" : "good";
}

/** @param {number} score */
export function feeling(score) {
  if (Math.abs(score) < 0.005) return "has no opinion of";
  if (Math.abs(score) < 0.15) return `thinks a little ${score < 0 ? "less" : "better"} of`;
  return `thinks ${Math.abs(score) < 0.6 ? "" : "very "}${score < 0 ? "badly" : "well"} of`;
}

/**
 * Some words, with a bar and a number beside them.
 * @param {Child} words
 * @param {number} weight
 * @param {number} [scale] The weight that fills half of the bar.
 */
export function weighed(words, weight, scale = 1) {
  const share = weight / scale;
  return el("div", "reason", el("div", "", words),
    el("span", { class: `balance ${toneOf(share)}`, "--from": Math.min(0, share), "--to": Math.max(0, share) }),
    el("b", `number ${toneOf(weight)}`, signed(weight)));
}

/**
 * "friend, affinity +0.60"
 * @param {Relation} relation
 */
export function relationWords({ kind, affinity }) {
  return [kind, `affinity ${signed(affinity)}`].filter(Boolean).join(", ");
}
