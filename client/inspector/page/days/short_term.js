// The four fields of short-term memory.
import { el } from "../dom.js";
import { card, line } from "../parts.js";
import { deedOf, taskOf } from "../wording.js";

const ITEMS_A_FIELD = 8;

/**
 * @param {import("../world.js").World} world
 * @param {string} npc
 */
export async function shortTermCard(world, npc) {
  /** @type {ShortTerm} */
  const { perception, memory, tasks, others } = await world.call("stm", { npc, words: true });
  await world.meet([...perception, ...memory].flatMap(({ subject, place }) => [subject, place]));
  await world.meetCast([...tasks, ...others]);
  /** @param {Sighting} sighting */
  const seen = ({ subject, state, place }) =>
    [world.name(subject), state && `(${state})`, place && `at ${world.name(place)}`].filter(Boolean).join(" ");
  /** @type {[string, string[]][]} */
  const fields = [
    ["Doing", tasks.map((episode) => taskOf(world, episode))],
    ["Perceiving", perception.map(seen)],
    ["Recalling", memory.map(seen)],
    ["Watching", others.map((episode) => deedOf(world, episode))],
  ];
  return card("Short-term memory", el("dl", "facts short-term", fields.map(([name, items]) => [
    el("dt", "", name),
    el("dd", "",
      items.slice(0, ITEMS_A_FIELD).map((item) => line(item, "wraps")),
      items.length > ITEMS_A_FIELD && el("small", "", "and more"),
      items.length === 0 && el("span", "soft", "nothing")),
  ])));
}
