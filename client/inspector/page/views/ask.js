// A conversation in English. The address has its questions, a line each, and they are asked afresh.
import { takeTurn } from "../ask/answers.js";
import { examplesFor } from "../ask/examples.js";
import { el } from "../dom.js";
import { foldout } from "../folds.js";
import { amended, step } from "../links.js";
import { Pane } from "../pane.js";
import { heading, textForm } from "../parts.js";
import { Picker, searchNpcs } from "../picker.js";

/** @typedef {import("../world.js").World} World */

const MOST_TURNS = 30;

/**
 * Says what an answer may draw on, and offers other listeners.
 * @param {World} world
 * @param {Params} asked
 */
function listenerNote(world, { npc, listener }) {
  if (npc === undefined) {
    return el("p", "view soft", "The designer's view: an answer may read any mind, and the truth.");
  }
  const name = world.name(npc);
  const hearer = listener === undefined ? "a stranger" : world.name(listener);
  const words = listener === npc ? `${name} answers from their own mind, and keeps nothing back.`
    : `${name} answers as they would ${hearer}, and may keep secrets and misdeeds back.`;
  const choose = () => {
    const picker = new Picker("Who is asking?", searchNpcs(world.call), (id) => amended({ listener: id }));
    picker.mark(listener);
    picker.load();
    addEventListener("noted", () => picker.mark(listener), { signal: world.signal });
    return picker.element;
  };
  /** @type {(label: string, other: string | undefined) => Child} */
  const offer = (label, other) => other !== listener &&
    el("button", { class: "plain", onclick: () => location.assign(amended({ listener: other })) }, label);
  return el("div", "view",
    el("p", "soft", words),
    el("p", "links", offer("Ask as a stranger", undefined), offer("Hear everything", npc)),
    foldout("listener", "Ask as somebody else", choose));
}

/**
 * @param {World} world
 * @param {Params} params
 */
export async function askView(world, { q, npc, listener }) {
  const asked = npc === undefined ? {} : { npc, listener };
  const talk = el("div", { class: "stack talk", "aria-live": "polite" });
  /** @type {string[]} */
  const questions = [];
  /** @type {string | undefined} */
  let thread;
  let lastTurn = Promise.resolve();

  /**
   * Each waits for the one before, whose thread it needs.
   * @param {string} question
   */
  function put(question) {
    const pane = new Pane(world.signal);
    const before = lastTurn;
    questions.push(question);
    talk.append(pane.element);
    lastTurn = pane.show(async () => {
      await before;
      const turn = await takeTurn(world, question, { ...asked, thread });
      thread = turn.thread;
      return turn.element;
    });
  }

  /** @param {string} question */
  async function ask(question) {
    if (!question.trim()) return;
    put(question.trim());
    step({ q: questions.slice(-MOST_TURNS).join("\n") });
    input.value = "";
    await lastTurn;
    form.scrollIntoView({ block: "nearest" });
  }

  const form = textForm({ label: "A question or a follow-up", action: "Ask" }, ask);
  const input = /** @type {HTMLInputElement} */ (form.firstElementChild);
  input.dataset.chosen = "0";
  const afresh = el("button", { class: "plain", onclick: () => location.assign(amended({ q: undefined })) }, "Start again");
  q?.split("\n").filter(Boolean).slice(-MOST_TURNS).forEach(put);
  const [examples] = await Promise.all([examplesFor(world, npc), world.meet([listener]), lastTurn]);
  return el("div", "stack narrow",
    npc === undefined
      ? heading("Ask about anybody", "or pick an NPC to put the question to")
      : heading(`Ask ${world.name(npc)}`, world.entity(npc).dead && "who is dead"),
    listenerNote(world, asked),
    talk,
    form,
    el("p", "examples", examples.map((question) => el("button", { onclick: () => ask(question) }, question)), afresh));
}
