// A question in English, its answer, and the query that it was taken for.
import { Refusal } from "../api.js";
import { el } from "../dom.js";
import { address, here, linkTo, note, paramsOf } from "../links.js";
import { Pane } from "../pane.js";
import { card, foldout, heading, textForm } from "../parts.js";

/** @typedef {import("../world.js").World} World */

const TO_YOU = [
  "What did you do today?", "Sum up your week", "What do you usually do in the evening?",
  "What did you hear this week?", "Who are you?",
];

// These say what is wrong with the question, so trying it again is no help.
const QUESTION_FAULTS = ["bad_request", "unknown_npc", "ambiguous", "not_found", "too_large"];

/**
 * The view that shows the same as a query.
 * @param {World} world
 * @param {Answer} answer
 */
function viewLink({ calendar }, { method, args, result }) {
  const { npc, subject, attr, of, episode } = paramsOf(args);
  const who = npc === undefined ? {} : { npc };
  const first = (result.episodes ?? result.times)?.[0];
  const day = first && String(calendar.dayOf(first.start));
  const [href, words] =
    method === "trace" ? [linkTo("rumours", { episode, subject, attr }), "See how it spread"]
    : method === "opinion" ? [linkTo("opinions", { ...who, of }), "See the opinion"]
    : method === "believes" ? [linkTo("beliefs", { ...who, subject, attr }), "See the beliefs"]
    : [linkTo("days", { ...who, day }), "See their days"];
  return el("a", { href }, words);
}

/**
 * @param {World} world
 * @param {string} question
 * @param {Params} asked the `npc` and the `listener`, if there are any
 */
async function answerCard(world, question, asked) {
  try {
    /** @type {Answer} */
    const answer = await world.call("ask", { question, ...asked });
    const query = el("code", "", `${answer.method} ${JSON.stringify(answer.args)}`);
    return card("Answer",
      el("p", "answer", answer.text),
      el("p", "links", viewLink(world, answer)),
      foldout("query", [el("span", "soft", "Taken as "), query],
        () => el("pre", "", JSON.stringify(answer.result, null, 2))).element);
  } catch (error) {
    if (!(error instanceof Refusal && QUESTION_FAULTS.includes(error.code))) throw error;
    return card("No answer", el("p", { class: "answer", role: "alert" }, error.message));
  }
}

/**
 * Says what an answer may draw on, and offers the other views.
 * @param {World} world
 * @param {Params} asked
 */
function viewNote(world, { npc, listener }) {
  if (npc === undefined) {
    return el("p", "view soft", "The designer's view: an answer may read any mind, and the truth.");
  }
  const name = world.name(npc);
  const hearer = listener === undefined ? "a stranger" : world.name(listener);
  const words = listener === npc ? `${name} answers from their own mind, and keeps nothing back. `
    : `${name} answers as they would ${hearer}, and may keep secrets and misdeeds back. `;
  const [other, offer] = listener === npc ? [undefined, "Ask as a stranger"] : [npc, "Hear everything"];
  const change = () => (location.hash = address("ask", { ...here().params, listener: other }));
  return el("p", "view soft", words, el("button", { onclick: change }, offer));
}

/**
 * @param {World} world
 * @param {Params} params
 */
export async function askView(world, { q, npc, listener }) {
  const asked = npc === undefined ? {} : { npc, listener };
  const pane = new Pane(world.signal);
  pane.element.ariaLive = "polite";
  const form = textForm({ label: "A question", action: "Ask", value: q }, ask);
  const input = /** @type {HTMLInputElement} */ (form.firstElementChild);
  input.dataset.chosen = "";

  /** @param {string} question */
  function ask(question) {
    input.value = question;
    note({ q: question });
    return pane.show(() => answerCard(world, question, asked));
  }

  /** @type {Entity | undefined} */
  const somebody = npc === undefined ? (await world.call("npcs", { limit: 1 })).npcs[0] : undefined;
  const examples = npc !== undefined ? TO_YOU
    : somebody ? [`What did ${somebody.id} do today?`, `Sum up ${somebody.id}'s week`] : [];
  if (q) await ask(q);
  return el("div", "stack narrow",
    npc === undefined
      ? heading("Ask about anybody", "or pick an NPC to put the question to")
      : heading(`Ask ${world.name(npc)}`),
    viewNote(world, asked),
    form,
    el("p", "examples", examples.map((question) => el("button", { onclick: () => ask(question) }, question))),
    pane.element);
}
