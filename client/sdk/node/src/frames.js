// Finds where each message ends. The decoder's own streaming copies all that it has of a value at
// each chunk, which takes minutes for a large `export`.
import { Buffer } from "node:buffer";

const MAX_ANSWER_BYTES = 256 << 20;
const NOTHING = Buffer.alloc(0);

// For each tag from 0xc0 to 0xdf: the bytes of its length, and the bytes that it always has.
const LENGTH_BYTES = [
  0, 0, 0, 0, 1, 2, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 2, 4, 2, 4,
];
const FIXED_BYTES = [
  0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 2, 3, 5, 9, 17, 0, 0, 0, 0, 0, 0, 0,
];

export class Frames {
  /** @type {Buffer[]} */
  #parts = []; // of the message that has begun
  #size = 0;
  #valuesOwed = 1;
  #bytesOwed = 0; // of the last value whose header has been read
  /** @type {Buffer} */
  #splitHeader = NOTHING;

  /**
   * Gives each message that the chunk completes.
   * @param {Buffer} chunk
   */
  *take(chunk) {
    const bytes = this.#splitHeader.length ? Buffer.concat([this.#splitHeader, chunk]) : chunk;
    for (let start = 0; ; ) {
      const end = this.#scan(bytes, start);
      this.#parts.push(bytes.subarray(start, end));
      this.#size += end - start;
      if (this.#size + this.#bytesOwed > MAX_ANSWER_BYTES) throw new RangeError("it is too large");
      if (this.#valuesOwed || this.#bytesOwed) {
        this.#splitHeader = bytes.subarray(end);
        return;
      }
      yield Buffer.concat(this.#parts.splice(0));
      [start, this.#size, this.#valuesOwed] = [end, 0, 1];
    }
  }

  /**
   * Goes as far as the end of the message, or of the last whole header or payload byte.
   * @param {Buffer} bytes
   * @param {number} at
   */
  #scan(bytes, at) {
    for (;;) {
      const skipped = Math.min(this.#bytesOwed, bytes.length - at);
      this.#bytesOwed -= skipped;
      at += skipped;
      if (at === bytes.length || !this.#valuesOwed) return at;
      const tag = bytes[at];
      const width = LENGTH_BYTES[tag - 0xc0] ?? 0;
      if (at + width >= bytes.length) return at;
      this.#count(tag, width ? bytes.readUIntBE(at + 1, width) : 0);
      at += 1 + width;
    }
  }

  /**
   * @param {number} tag
   * @param {number} length
   */
  #count(tag, length) {
    this.#valuesOwed--;
    if (tag < 0x80 || tag >= 0xe0) return;
    if (tag < 0x90) this.#valuesOwed += 2 * (tag & 0x0f);
    else if (tag < 0xa0) this.#valuesOwed += tag & 0x0f;
    else if (tag < 0xc0) this.#bytesOwed = tag & 0x1f;
    else if (tag < 0xdc) this.#bytesOwed = length + FIXED_BYTES[tag - 0xc0];
    else this.#valuesOwed += tag < 0xde ? length : 2 * length;
  }
}
