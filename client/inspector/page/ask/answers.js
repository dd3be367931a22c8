// One turn of a conversation: a question, its answer, and where else to see the same.
import { Refusal } from "../api.js";
import { el } from "../dom.js";
import { foldout } from "../folds.js";
import { linkTo, paramsOf } from "../links.js";
import { card } from "../parts.js";

/** @typedef {import("../world.js").World} World */

// These say what is wrong with the question, so trying it again is no help.
const QUESTION_FAULTS = ["bad_request", "unknown_npc", "ambiguous", "not_found", "too_large"];

/**
 * The day that an answer is about, and its episode if it is about one.
 * @param {World} world
 * @param {Answer} answer
 * @returns {Params}
 */
function spotOf({ calendar }, { args, result, period }) {
  const episodes = result.episodes ?? result.times ?? [];
  // One that began before the period, as a night's sleep does, is of another day.
  const first = episodes.find(({ start }) => !period || start >= period.from);
  const t = first?.start ?? period?.from;
  const id = args.episode ?? (episodes.length === 1 ? first?.id : undefined);
  return { day: t === undefined ? undefined : String(calendar.dayOf(t)), episode: id?.toString() };
}

/**
 * The view that shows the same as a query.
 * @param {World} world
 * @param {Answer} answer
 */
function viewLink(world, answer) {
  const { method, args } = answer;
  const { npc, subject, attr, of, episode } = paramsOf(args);
  const who = npc === undefined ? {} : { npc };
  const [href, words] =
    method === "trace" ? [linkTo("rumours", { episode, subject, attr }), "See how it spread"]
    : method === "opinion" ? [linkTo("opinions", { ...who, of }), "See the opinion"]
    : method === "believes" ? [linkTo("beliefs", { ...who, subject, attr }), "See the beliefs"]
    : [linkTo("days", { ...who, ...spotOf(world, answer) }), "See their days"];
  return el("a", { href }, words);
}

/**
 * Why a question was refused. A message that names arguments, or gives examples from another
 * world, is for those who call the daemon.
 * @param {Refusal} refusal
 */
function explain({ code, message }) {
  if (message.includes("for example")) return "That question cannot be read. Try one like the examples below.";
  if (!message.includes("`")) return `${message[0].toUpperCase()}${message.slice(1)}`;
  if (code === "too_large") return "That question is too long.";
  if (message.includes("`npc`")) return "Nobody is picked to be “you”. Pick an NPC, or name somebody in the question.";
  return message.replaceAll("`", "");
}

/**
 * @param {World} world
 * @param {string} question
 * @param {Params} asked The `npc`, `listener` and `thread`, where there are any.
 * @returns {Promise<{element: HTMLElement, thread?: string}>}
 */
export async function takeTurn(world, question, asked) {
  const title = el("span", "question", question);
  try {
    /** @type {Answer} */
    const answer = await world.call("ask", { question, ...asked });
    const query = () => [
      el("code", "", `${answer.method} ${JSON.stringify(answer.args)}`),
      el("pre", "", JSON.stringify(answer.result, null, 2)),
    ];
    const element = card([title, viewLink(world, answer)],
      el("p", "answer", answer.text),
      foldout("query", el("small", "", "The data behind it"), query));
    return { element, thread: answer.thread };
  } catch (error) {
    if (!(error instanceof Refusal && QUESTION_FAULTS.includes(error.code))) throw error;
    const element = card(title,
      error.text && el("p", "answer", error.text),
      el("p", { class: "bad", role: "alert" }, explain(error)));
    return { element, thread: asked.thread };
  }
}
