// A host that the tests steer: node host.js handshake|stateless COMMAND [ARGUMENTS]
// Each line of input is [the name of a client's method, its argument], and gets a line of output.
import process from "node:process";
import { createInterface } from "node:readline";

const [era, command, ...args] = process.argv.slice(2);
const identity = { name: "hearsay-tests", version: "1" };
const server = { command, args, stderr: /** @type {const} */ ("ignore") };

async function connectWithHandshake() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const client = new Client(identity);
  await client.connect(new StdioClientTransport(server));
  return client;
}

async function connectStateless() {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client(identity, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await client.connect(new StdioClientTransport(server));
  return client;
}

const client = await (era === "stateless" ? connectStateless() : connectWithHandshake());
for await (const line of createInterface({ input: process.stdin })) {
  const [method, argument] = JSON.parse(line);
  let outcome;
  try {
    outcome = await Reflect.get(client, method).call(client, argument ?? undefined);
  } catch (error) {
    outcome = { code: Reflect.get(Object(error), "code"), thrown: String(error) };
  }
  process.stdout.write(`${JSON.stringify(outcome)}\n`);
}
await client.close();
