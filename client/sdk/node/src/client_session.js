// Delivers each write exactly once.
//
// Every pass over the outbox starts with a `hello`. Writes stay in the outbox until a `sync` of the
// same pass covers them, and the daemon skips by `seq` those that an earlier pass got through.
// Between two passes that a write was turned away from, other messages may overtake it.
import { randomUUID } from "node:crypto";
import { performance } from "node:perf_hooks";
import { HearsayError, errorFrom, lostError, staleError } from "./errors.js";
import { CHUNK_BYTES, Link, parseAddress } from "./link.js";
import { Outbox } from "./outbox.js";
import { Overtaking, getsThrough, isPassing } from "./overtaking.js";
import { pack } from "./packing.js";
import { Subscriptions } from "./subscriptions.js";

/** @import { Buffer } from "node:buffer" */
/** @import { Events, Options, Result } from "../types/index.js" */
/** @import { Entry } from "./outbox.js" */
/** @typedef {Required<Omit<Options, "token">> & Options} Settings */
/** @typedef {<E extends keyof Events>(event: E, ...values: Events[E]) => void} Notify */

const FIRST_BACKOFF_MS = 25;
const LONGEST_BACKOFF_MS = 1000;
const SYNC_MS = 100;
const [REQUEST, RESPONSE, NOTIFICATION] = [0, 1, 2];

export class ClientSession {
  /** @type {"backing off" | "greeting" | "streaming" | "stale"} */
  phase = "backing off"; // with no link, or on one whose write was turned away
  ready = false;
  /** @type {HearsayError | undefined} the latest, until it is ready again */
  trouble;
  /** @type {number | undefined} */
  timeline;

  #settings;
  #target;
  #notify;
  #onProgress;
  #subscriptions;
  /** @type {Link | undefined} */
  #link;
  #name = newName();
  #lastId = 0;
  /** @type {{ id: number, covers: number } | undefined} its own `hello` or `sync` */
  #ownCall;
  #ownCallAt = 0;
  #resumeAt = 0;
  #backoffMs = 0;
  #syncFailed = false;
  #retriedSeq = 0; // must get through before the client is ready
  /** @type {{ entry: Entry, from?: number } | undefined} the game's latest load or drop */
  #load;
  /** @type {unknown} for what is on the daemon's disk */
  #receipt;
  /** @type {Overtaking | undefined} until the next pass streams */
  #overtaking;
  /** @type {Map<number, Entry>} writes that overtook, by the id of their `sync` */
  #awaitingSync = new Map();

  /**
   * @param {Settings} settings
   * @param {Notify} notify must not call back at once
   * @param {() => void} onProgress when `run` may have more to do
   */
  constructor(settings, notify, onProgress) {
    this.#settings = settings;
    this.#target = parseAddress(settings.address);
    this.#notify = notify;
    this.#onProgress = onProgress;
    this.#subscriptions = new Subscriptions(settings.world);
    this.outbox = new Outbox(settings.queueBytes);
  }

  /**
   * False if there is no room.
   * @param {Entry} entry
   */
  add(entry) {
    const overtakes = this.trouble !== undefined && getsThrough(entry.role, this.trouble);
    if (!this.outbox.add(entry, overtakes)) return false;
    this.#overtaking?.add(entry);
    return true;
  }

  joinTimeline() {
    // The daemon may be holding back the old name's writes, for one that has been thrown away.
    this.#name = newName();
    this.timeline = this.#load = this.#receipt = undefined;
    this.#retriedSeq = 0;
    this.phase = "backing off";
  }

  /**
   * Hangs up, and throws the queue away.
   * @param {HearsayError} error for the requests in it
   */
  abandon(error) {
    for (const entry of this.outbox.entriesBefore()) {
      if (entry.request) this.#refuse(entry, error);
      this.outbox.remove(entry);
    }
    this.#rewind();
    this.#hangUp();
    this.ready = false;
    this.trouble = this.#ownCall = undefined;
  }

  // ---- Sending ----

