// A morning in a village, on a stock MessagePack library. It does not reconnect or resend.
//
//   npm ci && node example.js [ADDRESS]
import console from "node:console";
import { once } from "node:events";
import { connect } from "node:net";
import process from "node:process";
import { decodeMultiStream, encode } from "@msgpack/msgpack";

const HOUR = 3600;
const [REQUEST, RESPONSE, NOTIFICATION] = [0, 1, 2];

const address = process.argv[2] ?? "127.0.0.1:7433";
const [, host, port] = address.match(/^\[?(.*?)\]?:([^:]*)$/) ?? [];
const socket = connect(host === "unix" ? { path: port } : { host, port, noDelay: true });
const awaited = new Map();
let lastId = 0;

function send(method, args) {
  socket.write(encode([NOTIFICATION, method, [args]]));
}

function call(method, args = {}) {
  socket.write(encode([REQUEST, ++lastId, method, [args]]));
  return new Promise((resolve, reject) => awaited.set(lastId, { resolve, reject }));
}

// For a question that cannot be read, `text` is a line for the NPC to say.
function failure({ code, message, field, text }) {
  return Object.assign(new Error(`${code}: ${message}`), { code, field, text });
}

async function listen() {
  for await (const [kind, ...parts] of decodeMultiStream(socket)) {
    if (kind === RESPONSE) {
      const [id, error, result] = parts;
      if (error) awaited.get(id).reject(failure(error));
      else awaited.get(id).resolve(result);
      awaited.delete(id);
    } else {
      const [method, [value]] = parts;
      if (method === "learned") console.log(`Tom saw Marta ${value.episode.task[0]}`);
      else console.error(`Refused: ${value.message}`);
    }
  }
  if (awaited.size > 0) throw new Error("the daemon closed the connection");
}

async function playMorning() {
  await call("hello", { world: "node-example" });
  await call("subscribe", { npc: "tom" });
  send("entity", { id: "marta", name: "Marta" });
  ["knead", "bake", "sell bread"].forEach((task, i) =>
    send("do", { actor: "marta", task, t: (6 + i) * HOUR, witnesses: ["tom"] }),
  );
  console.log((await call("ask", { question: "what did Marta do today?" })).text);
  await call("sync");
  socket.end();
}

await once(socket, "connect");
await Promise.all([listen(), playMorning()]);
