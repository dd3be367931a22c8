// The game's messages, in order, each kept until it is answered and on the daemon's disk.
import { pack, unpack } from "./packing.js";

/** @import { Result } from "../types/index.js" */
/** @import { Role } from "./overtaking.js" */
/** @typedef {{ resolve: (result: Result) => void, reject: (error: Error) => void }} Request */

const ENTRY_OVERHEAD_BYTES = 200;
// Or a full queue would keep out the very calls that empty it.
const OVERTAKING_BYTES = 256 << 10;

export class Entry {
  /** @type {Entry | undefined} */
  previous;
  /** @type {Entry | undefined} */
  next;
  /** @type {Request | undefined} while the game awaits its outcome */
  request;
  position = 0; // among all that the outbox has taken
  wantsAnswer = false;
  alone = false; // goes once all before it are through, and holds up all after it
  opensTimeline = false; // a `load`, or a `drop` of the client's world
  refused = false;

  /**
   * @param {string} method
   * @param {object} args
   * @param {number} seq 0 for a query
   * @param {Role} role
   */
  constructor(method, args, seq, role) {
    this.method = method;
    this.params = pack([args]);
    this.seq = seq;
    this.role = role;
  }

  /** @returns {Result} as they were sent, whatever the game has done to its object since */
  get args() {
    return unpack(this.params)[0];
  }

  get cost() {
    return this.params.length + ENTRY_OVERHEAD_BYTES;
  }
}

export class Outbox {
  /** @type {Entry | undefined} */
  first;
  /** @type {Entry | undefined} the next to go */
  unsent;
  /** @type {Map<number, Entry>} by id, which is new at each sending */
  awaited = new Map();
  /** @type {Map<number, Entry>} by seq */
  writes = new Map();
  /** @type {Set<Entry>} all but those that keep their turn, in order */
  withRoles = new Set();
  count = 0;
  added = 0;
  bytes = 0;
  sentSeq = 0;
  durableSeq = 0;
  /** @type {Entry | undefined} */
  #last;
  /** @type {Entry | undefined} the one that may be over maxBytes */
  #oversized;

  /** @param {number} maxBytes */
  constructor(maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** @param {Entry} [end] */
  entriesBefore(end) {
    const entries = [];
    for (let each = this.first; each && each !== end; each = each.next) entries.push(each);
    return entries;
  }

  /**
   * False if there is no room.
   * @param {Entry} entry
   * @param {boolean} overtakes
   */
  add(entry, overtakes) {
    const room = this.maxBytes + (overtakes ? OVERTAKING_BYTES : 0) - this.bytes;
    if (entry.cost > this.maxBytes && !this.#oversized) this.#oversized = entry;
    else if (entry.cost <= room) this.bytes += entry.cost;
    else return false;
    entry.position = ++this.added;
    entry.previous = this.#last;
    if (this.#last) this.#last.next = entry;
    this.#last = entry;
    this.first ??= entry;
    this.unsent ??= entry;
    this.count++;
    if (entry.seq) this.writes.set(entry.seq, entry);
    if (entry.role !== "in turn") this.withRoles.add(entry);
    return true;
  }

  /** Whether the next entry has to wait until others are through. */
  get heldUp() {
    const { first, unsent } = this;
    return Boolean(unsent && unsent !== first && (unsent.alone || first?.alone));
  }

  /** Counts the next entry as sent, unless there is none or it has to wait. */
  takeNext() {
    while (this.unsent && this.#isThrough(this.unsent)) this.remove(this.unsent);
    const entry = this.unsent;
    if (!entry || this.heldUp) return undefined;
    this.unsent = entry.next;
    this.sentSeq = entry.seq || this.sentSeq;
    return entry;
  }

  rewind() {
    this.unsent = this.first;
    this.awaited.clear();
    this.sentSeq = this.durableSeq;
  }

  trim() {
    while (this.first && this.#isThrough(this.first)) this.remove(this.first);
  }

  /** @param {Entry} entry which may have been removed already */
  remove(entry) {
    const { previous, next } = entry;
    if (!previous && entry !== this.first) return;
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    if (entry === this.unsent) this.unsent = next;
    entry.previous = entry.next = undefined;
    this.count--;
    this.writes.delete(entry.seq);
    this.withRoles.delete(entry);
    if (entry === this.#oversized) this.#oversized = undefined;
    else this.bytes -= entry.cost;
  }

  /** The sent entry that is surest to be over the daemon's limit. `import` has its own. */
  largest() {
    const size = (/** @type {Entry} */ each) => (each.method === "import" ? 0 : each.params.length);
    // Those that overtake do not count as sent.
    return [...this.entriesBefore(this.unsent), ...this.awaited.values()]
      .filter((each) => !this.#isThrough(each))
      .sort((a, b) => size(a) - size(b))
      .at(-1);
  }

  /** @param {Entry} entry */
  #isThrough(entry) {
    return entry.refused || (!entry.wantsAnswer && entry.seq <= this.durableSeq);
  }
}
