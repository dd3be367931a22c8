// JavaScript's values as MessagePack, and back, with no integer rounded and no key refused.
import { Buffer } from "node:buffer";
import { Decoder, Encoder, ExtData, ExtensionCodec } from "@msgpack/msgpack";

const KEPT_BYTES = 1 << 20;
// A player may type this name, which the decoder refuses as a key. The symbol stands in for it.
const PROTO_NAME = "__proto__";
const PROTO_KEY = Symbol(PROTO_NAME);

const newEncoder = () => new Encoder({ useBigInt64: true, ignoreUndefined: true });
let encoder = newEncoder();

const decoder = new Decoder({
  useBigInt64: true,
  keyDecoder: {
    canBeCached: (size) => size === PROTO_NAME.length,
    decode(bytes, start, size) {
      const key = Buffer.from(bytes.buffer, bytes.byteOffset + start, size).toString();
      return key === PROTO_NAME ? /** @type {any} */ (PROTO_KEY) : key;
    },
  },
  // Another language may have used a list or a map as a key in `data`.
  mapKeyConverter: (/** @type {any} */ key) =>
    typeof key === "object"
      ? JSON.stringify(key, (_, part) => (typeof part === "bigint" ? String(part) : part))
      : key,
  extensionCodec: {
    tryToEncode: () => null,
    decode(bytes, type) {
      try {
        return ExtensionCodec.defaultCodec.decode(bytes, type, undefined);
      } catch {
        return new ExtData(type, bytes); // it has a timestamp's type, but is none
      }
    },
  },
});

/** @param {unknown} value */
function isScalar(value) {
  if (typeof value !== "object" || value === null) return true;
  return value instanceof Uint8Array || value instanceof Date || value instanceof ExtData;
}

/**
 * The encoder would make a float of an integer beyond 32 bits, an empty map of a Map or a Set, and
 * bytes of an embedding's Float32Array.
 * @param {any} value
 * @returns {unknown}
 */
function forEncoder(value) {
  if (Number.isSafeInteger(value) && (value >= 2 ** 32 || value < -(2 ** 31))) return BigInt(value);
  if (typeof value === "bigint" && (value >= 2n ** 64n || value < -(2n ** 63n))) {
    throw new RangeError(`${value} does not fit in 64 bits`);
  }
  if (isScalar(value)) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof DataView) return value;
  if (Symbol.iterator in value && !(value instanceof Map)) return Array.from(value, forEncoder);
  const pairs = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(pairs.map(([key, each]) => [key, forEncoder(each)]));
}

/**
 * @param {any} value
 * @returns {unknown}
 */
function fromDecoder(value) {
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (isScalar(value)) return value;
  if (Array.isArray(value)) return value.map(fromDecoder);
  return Object.fromEntries(
    Reflect.ownKeys(value).map((key) => [
      key === PROTO_KEY ? PROTO_NAME : key,
      fromDecoder(value[key]),
    ]),
  );
}

/** @param {unknown} value */
export function pack(value) {
  const bytes = Buffer.from(encoder.encodeSharedRef(forEncoder(value)));
  if (bytes.length > KEPT_BYTES) encoder = newEncoder(); // it would keep that much room
  return bytes;
}

/**
 * @param {Uint8Array} bytes one whole value
 * @returns {any}
 */
export function unpack(bytes) {
  return fromDecoder(decoder.decode(bytes));
}
