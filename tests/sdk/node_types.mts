// What the Node client's types accept and refuse. tsc checks it, and nothing runs it.
import { Client, HearsayError } from "../../client/sdk/node/types/index.js";

const client = new Client({ world: "shard-1", timeoutMs: 500 });
const seq: number = client.send("do", { actor: 7, task: ["bake"], witnesses: new Set(["tom"]) });
const story: string = (await client.call("story", { npc: "tom", world: "isle" })).text;
await client.call("stats");
client.on("refused", (error) => error instanceof HearsayError && error.seq === seq);

// @ts-expect-error: `task` is missing
client.send("do", { actor: "marta" });
// @ts-expect-error: a misspelt argument
client.send("do", { actor: "marta", task: story, witness: ["tom"] });
// @ts-expect-error: the client sets a write's world
client.send("advance", { t: 1, world: "isle" });
// @ts-expect-error: no such method
await client.call("dream");
// @ts-expect-error: `npc` is missing
await client.call("recall");
// @ts-expect-error: an error is no string
client.on("lost", (error: string) => error);
