/** @import * as api from "../types/index.js" */

/** @implements {api.HearsayError} */
export class HearsayError extends Error {
  name = "HearsayError";

  /**
   * @param {string} code
   * @param {string} message
   * @param {api.ErrorDetails} [details]
   */
  constructor(code, message, { field, text, method, seq } = {}) {
    super(message);
    this.code = code;
    this.field = field;
    this.text = text;
    this.method = method;
    this.seq = seq;
  }
}

/** @param {api.Result} fields as the daemon sent them */
export function errorFrom(fields) {
  return new HearsayError(fields.code, fields.message, fields);
}

export function staleError() {
  return new HearsayError(
    "stale_timeline",
    "somebody else has loaded, dropped or restored the world; once the game has gone back too, " +
      "call joinTimeline",
  );
}

/** @param {number} kept */
export function lostError(kept) {
  return new HearsayError(
    "lost",
    "the daemon's data has gone back, as when a backup is restored: whatever this client had " +
      `synced after its write ${kept} is gone`,
    { seq: kept },
  );
}
