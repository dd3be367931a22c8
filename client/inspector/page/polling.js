// Asks the daemon one thing over and over, and notices when it does not answer.
import { Refusal, callQuietly } from "./api.js";

const PAUSE_MS = 1000;
const PATIENCE_MS = 2000;

/**
 * It begins after a pause, rests while the page is hidden, and ends if the token is refused.
 * @param {string} method
 * @param {() => Args} args
 * @param {AbortSignal} signal
 * @param {{onAnswer: (answer: any) => void, onFailure: (refusal: Refusal) => void}} listeners
 */
export async function poll(method, args, signal, { onAnswer, onFailure }) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (signal.aborted) return;
    if (document.hidden) continue;
    const outcome = await callQuietly(method, args(), AbortSignal.timeout(PATIENCE_MS)).catch((error) =>
      error instanceof Refusal ? error : new Refusal({ code: "unreachable", message: "It may be paused or stuck." }));
    if (signal.aborted) return;
    (outcome instanceof Refusal ? onFailure : onAnswer)(outcome);
    if (outcome.code === "unauthorized") return;
  }
}