  /**
   * Sends what is due, as far as the socket takes it.
   * @param {boolean} gameIsWaiting
   */
  run(gameIsWaiting) {
    if (this.phase === "backing off" && performance.now() >= this.#resumeAt) this.#greet();
    const link = this.#link;
    link?.flush();
    while (link && !link.busy) {
      if (this.phase === "streaming") this.#fill(link, gameIsWaiting);
      else if (this.phase === "backing off") this.#fillOvertaking(link);
      if (!link.busy) break;
      link.flush();
    }
  }

  /** @param {number} readUpTo a time before which all that came has been read */
  checkSilence(readUpTo) {
    const link = this.#link;
    const expecting = link && (this.#ownCall || link.busy);
    if (expecting && readUpTo - link.aliveAt > this.#settings.timeoutMs) {
      this.#lose("it did not answer in time");
    }
  }

  /**
   * @param {number} id 0 for a notification
   * @param {string} method
   * @param {Buffer} params
   */
  #write(id, method, params) {
    const head = pack(id ? [REQUEST, id, method, null] : [NOTIFICATION, method, null]);
    this.#link?.add(head.subarray(0, -1)); // the parameters take the place of the nil
    this.#link?.add(params);
  }

  /**
   * @param {Link} link
   * @param {string} method
   * @param {object} [args]
   */
  #startOwnCall(link, method, args) {
    this.#ownCall = { id: ++this.#lastId, covers: this.outbox.sentSeq };
    this.#ownCallAt = link.aliveAt = performance.now();
    this.#write(this.#ownCall.id, method, pack([{ ...args, receipt: this.#receipt }]));
  }

