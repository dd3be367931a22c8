// Questions to start from, which name the world's own people.
import { distinct } from "../lists.js";

/** @typedef {import("../world.js").World} World */

const TO_YOU = ["What did you do today?", "Sum up your week", "Any news?", "Who are you?"];
const PEOPLE_TRIED = 20;

/**
 * The names of those that a question could not take for somebody else.
 * @param {World} world
 * @param {Id[]} ids
 */
async function clearNames(world, ids) {
  await world.meet(ids);
  return distinct(ids).filter((id) => !world.hasNamesake(id) && !world.entity(id).inanimate).map((id) => world.name(id));
}

/**
 * @param {World} world
 * @param {string} [npc]
 * @returns {Promise<string[]>}
 */
export async function examplesFor(world, npc) {
  if (npc === undefined) {
    /** @type {{npcs: Entity[]}} */
    const { npcs } = await world.call("npcs", { people_first: true, limit: PEOPLE_TRIED });
    const [one, other] = await clearNames(world, npcs.map(({ id }) => id));
    if (!one) return [];
    return [`What did ${one} do today?`, `Sum up ${one}'s week`, ...(other ? [`What does ${one} think of ${other}?`] : [])];
  }
  /** @type {[Poll, {facets: Facet[]}]} */
  const [{ opinions }, { facets }] = await Promise.all([
    world.call("opinions", { npc, limit: PEOPLE_TRIED }), world.call("believes", { npc, limit: PEOPLE_TRIED })]);
  const [known] = await clearNames(world, [...opinions.map(({ of }) => of), ...facets.map(({ subject }) => subject)]);
  return known ? [...TO_YOU, `What do you think of ${known}?`, `What do you know about ${known}?`] : TO_YOU;
}
