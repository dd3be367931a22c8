// The frame: the pickers, the tabs, and the view that the address asks for.
import { call } from "./api.js";
import { byId, dialogById, el, fill } from "./dom.js";
import { listenForKeys } from "./keyboard.js";
import { address, here, linkTo } from "./links.js";
import { empty } from "./parts.js";
import { PICKER_PAGE, Picker, pageOfNpcs } from "./picker.js";
import { followTheme, switchTheme } from "./theme.js";
import { trouble } from "./trouble.js";
import { askView } from "./views/ask.js";
import { beliefsView } from "./views/beliefs.js";
import { daysView } from "./views/days.js";
import { healthView } from "./views/health.js";
import { opinionsView } from "./views/opinions.js";
import { rumoursView } from "./views/rumours.js";
import { World } from "./world.js";

/**
 * `keeps` is what stays in the address when another NPC is picked.
 * @typedef {object} View
 * @property {string} name
 * @property {string} title
 * @property {(world: World, params: Params, npc: string) => Promise<Child>} draw
 * @property {"npc" | "world"} [needs]
 * @property {string[]} [keeps]
 */

/** @type {View[]} */
const VIEWS = [
  { name: "days", title: "Days", draw: daysView, needs: "npc" },
  { name: "beliefs", title: "Beliefs", draw: beliefsView, needs: "npc", keeps: ["subject"] },
  { name: "rumours", title: "Rumours", draw: rumoursView, needs: "world",
    keeps: ["episode", "key", "subject", "attr"] },
  { name: "opinions", title: "Opinions", draw: opinionsView, needs: "npc", keeps: ["of"] },
  { name: "ask", title: "Ask", draw: askView, needs: "world", keeps: ["q"] },
  { name: "health", title: "Health", draw: healthView },
];

const main = byId("view");
const worldMenu = /** @type {HTMLDetailsElement} */ (byId("worlds"));
let drawing = new AbortController();
/** @type {string | undefined} The world whose NPCs the picker lists. */
let listedWorld;

function currentView() {
  return VIEWS.find(({ name }) => name === here().view) ?? VIEWS[0];
}

const worldPicker = new Picker(
  "Find a world",
  async (match, after) => {
    /** @type {{worlds: string[], next: string | null}} */
    const { worlds, next } = await call("worlds", { match, after, limit: PICKER_PAGE });
    return { choices: worlds.map((id) => ({ id, label: id })), next };
  },
  (world) => address(currentView().name, { world }),
);

const npcPicker = new Picker(
  "Find an NPC",
  async (match, after) =>
    pageOfNpcs(await call("npcs", { world: listedWorld, match, after, limit: PICKER_PAGE })),
  (npc) => {
    const { name, keeps = [] } = currentView();
    const { params } = here();
    return linkTo(name, { npc, ...Object.fromEntries(keeps.map((key) => [key, params[key]])) });
  },
);

/** Completes an address that leaves out the view or the world. */
async function settleAddress() {
  const { params } = here();
  const world = params.world ?? (await call("worlds", { limit: 1 }, drawing.signal)).worlds[0];
  history.replaceState(null, "", address(currentView().name, { ...params, world }));
}

function drawFrame() {
  const { world, npc } = here().params;
  for (const [i, tab] of byId("tabs").querySelectorAll("a").entries()) {
    tab.href = linkTo(VIEWS[i].name);
    tab.ariaCurrent = VIEWS[i] === currentView() ? "page" : null;
  }
  byId("world").textContent = world ?? "none";
  worldMenu.open = false;
  worldPicker.mark(world);
  npcPicker.mark(npc);
  if (world !== listedWorld) {
    if (listedWorld !== undefined) npcPicker.input.value = "";
    listedWorld = world;
    npcPicker.load();
  }
}

/** @param {string | undefined} id */
function explainMissingWorld(id) {
  if (id !== undefined) return empty(`There is no world “${id}”`, "Choose another at the top left.");
  return empty("No world yet", "A game's first write makes one. To see a town gossip, run ",
    el("code", "", "hearsay sim town"), " and refresh.");
}

/** @param {AbortSignal} signal */
async function drawView(signal) {
  const view = currentView();
  const { params } = here();
  const { world: id = "default", npc } = params;
  const world = new World(id, await call("stats", { world: id, approximate: true }, signal), signal);
  byId("clock").textContent = world.stats.npcs ? world.calendar.moment(world.stats.clock) : "";
  if (view.needs && world.stats.npcs === 0) {
    const { items } = await world.list("worlds", { match: id }, "worlds");
    if (!items.includes(id)) return explainMissingWorld(params.world);
  }
  if (view.needs === "npc" && npc === undefined) {
    return empty("Whose mind?", "Pick an NPC on the left, or press ", el("kbd", "", "/"), " to search.");
  }
  await world.meet([npc]);
  document.title = [npc && world.name(npc), view.title, "Hearsay"].filter(Boolean).join(" · ");
  return view.draw(world, params, npc ?? "");
}

async function draw() {
  drawing.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  main.ariaBusy = "true";
  const content = await settleAddress()
    .then(() => {
      drawFrame();
      return drawView(signal);
    })
    .catch((error) => !signal.aborted && trouble(error, refresh));
  if (signal.aborted) return;
  const hadFocus = main.contains(document.activeElement);
  fill(main, content);
  main.className = currentView().name;
  main.scrollTop = 0;
  main.ariaBusy = "false";
  // A view marks what its address singles out.
  const chosen = /** @type {HTMLElement | null} */ (main.querySelector("[data-chosen]"));
  chosen?.scrollIntoView({ block: "nearest" });
  if (hadFocus || document.activeElement === document.body) (chosen ?? main).focus();
}

function refresh() {
  if (listedWorld !== undefined) npcPicker.load();
  draw();
}

/** @param {Picker} picker */
function focusOn({ input }) {
  input.focus();
  input.select();
}

function findWorld() {
  worldMenu.open = true;
  focusOn(worldPicker);
}

function showKeys() {
  dialogById("keys-dialog").showModal();
}

followTheme();
fill(byId("tabs"), VIEWS.map(({ title }) => el("a", "", title)));
fill(byId("npcs"), npcPicker.element);
worldMenu.append(worldPicker.element);
worldMenu.addEventListener("toggle", () => worldMenu.open && worldPicker.load());
byId("refresh").onclick = refresh;
byId("theme").onclick = switchTheme;
byId("keys").onclick = showKeys;
byId("keys-dialog").onclick = () => dialogById("keys-dialog").close();

const commands = new Map([
  ["/", () => focusOn(npcPicker)],
  ["w", findWorld],
  ["r", refresh],
  ["t", switchTheme],
  ["?", showKeys],
]);
VIEWS.forEach(({ name }, i) => commands.set(String(i + 1), () => location.assign(linkTo(name))));
listenForKeys(commands);
addEventListener("hashchange", draw);
addEventListener("noted", () => npcPicker.mark(here().params.npc));
draw();