  // On a link that is still open, the answer also marks the end of the last pass. It names no
  // timeline, as a refusal would not say who began the new one, or what is lost.
  #greet() {
    this.#link ??= new Link(this.#target, {
      take: (message) => this.#take(message),
      proceed: this.#onProgress,
      lose: (cause) => this.#lose(cause),
    });
    const { world, token } = this.#settings;
    this.#startOwnCall(this.#link, "hello", { client: this.#name, world, token, heartbeat: true });
    this.phase = "greeting";
  }

  /**
   * @param {Entry} entry
   * @param {boolean} isRequest
   * @param {Buffer} params
   */
  #sendEntry(entry, isRequest, params) {
    if (entry.opensTimeline && entry !== this.#load?.entry) {
      this.#load = { entry, from: this.timeline };
    }
    const id = isRequest ? ++this.#lastId : 0;
    if (id) this.outbox.awaited.set(id, entry);
    this.#write(id, entry.method, params);
  }

  /** @param {Link} link */
  #fillOvertaking(link) {
    for (let entry; link.unsentBytes < CHUNK_BYTES && (entry = this.#overtaking?.takeNext()); ) {
      const params = entry.seq ? pack([{ ...entry.args, overtake: true }]) : entry.params;
      this.#sendEntry(entry, true, params);
    }
  }

  /**
   * @param {Link} link
   * @param {boolean} gameIsWaiting
   */
  #fill(link, gameIsWaiting) {
    const { outbox } = this;
    for (let entry; link.unsentBytes < CHUNK_BYTES && (entry = outbox.takeNext()); ) {
      this.#sendEntry(entry, entry.wantsAnswer, entry.params);
    }
    const unconfirmed = outbox.sentSeq > outbox.durableSeq;
    const pressing = gameIsWaiting || outbox.heldUp || outbox.bytes > outbox.maxBytes / 4;
    // With nothing to confirm, a `sync` still shows whether the daemon is alive.
    let interval = unconfirmed || !this.ready ? SYNC_MS : this.#settings.timeoutMs / 3;
    if (unconfirmed && pressing && !this.#syncFailed) interval = 0;
    if (!this.#ownCall && performance.now() - this.#ownCallAt >= interval) {
      this.#startOwnCall(link, "sync");
    }
  }

  #renewSubscriptions() {
    for (const topic of this.#subscriptions.topics) this.#write(0, "subscribe", pack([topic]));
  }

  // ---- Trouble ----

  /** @param {HearsayError} trouble */
  #report(trouble) {
    if (this.trouble?.code !== trouble.code) this.#notify("interrupted", trouble);
    this.trouble = trouble;
    this.ready = false;
  }

  #rewind() {
    this.outbox.rewind();
    this.#overtaking = undefined;
    this.#awaitingSync.clear();
  }

  #hangUp() {
    this.#link?.close();
    this.#link = undefined;
  }

  /** @param {HearsayError} trouble */
  #backOff(trouble) {
    this.#report(trouble);
    this.#rewind();
    this.#ownCall = undefined;
    this.phase = "backing off";
    this.#backoffMs = Math.min(2 * this.#backoffMs || FIRST_BACKOFF_MS, LONGEST_BACKOFF_MS);
    this.#resumeAt = performance.now() + this.#backoffMs;
  }

  /** @param {HearsayError} trouble */
  #startOver(trouble) {
    this.#hangUp();
    this.#backOff(trouble);
  }

  /** @param {string} cause */
  #lose(cause) {
    const words = this.#link?.connected ? "lost the connection to" : "cannot connect to";
    this.#startOver(new HearsayError("connection", `${words} ${this.#settings.address}: ${cause}`));
  }

  // What is queued happened in a future that the world has abandoned.
  #goStale() {
    this.#notify("stale", staleError());
    this.abandon(staleError());
    this.phase = "stale";
    this.#onProgress(); // so that a waiting `sync` fails before the game can join the timeline
  }

  /**
   * @param {Entry} entry
   * @param {HearsayError} cause
   */
  #refuse(entry, cause) {
    const details = { ...cause, method: entry.method, seq: entry.seq || undefined };
    const error = new HearsayError(cause.code, cause.message, details);
    if (entry.request) entry.request.reject(error);
    else this.#notify("refused", error);
    entry.request = undefined;
    entry.refused = true;
    if (entry.seq === this.#retriedSeq) this.#retriedSeq = 0;
  }

  /**
   * Others overtake it only once it was refused alone, with nothing else on the wire.
   * @param {Entry} entry
   * @param {HearsayError} error
   */
  #hold(entry, error) {
    this.#backOff(error);
    if (entry.alone) this.#overtaking = new Overtaking(this.outbox, error);
    entry.alone = true; // or each retry would have the whole queue refused
    this.#retriedSeq = entry.seq;
  }

  /** @param {Entry} entry */
  #remove(entry) {
    if (entry.seq === this.#retriedSeq) this.#retriedSeq = 0;
    this.outbox.remove(entry);
  }

  /**
   * The writes that the game's own `drop` overtook were for the world that it deleted.
   * @param {Entry} drop
   */
  #discardOvertaken(drop) {
    const words = "the game dropped the world while this write was waiting";
    for (const entry of this.outbox.entriesBefore(drop)) {
      if (!entry.seq || entry.role === "drop") continue;
      if (entry.request) this.#refuse(entry, new HearsayError("stale_timeline", words));
      this.#remove(entry);
    }
  }

  // ---- Messages from the daemon ----

  /** @param {any[]} message */
  #take([kind, ...parts]) {
    if (kind === RESPONSE) this.#takeResponse(parts[0], parts[1] && errorFrom(parts[1]), parts[2]);
    else if (parts[0] === "error") this.#takeError(errorFrom(parts[1][0]));
    else if (parts[0] === "learned") this.#notify("learned", parts[1][0]);
    this.outbox.trim();
  }

  /**
   * @param {number} id
   * @param {HearsayError | null} error
   * @param {Result} result
   */
  #takeResponse(id, error, result) {
    const entry = this.outbox.awaited.get(id);
    const synced = this.#awaitingSync.get(id);
    this.outbox.awaited.delete(id);
    this.#awaitingSync.delete(id);
    if (entry) {
      const overtook = this.#overtaking !== undefined;
      if (error) this.#takeRefusal(entry, error);
      else this.#takeResult(entry, result);
      if (overtook) this.#settleOvertaker(entry, !error);
    } else if (id === this.#ownCall?.id) {
      this.#endOwnCall(this.#ownCall.covers, error, result);
    } else if (synced && !error) {
      this.#remove(synced);
    }
  }

  /**
   * A write that has overtaken is kept until a `sync` of its own is answered. Failing that it is
   * sent again. The game's own `drop` is left to the next pass.
   * @param {Entry} entry
   * @param {boolean} applied
   */
  #settleOvertaker(entry, applied) {
    if (entry.refused || !entry.seq) {
      this.#remove(entry);
    } else if (applied && !entry.opensTimeline) {
      this.#awaitingSync.set(++this.#lastId, entry);
      this.#write(this.#lastId, "sync", pack([]));
    }
  }

  /**
   * @param {Entry} entry
   * @param {Result} result
   */
  #takeResult(entry, result) {
    if (entry.opensTimeline && result.timeline === undefined) {
      const words = "the daemon refused this, and its reason was lost";
      return this.#refuse(entry, new HearsayError("connection", words));
    }
    if (entry.opensTimeline) {
      this.timeline = result.timeline;
      this.#discardOvertaken(entry);
    }
    this.#subscriptions.note(entry);
    entry.request?.resolve(result);
    entry.request = undefined;
    entry.wantsAnswer = false;
  }

  /**
   * @param {Entry} entry
   * @param {HearsayError} error
   */
  #takeRefusal(entry, error) {
    const elsewhere = entry.method === "drop" && !entry.opensTimeline;
    const isRetried = isPassing(error) && (entry.seq || entry.method === "sync");
    if (error.code === "stale_timeline" && !elsewhere) this.#goStale();
    else if (!isRetried) this.#refuse(entry, error);
    else if (!this.#overtaking) this.#hold(entry, error); // or else it was not its turn
  }

  /** @param {HearsayError} error about a notification or, with no method, the connection */
  #takeError(error) {
    if (error.method === undefined) {
      const culprit = error.code === "too_large" && this.outbox.largest();
      if (culprit) this.#refuse(culprit, error);
      this.#startOver(error);
    } else if (error.seq === undefined) {
      this.#notify("refused", error);
      if (error.code === "overloaded" && error.method === "subscribe") this.#renewSubscriptions();
    } else if (this.phase === "streaming") {
      const entry = this.outbox.writes.get(error.seq);
      if (entry) this.#takeRefusal(entry, error);
    }
  }

  /**
   * @param {number} covers the last `seq` that was sent before it
   * @param {HearsayError | null} error
   * @param {Result} result
   */
  #endOwnCall(covers, error, result) {
    const greeting = this.phase === "greeting";
    this.#ownCall = undefined;
    this.#syncFailed = Boolean(error) && !greeting;
    if (error) return greeting ? this.#startOver(error) : this.#takeFailedSync(error);
    this.#receipt = result.receipt;
    if (typeof result.lost_after === "number") this.#notify("lost", lostError(result.lost_after));
    if (greeting) this.#takeHelloResult(result);
    else this.#takeConfirmation(covers);
  }

  /**
   * The writes stay applied, and the daemon keeps trying its disk.
   * @param {HearsayError} error
   */
  #takeFailedSync(error) {
    if (!isPassing(error) || !this.outbox.heldUp) return this.#report(error);
    this.#backOff(error);
    this.#overtaking = new Overtaking(this.outbox, error);
  }

  /** @param {number} covers */
  #takeConfirmation(covers) {
    this.outbox.durableSeq = covers;
    if (this.ready || covers < this.#retriedSeq) return;
    [this.ready, this.trouble, this.#backoffMs] = [true, undefined, 0];
    this.#notify("ready");
  }

  /**
   * The game's own load may or may not have happened. It is sent again, for its answer.
   * @param {Result} result
   */
  #takeHelloResult(result) {
    const load = this.#load;
    const inDoubt = load && !load.entry.refused && load.entry.seq > this.outbox.durableSeq;
    const expected = inDoubt ? load.from : this.timeline;
    const own = inDoubt && result.timeline_seq === load.entry.seq;
    if (expected !== undefined && expected !== result.timeline && !own) return this.#goStale();
    if (inDoubt) load.entry.wantsAnswer = true;
    if (own) this.#discardOvertaken(load.entry);
    this.#rewind();
    this.timeline = result.timeline;
    this.phase = "streaming";
    this.#ownCallAt = -Infinity; // a `sync` is due at once
    this.#renewSubscriptions();
  }
}

function newName() {
  return `node-${randomUUID()}`;
}
