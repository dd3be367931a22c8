// A morning in a village. Usage: node example.js [ADDRESS]
import console from "node:console";
import process from "node:process";
import { Client } from "hearsay-client";

const HOUR = 3600;

const client = new Client({ address: process.argv[2], world: "node-example" });
client.on("interrupted", (error) => console.error(`Waiting: ${error.message}`));
client.on("refused", (error) => console.error(`Refused: ${error.message}`));
client.on("learned", ({ episode }) => console.log(`Tom saw Marta ${episode.task[0]}`));

await client.subscribe({ npc: "tom" });
client.send("entity", { id: "marta", name: "Marta" });
["knead", "bake", "sell bread"].forEach((task, i) =>
  client.send("do", { actor: "marta", task, t: (6 + i) * HOUR, witnesses: ["tom"] }),
);
const answer = await client.call("ask", { question: "what did Marta do today?" });
console.log(answer.text);
await client.close();
