// Lets the tests work the Node client: each command and its reply is a MessagePack list, on
// standard input and output. It blocks between commands, as a game does during a frame.
import { Buffer } from "node:buffer";
import { readSync, writeSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Frames } from "../../client/sdk/node/src/frames.js";
import { Client } from "../../client/sdk/node/src/index.js";
import { pack, unpack } from "../../client/sdk/node/src/packing.js";

let client;
let notices;
let requests = 0;

function describe(kind, { code, message, text, seq }) {
  return { kind, code, message, text: text ?? null, seq };
}

async function codeOf(attempt) {
  try {
    await attempt();
  } catch (error) {
    return error.code;
  }
}

const commands = {
  open(address, timeout, queueBytes, token) {
    const own = (notices = []);
    client = new Client({ address, timeoutMs: timeout * 1000, queueBytes, token });
    client.on("ready", () => own.push({ kind: "ready" }));
    client.on("learned", (value) => own.push({ kind: "learned", value }));
    for (const kind of ["refused", "interrupted", "stale", "lost"]) {
      client.on(kind, (error) => own.push(describe(kind, error)));
    }
  },
  send: (method, args) => codeOf(() => client.send(method, args)),
  request(method, args) {
    const [own, request] = [notices, ++requests];
    client.request(method, args).then(
      (value) => own.push({ kind: "answered", request, value }),
      (error) => own.push({ ...describe("refused", error), request }),
    );
    return request;
  },
  async poll() {
    for (let turn = 0; turn < 3; turn++) await setImmediate();
    return notices.splice(0);
  },
  call: (method, args) => codeOf(() => client.call(method, args)),
  join_timeline: () => client.joinTimeline(),
  sync: () => client.sync(),
  close: () => client.close(),
  queued: () => client.queued,
};

const frames = new Frames();
const chunk = Buffer.alloc(1 << 16);
for (let size; (size = readSync(0, chunk)) > 0; ) {
  for (const frame of frames.take(Buffer.from(chunk.subarray(0, size)))) {
    const [name, ...words] = unpack(frame);
    writeSync(1, pack([await commands[name](...words)]));
  }
}
