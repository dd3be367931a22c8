// The frame: the pickers, the tabs, and the view that the address asks for.
import { Refusal, call } from "./api.js";
import { byId, dialogById, el, fill } from "./dom.js";
import { chosenIn } from "./folds.js";
import { Freshness } from "./freshness.js";
import { listenForKeys } from "./keyboard.js";
import { address, here, linkTo } from "./links.js";
import { empty } from "./parts.js";
import { PICKER_PAGE, Picker, searchNpcs } from "./picker.js";
import { followTheme, switchTheme } from "./theme.js";
import { trouble } from "./trouble.js";
import { askView } from "./views/ask.js";
import { beliefsView } from "./views/beliefs.js";
import { daysView } from "./views/days.js";
import { groupsView } from "./views/groups.js";
import { healthView } from "./views/health.js";
import { opinionsView } from "./views/opinions.js";
import { rumoursView } from "./views/rumours.js";
import { speechView } from "./views/speech.js";
import { World } from "./world.js";

/**
 * `keeps` is what stays in the address when another NPC is picked.
 * @typedef {object} View
 * @property {string} name
 * @property {string} title
 * @property {(world: World, params: Params, npc: string) => Promise<Child>} [draw] Of a world. Health has none.
 * @property {boolean} [needsNpc]
 * @property {string[]} [keeps]
 */

/** @type {View[]} */
const VIEWS = [
  { name: "days", title: "Days", draw: daysView, needsNpc: true },
  { name: "beliefs", title: "Beliefs", draw: beliefsView, needsNpc: true, keeps: ["subject"] },
  { name: "rumours", title: "Rumours", draw: rumoursView,
    keeps: ["episode", "key", "subject", "attr", "value"] },
  { name: "opinions", title: "Opinions", draw: opinionsView, keeps: ["of"] },
  { name: "ask", title: "Ask", draw: askView, keeps: ["q", "listener"] },
  { name: "health", title: "Health" },
  { name: "groups", title: "Groups", draw: groupsView },
  { name: "speech", title: "Speech", draw: speechView, needsNpc: true, keeps: ["find"] },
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

/**
 * The present view, of another NPC or of nobody.
 * @param {string | undefined} npc
 */
function viewOf(npc) {
  const { name, keeps = [] } = currentView();
  const { params } = here();
  return linkTo(name, { npc, ...Object.fromEntries(keeps.map((key) => [key, params[key]])) });
}

const npcPicker = new Picker(
  "Find an NPC",
  searchNpcs((method, args) => call(method, { world: listedWorld, ...args })),
  viewOf,
);

/** Marks who is picked, and points the list at the view as it now is. */
function markNpc() {
  const { npc } = here().params;
  const nobody = /** @type {HTMLAnchorElement} */ (byId("nobody"));
  npcPicker.mark(npc);
  nobody.href = currentView().needsNpc ? linkTo("rumours", { npc: undefined }) : viewOf(undefined);
  nobody.ariaCurrent = npc === undefined ? "true" : null;
}

/** Completes an address that leaves out the view or the world. */
async function settleAddress() {
  const { params } = here();
  const world = params.world ?? (await call("worlds", { limit: 1 }, drawing.signal)).worlds[0];
  history.replaceState(null, "", address(currentView().name, { ...params, world }));
}

function drawFrame() {
  const { world } = here().params;
  for (const [i, tab] of byId("tabs").querySelectorAll("a").entries()) {
    tab.href = linkTo(VIEWS[i].name);
    tab.ariaCurrent = VIEWS[i] === currentView() ? "page" : null;
  }
  byId("world").textContent = world ?? "none";
  worldMenu.open = false;
  worldPicker.mark(world);
  markNpc();
  if (world !== listedWorld) {
    if (listedWorld !== undefined) npcPicker.input.value = "";
    listedWorld = world;
    npcPicker.load();
  }
}

/** @param {string | undefined} id */
function explainMissingWorld(id) {
  if (id !== undefined) return empty(`There is no world “${id}”`, "Choose another from the list of worlds.");
  return empty("No world yet", "A game's first write makes one. To see a town gossip, run ",
    el("code", "", "hearsay sim town"), " and refresh.");
}

/**
 * @param {AbortSignal} signal
 * @param {Freshness} freshness
 */
async function drawView(signal, freshness) {
  const view = currentView();
  const { params } = here();
  const { world: id = "default", npc } = params;
  const stats = call("stats", { world: id, approximate: true }, signal);
  document.title = `${view.title} · Hearsay`;
  if (!view.draw) {
    // Health is where to learn why a world cannot be read.
    freshness.keepsUp(await stats.catch(() => undefined));
    return healthView(signal);
  }
  const world = new World(id, await stats, signal);
  freshness.drawnAt(world.stats);
  if (world.stats.npcs === 0) {
    const { items } = await world.list("worlds", { match: id }, "worlds");
    if (!items.includes(id)) return explainMissingWorld(params.world);
  }
  if (view.needsNpc && npc === undefined) {
    return empty("Whose mind?", "Pick an NPC from the list, or press ", el("kbd", "", "/"), " to search. Or see ",
      el("a", { href: linkTo("rumours") }, "what the town is talking about"), ".");
  }
  await Promise.all([world.meetEverybody(), world.study([npc])]);
  if (npc) document.title = `${world.name(npc)} · ${document.title}`;
  return view.draw(world, params, npc ?? "");
}

async function draw() {
  drawing.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  main.ariaBusy = "true";
  const freshness = new Freshness(signal, refresh);
  const content = await settleAddress()
    .then(() => {
      drawFrame();
      return drawView(signal, freshness);
    })
    .catch((error) => {
      if (error instanceof Refusal && ["unreachable", "overloaded"].includes(error.code)) freshness.awaitDaemon();
      return !signal.aborted && trouble(error, refresh);
    });
  if (signal.aborted) return;
  const hadFocus = main.contains(document.activeElement);
  fill(main, content);
  main.className = currentView().name;
  main.scrollTop = document.documentElement.scrollTop = 0;
  main.ariaBusy = "false";
  const chosen = chosenIn(main);
  chosen?.parentElement?.scrollIntoView({ block: "nearest" });
  chosen?.scrollIntoView({ block: "nearest" });
  if (hadFocus || document.activeElement === document.body) (chosen ?? main).focus({ preventScroll: true });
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
byId("skip").onclick = () => main.focus();
byId("refresh").onclick = refresh;
byId("theme").onclick = switchTheme;
byId("keys").onclick = showKeys;
byId("keys-dialog").onclick = () => dialogById("keys-dialog").close();

const commands = new Map([
  ["/", () => focusOn(npcPicker)],
  ["v", () => main.focus()],
  ["w", findWorld],
  ["r", refresh],
  ["t", switchTheme],
  ["?", showKeys],
]);
VIEWS.forEach(({ name }, i) => commands.set(String(i + 1), () => location.assign(linkTo(name))));
listenForKeys(commands);
addEventListener("hashchange", draw);
addEventListener("noted", markNpc);
draw();
