// Calls to the daemon's public methods, and the token that they may need.
import { byId, dialogById } from "./dom.js";
import { keepSetting, readSetting } from "./storage.js";

export class Refusal extends Error {
  /** @param {{code: string, message: string, text?: string}} error */
  constructor({ code, message, text }) {
    super(message);
    this.code = code;
    this.text = text;
  }
}

let token = readSetting("sessionStorage", "token");

/** @type {Promise<void> | undefined} One prompt serves every call that is waiting. */
let prompt;

/** @returns {Promise<void>} */
function askForToken() {
  const dialog = dialogById("token-dialog");
  const input = /** @type {HTMLInputElement} */ (byId("token"));
  byId("token-problem").textContent = token ? "The daemon does not know that token." : "";
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onsubmit = (event) => {
      event.preventDefault();
      token = input.value.trim();
      input.value = "";
      keepSetting("sessionStorage", "token", token);
      dialog.close();
      resolve();
    };
    dialog.oncancel = () =>
      reject(new Refusal({ code: "unauthorized", message: "It shows nothing without one." }));
  });
}

/**
 * @param {string} method
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 */
async function post(method, body, signal) {
  // A header is bytes, and a token may be any text.
  const bearer = String.fromCharCode(...new TextEncoder().encode(token));
  try {
    const reply = await fetch(`v1/${method}`, {
      method: "POST",
      headers: token ? { Authorization: `Bearer ${bearer}` } : {},
      body: JSON.stringify(body),
      signal,
    });
    return { status: reply.status, answer: await reply.json() };
  } catch {
    signal?.throwIfAborted();
    throw new Refusal({ code: "unreachable", message: "Check that hearsayd is still running." });
  }
}

/**
 * A call that the user has not asked for, and so must not ask for a token.
 * @param {string} method
 * @param {Args} args
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function callQuietly(method, args, signal) {
  const { status, answer } = await post(method, args, signal);
  if (status !== 200) throw new Refusal(answer.error);
  return answer;
}

/**
 * @param {string} method
 * @param {Args | [string, Args][]} args
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(method, args, signal) {
  for (;;) {
    const sent = token;
    const { status, answer } = await post(method, args, signal);
    if (status === 200) return answer;
    if (status !== 401) throw new Refusal(answer.error);
    if (sent === token) await (prompt ??= askForToken().finally(() => (prompt = undefined)));
  }
}
