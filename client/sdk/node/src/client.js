// The client as a game sees it. types/index.d.ts documents each member.
import { EventEmitter } from "node:events";
import { performance } from "node:perf_hooks";
import { clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from "node:timers";
import { ClientSession } from "./client_session.js";
import { HearsayError, staleError } from "./errors.js";
import { CHUNK_BYTES } from "./link.js";
import { QUERIES, WRITES } from "./methods.js";
import { Entry } from "./outbox.js";
import { roleOf } from "./overtaking.js";
import { spell } from "./subscriptions.js";

/** @import * as api from "../types/index.js" */
/** @import { Request } from "./outbox.js" */

// Importing node:process would open the game's standard input, and make it non-blocking.
const { process } = globalThis;

const ROUTING = ["seq", "client", "timeline", "overtake", "world"];
// The daemon does not say which message was too large for it, so the likely ones go alone.
const ALONE_BYTES = 1 << 20;
const TICK_MS = 25;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * @extends {EventEmitter<api.Events>}
 * @implements {api.Client}
 */
export class Client extends EventEmitter {
  #session;
  #world;
  #timeoutMs;
  #ticker;
  #lastSeq = 0;
  #bytesSinceRun = 0;
  #runIsDue = false;
  /** @type {Set<{ position: number, settle: (error?: Error) => void }>} in order */
  #syncs = new Set();
  /** @type {Promise<void> | undefined} */
  #closing;
  #closed = false;

  /** @param {api.Options} [options] */
  constructor(options = {}) {
    super();
    const settings = readOptions(options);
    this.#world = spell(settings.world);
    this.#timeoutMs = settings.timeoutMs;
    this.#session = new ClientSession(
      settings,
      // Later, so that a listener that throws or calls the client finds it in order.
      (event, ...values) => process.nextTick(() => this.#announce(event, values)),
      () => this.#run(),
    );
    this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#runSoon();
  }

  get ready() {
    return this.#session.ready;
  }

  get stale() {
    return this.#session.phase === "stale";
  }

  get timeline() {
    return this.#session.timeline;
  }

  get queued() {
    return this.#session.outbox.count;
  }

  /**
   * @param {string} method
   * @param {object} [args]
   */
  send(method, args) {
    return this.#post(method, args).seq;
  }

  /**
   * @param {string} method
   * @param {object} [args]
   * @returns {Promise<api.Result>}
   */
  request(method, args) {
    return traced(new Promise((resolve, reject) => this.#post(method, args, { resolve, reject })));
  }

  /**
   * @param {string} method
   * @param {object} [args]
   * @returns {Promise<api.Result>}
   */
  call(method, args) {
    const outcome = this.#withinTimeout((resolve, reject) => {
      const entry = this.#post(method, args, { resolve, reject });
      return () => (entry.request = undefined); // so that a late refusal becomes an event
    });
    return traced(outcome);
  }

  /** @param {object} topic */
  async subscribe(topic) {
    await this.request("subscribe", topic);
  }

  /** @param {object} [topic] */
  async unsubscribe(topic) {
    await this.request("unsubscribe", topic);
  }

  async sync() {
    if (this.#closed) throw new Error("the client is closed");
    await this.#withinTimeout((resolve, reject) => {
      const settle = (/** @type {Error=} */ error) => (error ? reject(error) : resolve({}));
      const sync = { position: this.#session.outbox.added, settle };
      this.#syncs.add(sync);
      this.#run();
      return () => this.#syncs.delete(sync);
    });
  }

  joinTimeline() {
    if (!this.stale) return;
    this.#session.joinTimeline();
    this.#runSoon();
  }

  close() {
    return (this.#closing ??= this.#drainAndClose());
  }

  async #drainAndClose() {
    try {
      if (this.queued > 0) await this.sync();
    } finally {
      const error = new HearsayError("connection", "the client was closed first");
      this.#closed = true;
      clearInterval(this.#ticker);
      this.#session.abandon(error);
      this.#syncs.forEach((sync) => sync.settle(error));
    }
  }

  /**
   * Nobody would otherwise learn that writes were thrown away.
   * @param {keyof api.Events} event
   * @param {any} values
   */
  #announce(event, values) {
    const heard = this.emit(event, ...values);
    if (!heard && ["refused", "stale", "lost"].includes(event)) process.emitWarning(values[0]);
  }

  // Timers fire before sockets are read, so after a long frame an answer may be waiting unread.
  #tick() {
    const now = performance.now();
    setImmediate(() => {
      this.#session.checkSilence(now);
      this.#run();
    });
  }

  #runSoon() {
    if (this.#runIsDue) return;
    this.#runIsDue = true;
    setImmediate(() => {
      this.#runIsDue = false;
      this.#run();
    });
  }

  #run() {
    if (this.#closed) return;
    this.#bytesSinceRun = 0;
    this.#session.run(this.#syncs.size > 0);
    const oldest = this.#session.outbox.first?.position ?? Infinity;
    for (const sync of this.#syncs) {
      if (sync.position >= oldest) break;
      this.#syncs.delete(sync);
      sync.settle(this.stale ? staleError() : undefined);
    }
  }

  /**
   * @param {(resolve: Request["resolve"], reject: Request["reject"]) => () => void} start
   * gives the function that stops waiting
   * @returns {Promise<api.Result>}
   */
  #withinTimeout(start) {
    /** @type {NodeJS.Timeout | undefined} */
    let timer;
    return new Promise((resolve, reject) => {
      const stopWaiting = start(resolve, reject);
      const giveUp = () => {
        const { trouble } = this.#session;
        const words = `the daemon was not done within ${this.#timeoutMs} ms`;
        stopWaiting();
        reject(new HearsayError("timeout", trouble ? `${words}: ${trouble.message}` : words));
      };
      timer = setTimeout(() => setImmediate(giveUp), Math.min(this.#timeoutMs, LONGEST_TIMER_MS));
    }).finally(() => clearTimeout(timer));
  }

  /**
   * @param {string} method
   * @param {object | undefined} args
   * @param {Request} [request]
   */
  #post(method, args, request) {
    if (this.#closing) throw new Error("the client is closed");
    if (this.stale) throw staleError();
    const entry = this.#wrap(method, args ?? {}, request);
    if (!this.#session.add(entry)) {
      throw new HearsayError("overflow", "the queue is full of what the daemon has not taken");
    }
    this.#lastSeq = entry.seq || this.#lastSeq;
    // A busy frame sends as it goes, because one socket's buffer may not hold all of it.
    this.#bytesSinceRun += entry.params.length;
    if (this.#bytesSinceRun >= CHUNK_BYTES) this.#run();
    else this.#runSoon();
    return entry;
  }

  /**
   * @param {string} method
   * @param {api.Result} args
   * @param {Request} [request]
   */
  #wrap(method, args, request) {
    checkCall(method, args);
    // A method that is newer than this client is taken for a write if it is streamed.
    const isWrite = WRITES.has(method) || !(request || QUERIES.has(method));
    if (isWrite) checkRouting(method, args);
    const seq = isWrite ? this.#lastSeq + 1 : 0;
    const entry = new Entry(method, seq ? { ...args, seq } : args, seq, roleOf(method, isWrite));
    entry.request = request;
    entry.opensTimeline =
      method === "load" || (method === "drop" && spell(args.world) === this.#world);
    entry.wantsAnswer = Boolean(request) || !WRITES.has(method) || entry.opensTimeline;
    entry.alone = entry.opensTimeline || entry.params.length > ALONE_BYTES;
    return entry;
  }
}

/**
 * Gives a refusal the stack of whoever awaits it, in place of the socket's.
 * @param {Promise<api.Result>} outcome
 */
async function traced(outcome) {
  try {
    return await outcome;
  } catch (error) {
    if (error instanceof HearsayError) Error.captureStackTrace(error);
    throw error;
  }
}

/** @param {unknown} value */
function isRecord(value) {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value);
}

/** @param {api.Options} options */
function readOptions(options) {
  if (!isRecord(options)) throw new TypeError("the options must be an object, such as {address}");
  const {
    address = "127.0.0.1:7433",
    world = "default",
    token,
    timeoutMs = 10_000,
    queueBytes = 16 << 20,
    ...others
  } = options;
  const settings = { address, world, token, timeoutMs, queueBytes };
  for (const name of Object.keys(others)) {
    const known = Object.keys(settings).join(", ");
    throw new TypeError(`there is no option \`${name}\`; the options are ${known}`);
  }
  for (const [name, value] of Object.entries({ timeoutMs, queueBytes })) {
    if (typeof value !== "number" || !(value > 0)) {
      throw new TypeError(`\`${name}\` must be a number above 0`);
    }
  }
  return settings;
}

/**
 * The daemon would hang up on such a message each time that it was sent again.
 * @param {unknown} method
 * @param {unknown} args
 */
function checkCall(method, args) {
  if (typeof method !== "string") throw new TypeError("the method's name must be a string");
  if (method === "hello") throw new TypeError("the client says `hello` by itself");
  if (!isRecord(args)) throw new TypeError("the arguments must be one object");
}

/**
 * @param {string} method
 * @param {api.Result} args
 */
function checkRouting(method, args) {
  for (const name of ROUTING) {
    if (args[name] !== undefined && !(method === "drop" && name === "world")) {
      throw new TypeError(`the client sets a write's \`${name}\`, so leave it out`);
    }
  }
}
