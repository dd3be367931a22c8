// One socket to the daemon: whole messages out and in.
import { Buffer } from "node:buffer";
import { connect } from "node:net";
import { performance } from "node:perf_hooks";
import { Frames } from "./frames.js";
import { unpack } from "./packing.js";

/** @import { NetConnectOpts } from "node:net" */

/**
 * @typedef {object} Listener
 * @property {(message: any[]) => void} take
 * @property {() => void} proceed after some bytes have come in or gone out
 * @property {(cause: string) => void} lose
 */

export const CHUNK_BYTES = 64 << 10;

/**
 * @param {string} text
 * @returns {NetConnectOpts}
 */
export function parseAddress(text) {
  const [, path] = /^unix:(.+)$/s.exec(text) ?? [];
  if (path) return { path };
  const [, host, port] = /^\[?(.+?)\]?:(\d+)$/.exec(text) ?? [];
  if (host && Number(port) <= 65535) {
    return { host, port: Number(port), noDelay: true, autoSelectFamily: true };
  }
  throw new TypeError(
    `${JSON.stringify(text)} is not an address; write HOST:PORT, such as 127.0.0.1:7433, ` +
      "or unix:PATH",
  );
}

export class Link {
  connected = false;
  aliveAt = performance.now(); // the daemon's last sign of life
  unsentBytes = 0;
  /** @type {Buffer[]} */
  #unsent = [];
  #frames = new Frames();
  #socket;
  #listener;

  /**
   * @param {NetConnectOpts} target
   * @param {Listener} listener which hears nothing once the link is closed
   */
  constructor(target, listener) {
    this.#listener = listener;
    this.#socket = connect(target)
      .on("connect", () => {
        this.connected = true;
        this.#proceed();
      })
      .on("data", (chunk) => this.#receive(chunk))
      .on("end", () => this.#listener.lose("it closed the connection"))
      .on("error", (/** @type {NodeJS.ErrnoException} */ error) =>
        this.#listener.lose(error.message || String(error.code)),
      );
  }

  /** Whether the socket has yet to take something that it was given. */
  get busy() {
    return this.unsentBytes > 0 || this.#socket.writableLength > 0;
  }

  /** @param {Buffer} bytes */
  add(bytes) {
    this.#unsent.push(bytes);
    this.unsentBytes += bytes.length;
  }

  /** Writes a chunk at a time, so that a long message shows the daemon's progress. */
  flush() {
    while (this.connected && this.unsentBytes > 0 && this.#socket.writableLength === 0) {
      const bytes = this.#unsent.length > 1 ? Buffer.concat(this.#unsent) : this.#unsent[0];
      const rest = bytes.subarray(CHUNK_BYTES);
      [this.#unsent, this.unsentBytes] = [rest.length ? [rest] : [], rest.length];
      // A socket's buffer takes a trickle from anybody, but only a live daemon clears a backlog.
      this.#socket.write(bytes.subarray(0, CHUNK_BYTES), () => waited && this.#proceed());
      const waited = this.#socket.writableLength > 0;
    }
  }

  close() {
    this.#socket.destroy();
    this.#listener = { take() {}, proceed() {}, lose() {} };
  }

  #proceed() {
    this.aliveAt = performance.now();
    this.#listener.proceed();
  }

  /** @param {Buffer} chunk */
  #receive(chunk) {
    let messages;
    try {
      messages = [...this.#frames.take(chunk)].map(unpack);
    } catch (error) {
      return this.#listener.lose(`what it sent cannot be read (${error})`);
    }
    for (const message of messages) {
      if (isMessage(message)) this.#listener.take(message);
      else this.#listener.lose("what it sent is not MessagePack-RPC");
    }
    this.#proceed();
  }
}

/**
 * A response with an error or a result, or a notification with one argument.
 * @param {any} message
 */
function isMessage(message) {
  if (!Array.isArray(message)) return false;
  const body = message[0] === 1 ? (message[2] ?? message[3]) : message[0] === 2 && message[2]?.[0];
  return typeof body === "object" && body !== null;
}
