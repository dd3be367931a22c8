// Whether a belief is true.
import { isWhereabouts } from "./wording.js";

/**
 * The daemon calls a belief inaccurate if the game has stated no truth, but that is not false.
 * @param {import("./world.js").World} world One that has studied the subject.
 * @param {Facet} facet
 * @returns {"true" | "false" | "unchecked" | "forgotten"}
 */
export function verdictOn(world, { subject, attr, value, accurate }) {
  if (value === null) return "forgotten";
  if (accurate) return "true";
  return isWhereabouts(attr) || world.states(subject, attr) ? "false" : "unchecked";
}
