// Draws a rumour's spread, and lets the mouse and the arrow keys move through it.
import { el, fill, svg } from "../dom.js";
import { shorten } from "../format.js";
import { LAPSES } from "../wording.js";
import { LABEL_HEIGHT, layOut, placeNames } from "./layout.js";
import { hasLied, wasLiedTo } from "./spread.js";
import { pathTo, tellOf } from "./telling.js";

/** @typedef {import("./spread.js").Stop} Stop */
/** @typedef {import("./layout.js").Point} Point */

const LONGEST_NAME = 22;
const MOST_IN_LARGE_TYPE = 20;

/**
 * @param {Pick<Stop, "type" | "hops">} stop
 * @param {number} radius
 * @param {boolean} lies
 */
export function symbolOf({ type, hops }, radius, lies) {
  const shape = lies ? d3.symbolTriangle
    : LAPSES.includes(type) ? d3.symbolStar
    : hops === 0 ? d3.symbolSquare : d3.symbolCircle;
  const size = shape === d3.symbolCircle ? radius : Math.max(radius, 5);
  return d3.symbol().type(shape).size(Math.PI * size ** 2)() ?? "";
}

/** @param {Stop} stop */
function linkKind(stop) {
  if (wasLiedTo(stop)) return "lie";
  return stop.skipped > 0 ? "gap" : stop.type === "observation" ? "sight" : "word";
}

export class Graph {
  element = el("div", { class: "graph", onkeydown: (event) => this.#move(event) });
  /** @type {Map<Stop, {dot: SVGElement, link?: SVGElement}>} */
  #marks = new Map();
  #names = svg("g", { class: "names", "aria-hidden": true });
  /** @type {Map<Stop, number>} */
  #widths = new Map();
  /** @type {ReturnType<typeof layOut> | undefined} */
  #layout;
  /** @type {Map<Stop, import("./layout.js").Box>} */
  #boxes = new Map();
  #spacious = false;
  #until = Infinity;
  /** @type {Stop | undefined} */
  #chosen;

  /**
   * @param {import("../world.js").World} world
   * @param {import("./rumour.js").Rumour} rumour
   * @param {(stop: Stop) => void} onChoose
   */
  constructor(world, rumour, onChoose) {
    this.world = world;
    this.rumour = rumour;
    this.onChoose = onChoose;
    this.fontSize = rumour.stops.length <= MOST_IN_LARGE_TYPE ? 13 : 11;
    const ruler = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));
    ruler.font = `${this.fontSize}px ${getComputedStyle(document.body).fontFamily}`;
    for (const stop of rumour.stops) this.#widths.set(stop, ruler.measureText(this.#nameOf(stop)).width);
    this.element.ariaBusy = "true";
    const observer = new ResizeObserver(() => this.#draw());
    observer.observe(this.element, { box: "border-box" });
    world.signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Stop} stop */
  #nameOf({ npc }) {
    return shorten(this.world.name(npc), LONGEST_NAME);
  }

  /** @param {boolean} spacious */
  setSpacious(spacious) {
    this.#spacious = spacious;
    this.#draw();
  }

  /** @param {number} t */
  showUntil(t) {
    this.#until = t;
    this.#paint();
  }

  /** @param {Stop | undefined} stop */
  choose(stop) {
    this.#chosen = stop;
    this.#placeNames();
  }

  #draw() {
    const { stops, colours } = this.rumour;
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(); // so that scroll bars take nothing from the frame
    const frame = { width: this.element.clientWidth, height: this.element.clientHeight };
    const layout = (this.#layout = layOut(stops, frame, Math.max(...this.#widths.values()), this.#spacious));
    const at = (/** @type {Stop} */ stop) => /** @type {Point} */ (layout.points.get(stop));
    const curve = d3.linkHorizontal();
    for (const stop of stops) {
      const { x, y } = at(stop);
      const colour = colours.get(stop.value);
      const words = tellOf(this.world, this.rumour, stop).join(" ");
      const dot = svg("g", {
        class: `stop ${colour} ${stop.state}`, transform: `translate(${x} ${y})`, role: "button",
        "data-npc": stop.npc ?? "", "data-type": stop.type, onclick: () => this.#visit(stop),
      }, svg("title", {}, words), svg("circle", { r: layout.radius + 3 }),
      svg("path", { d: symbolOf(stop, layout.radius, hasLied(stop)) }));
      const link = stop.parent && svg("path", {
        class: `link ${colour} ${linkKind(stop)}`, "data-from": stop.parent.npc ?? "", "data-to": stop.npc ?? "",
        d: curve({ source: [at(stop.parent).x, at(stop.parent).y], target: [x, y] }) ?? "",
      });
      this.#marks.set(stop, { dot, link });
    }
    const marks = [...this.#marks.values()];
    fill(this.element, svg("svg", { width: layout.width, height: layout.height, "font-size": this.fontSize },
      marks.map(({ link }) => link), marks.map(({ dot }) => dot), this.#names));
    this.#placeNames();
    const current = this.#marks.get(this.#chosen ?? stops[0])?.dot;
    if (this.#spacious) current?.scrollIntoView({ block: "center", inline: "center" });
    if (hadFocus) current?.focus();
    this.element.ariaBusy = "false";
  }

  #placeNames() {
    if (!this.#layout) return;
    this.#boxes = placeNames(this.#layout, this.#widths, pathTo(this.#chosen).reverse(), this.#spacious);
    this.#paint();
  }

  #paint() {
    const path = new Set(pathTo(this.#chosen));
    const entry = this.#chosen && this.#chosen.t <= this.#until ? this.#chosen : this.rumour.stops[0];
    for (const [stop, { dot, link }] of this.#marks) {
      for (const mark of [dot, link]) {
        mark?.classList.toggle("later", stop.t > this.#until);
        mark?.classList.toggle("on-path", path.has(stop));
      }
      dot.classList.toggle("chosen", stop === this.#chosen);
      dot.tabIndex = stop === entry ? 0 : -1;
    }
    fill(this.#names, [...this.#boxes].map(([stop, { left, top }]) => stop.t <= this.#until && svg("text", {
      x: left, y: top + LABEL_HEIGHT - 3, class: path.has(stop) ? "on-path" : undefined, onclick: () => this.#visit(stop),
    }, this.#nameOf(stop))));
  }

  /** @param {Stop} stop */
  #visit(stop) {
    this.onChoose(stop);
    this.#marks.get(stop)?.dot.focus();
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const from = [...this.#marks].find(([, { dot }]) => dot === event.target)?.[0];
    const points = this.#layout?.points;
    if (!from || !points || event.altKey) return;
    const at = (/** @type {Stop} */ stop) => /** @type {Point} */ (points.get(stop));
    const column = this.rumour.stops
      .filter((stop) => stop.t <= this.#until && at(stop).x === at(from).x)
      .sort((a, b) => at(a).y - at(b).y);
    const moves = new Map([
      ["ArrowLeft", from.parent],
      ["ArrowRight", from.children.find(({ t }) => t <= this.#until)],
      ["ArrowUp", column[column.indexOf(from) - 1]],
      ["ArrowDown", column[column.indexOf(from) + 1]],
      ["Enter", from],
      [" ", from],
    ]);
    if (!moves.has(event.key)) return;
    event.preventDefault();
    this.#visit(moves.get(event.key) ?? from);
  }
}
