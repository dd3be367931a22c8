// What only the Node client has. Usage: node node_checks.mjs ADDRESS
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { createServer } from "node:net";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { test } from "node:test";
import { clearInterval, setInterval } from "node:timers";
import { setTimeout } from "node:timers/promises";
import { Frames } from "../../client/sdk/node/src/frames.js";
import { Client } from "../../client/sdk/node/src/index.js";
import { pack, unpack } from "../../client/sdk/node/src/packing.js";

function open(t, options) {
  const client = new Client({ address: process.argv[2], world: t.name, ...options });
  t.after(() => client.close().catch(() => {}));
  return client;
}

async function serve(t, onConnection) {
  const server = createServer((socket) => onConnection(socket.on("error", () => {}).resume()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

test("mistakes are named, and use up no number", async (t) => {
  assert.throws(() => new Client({ address: "no-port" }), /HOST:PORT/);
  assert.throws(() => new Client("127.0.0.1:7433"), /must be an object/);
  assert.throws(() => new Client({ timeout: 5 }), /no option `timeout`.*timeoutMs/);
  assert.throws(() => new Client({ queueBytes: NaN }), /`queueBytes`/);
  const client = open(t);
  assert.throws(() => client.send({ t: 1 }), /name must be a string/);
  assert.throws(() => client.send("advance", [1]), /one object/);
  assert.throws(() => client.send("advance", { t: 1, seq: 5 }), /`seq`/);
  assert.throws(() => client.send("advance", { t: 2n ** 64n }), /64 bits/);
  await assert.rejects(client.call("hello"), /by itself/);
  await assert.rejects(client.call("recall"), { name: "HearsayError", field: "npc" });
  await assert.rejects(async () => await client.call("recall"), { stack: /node_checks/ });
  assert.equal(client.send("advance", { t: 1, seq: undefined }), 1);
  await client.close();
  assert.throws(() => client.send("advance", { t: 2 }), /closed/);
});

test("JavaScript's own values are kept", async (t) => {
  const client = open(t);
  const plain = [2 ** 40, 2n ** 60n, new Date(1e12), JSON.parse('{"__proto__": {"a": 1}}')];
  const data = [...plain, new Map([["a", new Set([1])]]), { gone: undefined }];
  data.push(Float32Array.of(0.5), Uint8Array.of(255).buffer);
  client.send("do", { actor: 2n ** 60n, task: "count", data });
  data.length = 0;
  const { episodes } = await client.call("recall", { npc: String(2n ** 60n) });
  assert.deepEqual(episodes[0].data, [...plain, { a: [1] }, {}, [0.5], Buffer.of(255)]);
});

test("what other languages put in data can be read", () => {
  assert.deepEqual(unpack(Buffer.from("82920102c30302", "hex")), { "[1,2]": true, 3: 2 });
  assert.equal(unpack(Buffer.from("d4ff00", "hex")).type, -1);
});

test("a message ends at the same byte however it is cut", () => {
  const messages = `00 ff c0 c3 80 90 a0 a161 81a16192c2c0 c40101 c5000101 c60000000101 c7010501
    c800010501 c9000000010501 ca00000000 cb0000000000000000 cc01 cd0001 ce00000001 d0ff d1ffff
    cf0000000000000001 d2ffffffff d3ffffffffffffffff d40501 d5050101 d60501010101 d900 d90161
    d7050101010101010101 d80501010101010101010101010101010101 da000161 db0000000161 dc0000
    dc00020102 dd0000000101 de00010102 df000000010102`.split(/\s+/);
  const bytes = Buffer.from(messages.join(""), "hex");
  for (const size of [1, 2, 3, 5, 7, bytes.length]) {
    const [frames, found] = [new Frames(), []];
    for (let at = 0; at < bytes.length; at += size) {
      found.push(...frames.take(bytes.subarray(at, at + size)));
    }
    assert.deepEqual(found.map((each) => each.toString("hex")), messages);
  }
});

test("a sync ends though the game keeps sending", async (t) => {
  const client = open(t);
  await client.call("status"); // or the sync would wait for the connection, and cover both writes
  const stream = setInterval(() => client.send("do", { actor: "ann", task: "spin" }), 0);
  client.send("advance", { t: 1 });
  const synced = client.sync();
  client.send("advance", { t: 2 });
  await synced.finally(() => clearInterval(stream));
  assert.ok(client.queued > 0);
});

test("a sync fails with its writes, though the game joins the new timeline at once", async (t) => {
  const [client, other] = [open(t), open(t)];
  await client.call("advance", { t: 1 });
  await other.call("drop", { world: t.name });
  client.on("stale", () => client.joinTimeline());
  client.send("advance", { t: 2 });
  await assert.rejects(client.sync(), { code: "stale_timeline" });
});

test("a frame that outlasts the timeout is not taken for the daemon's silence", async (t) => {
  const client = open(t, { timeoutMs: 200 });
  await once(client, "ready");
  const troubles = [];
  client.on("interrupted", (error) => troubles.push(error));
  client.send("advance", { t: 1 });
  const synced = client.sync();
  for (const began = performance.now(); performance.now() - began < 400; );
  await synced.catch(() => {});
  await client.request("stats");
  assert.deepEqual(troubles, []);
});

test("a listener may call the client, and a refusal that none hears is a warning", async (t) => {
  const client = open(t);
  client.once("learned", ({ npc }) => client.send("do", { actor: npc }));
  await client.subscribe({ npc: "bo" });
  client.send("do", { actor: "ann", task: "rob", witnesses: ["bo"] });
  const [warning] = await once(process, "warning");
  assert.deepEqual([warning.code, warning.method, warning.seq], ["bad_request", "do", 2]);
});

test("a message that is far over the daemon's limit fails alone", async (t) => {
  const client = open(t);
  const huge = client.request("do", { text: "x".repeat(20 << 20) });
  client.send("advance", { t: 7 });
  await assert.rejects(huge, { code: "too_large" });
  assert.equal((await client.call("stats")).clock, 7);
});

test("a call gives up, a request waits, and closing says what was not sent", async (t) => {
  const address = await serve(t, (socket) => socket.end("HTTP/1.1 400 Bad Request\r\n\r\n"));
  const client = open(t, { address, timeoutMs: 100 });
  const request = client.request("advance", { t: 1 }).catch((error) => error.message);
  await once(client, "interrupted");
  await assert.rejects(client.call("stats"), { code: "timeout", message: /not MessagePack-RPC/ });
  assert.equal(await Promise.race([request, setTimeout(1, "waiting")]), "waiting");
  await assert.rejects(client.close(), { code: "timeout" });
  assert.match(await request, /closed/);
});

test("nonsense from the other end is a lost connection", async (t) => {
  const replies = [pack([1, 1, null, null]), pack([2, "error", []]), "\xc1", "\xc6\xff\0\0\0"];
  for (const reply of replies) {
    const address = await serve(t, (socket) => socket.write(reply, "latin1"));
    const [error] = await once(open(t, { address }), "interrupted");
    assert.match(error.message, /what it sent/);
  }
});
