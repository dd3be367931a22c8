// Draws a rumour's spread, and lets the mouse and the arrow keys move through it.
import { el, fill, svg } from "../dom.js";
import { shorten } from "../format.js";
import { LAPSES } from "../wording.js";
import { LABEL_HEIGHT, layOut, placeNames } from "./layout.js";
import { wasBelieved } from "./past.js";
import { hasLied, wasLiedTo } from "./spread.js";
import { pathTo, tellOf } from "./telling.js";

/** @typedef {import("./spread.js").Stop} Stop */
/** @typedef {import("./layout.js").Point} Point */

export const MOST_DRAWN = 1000;
export const ZOOM_STEP = 2;
const LONGEST_NAME = 22;
const MOST_IN_LARGE_TYPE = 20;
// In pixels: how far a click reaches, and the least room in which it can tell two people apart.
const REACH = 14;
const CLEAR = 7;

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
  element = el("div", {
    class: "graph",
    onkeydown: (event) => this.#move(event),
    onclick: (event) => this.#click(event),
    onpointermove: (event) => this.#hover(event),
    onwheel: (event) => this.#pinch(event),
  });
  /** @type {Map<Stop, {dot: SVGElement, link?: SVGElement}>} */
  #marks = new Map();
  #names = svg("g", { class: "names", "aria-hidden": true });
  /** @type {Map<Stop, number>} Of the names of those who are drawn. */
  #widths = new Map();
  #ruler = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));
  /** @type {ReturnType<typeof layOut> | undefined} */
  #layout;
  /** @type {Map<Stop, import("./layout.js").Box>} */
  #boxes = new Map();
  #until = Infinity;
  /** @type {Stop | undefined} */
  #chosen;

  /**
   * @param {import("../world.js").World} world
   * @param {import("./rumour.js").Rumour} rumour
   * @param {number} zoom Infinity names everybody.
   * @param {{onChoose: (stop: Stop) => void, onZoom: (zoom: number) => void}} listeners
   */
  constructor(world, rumour, zoom, listeners) {
    this.world = world;
    this.rumour = rumour;
    this.zoom = zoom;
    this.listeners = listeners;
    this.fontSize = rumour.stops.length <= MOST_IN_LARGE_TYPE ? 13 : 11;
    this.#ruler.font = `${this.fontSize}px ${getComputedStyle(document.body).fontFamily}`;
    for (const stop of rumour.stops.slice(0, MOST_DRAWN)) this.#include(stop);
    this.element.ariaBusy = "true";
    const observer = new ResizeObserver(() => {
      this.#draw();
      this.#reveal();
    });
    observer.observe(this.element, { box: "border-box" });
    world.signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Stop} stop */
  #nameOf({ npc }) {
    return this.world.hasNamesake(npc) ? this.world.name(npc) : shorten(this.world.name(npc), LONGEST_NAME);
  }

  /** @param {Stop} stop */
  #wordsFor(stop) {
    return `${this.world.name(stop.npc)} ${tellOf(this.world, this.rumour, stop)}`;
  }

  /** @param {Stop} stop */
  #pointOf(stop) {
    return /** @type {Point} */ (this.#layout?.points.get(stop));
  }

  /** @param {Stop} stop It is to be drawn, with those who told it. */
  #include(stop) {
    for (let at = /** @type {Stop | undefined} */ (stop); at && !this.#widths.has(at); at = at.parent) {
      this.#widths.set(at, this.#ruler.measureText(this.#nameOf(at)).width);
    }
  }

  /**
   * @param {number} factor Infinity names everybody, and 0 fits the frame.
   * @param {Stop} [anchor] Who stays where they are on the screen.
   */
  zoomBy(factor, anchor) {
    const { element } = this;
    const { mostZoom = 1 } = this.#layout ?? {};
    const { scrollLeft: left, scrollTop: top, clientWidth: width, clientHeight: height } = element;
    const inSight = (/** @type {Point} */ { x, y }) => x >= left && x <= left + width && y >= top && y <= top + height;
    anchor ??= this.#chosen && inSight(this.#pointOf(this.#chosen))
      ? this.#chosen : this.#nearest({ x: left + width / 2, y: top + height / 2 })[0]?.stop;
    const before = anchor && this.#pointOf(anchor);
    const zoom = Math.max(1, Math.min(this.zoom, mostZoom) * factor);
    this.zoom = zoom > 1 && zoom >= mostZoom ? Infinity : zoom;
    this.#draw();
    const after = anchor && this.#pointOf(anchor);
    if (before && after) element.scrollTo(left + after.x - before.x, top + after.y - before.y);
    this.listeners.onZoom(this.zoom);
  }

  /**
   * @param {Stop | undefined} chosen
   * @param {number} t
   */
  show(chosen, t) {
    const [isOther, isUndrawn] = [chosen !== this.#chosen, chosen && !this.#widths.has(chosen)];
    [this.#chosen, this.#until] = [chosen, t];
    if (chosen) this.#include(chosen);
    if (!this.#layout) return;
    if (isUndrawn) this.#draw();
    else if (isOther) this.#placeNames();
    else this.#paint();
    if (isOther) this.#reveal();
  }

  /** Scrolls to whoever is chosen, if they are out of sight. */
  #reveal() {
    const { element } = this;
    if (!this.#chosen) return;
    const { x, y } = this.#pointOf(this.#chosen);
    const [across, down] = [x - element.clientWidth / 2, y - element.clientHeight / 2];
    if (Math.abs(across - element.scrollLeft) > element.clientWidth / 2) element.scrollLeft = across;
    if (Math.abs(down - element.scrollTop) > element.clientHeight / 2) element.scrollTop = down;
  }

  #draw() {
    const { colours } = this.rumour;
    const stops = new Set(this.rumour.stops.filter((stop) => this.#widths.has(stop)));
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(); // so that scroll bars take nothing from the frame
    const frame = { width: this.element.clientWidth, height: this.element.clientHeight };
    const layout = (this.#layout = layOut(stops, frame, Math.max(...this.#widths.values()), this.zoom));
    const curve = d3.linkHorizontal();
    for (const stop of stops) {
      const { x, y } = this.#pointOf(stop);
      const from = stop.parent && this.#pointOf(stop.parent);
      const colour = colours.get(stop.value);
      const dot = svg("g", {
        class: `stop ${colour} ${stop.state}`, transform: `translate(${x} ${y})`, role: "button",
        "aria-label": this.#wordsFor(stop), "data-npc": stop.npc ?? "", "data-type": stop.type,
      }, svg("circle", { r: layout.radius + 3 }), svg("path", { d: symbolOf(stop, layout.radius, hasLied(stop)) }));
      const link = from && svg("path", {
        class: `link ${colour} ${linkKind(stop)}`, "data-from": stop.parent?.npc ?? "", "data-to": stop.npc ?? "",
        d: curve({ source: [from.x, from.y], target: [x, y] }) ?? "",
      });
      this.#marks.set(stop, { dot, link });
    }
    const marks = [...this.#marks.values()];
    this.#placeNames();
    fill(this.element, svg("svg", { width: layout.width, height: layout.height, "font-size": this.fontSize },
      marks.map(({ link }) => link), marks.map(({ dot }) => dot), this.#names));
    if (hadFocus) this.#marks.get(this.#chosen ?? this.rumour.stops[0])?.dot.focus({ preventScroll: true });
    this.element.ariaBusy = "false";
  }

  #placeNames() {
    if (!this.#layout) return;
    this.#boxes = placeNames(this.#layout, this.#widths, pathTo(this.#chosen).reverse(), this.zoom === Infinity);
    this.#paint();
  }

  #paint() {
    const path = new Set(pathTo(this.#chosen));
    const radius = this.#layout?.radius ?? 0;
    const entry = this.#chosen && this.#chosen.t <= this.#until ? this.#chosen : this.rumour.stops[0];
    for (const [stop, { dot, link }] of this.#marks) {
      for (const mark of [dot, link]) {
        mark?.classList.toggle("later", stop.t > this.#until);
        mark?.classList.toggle("on-path", path.has(stop));
      }
      dot.classList.toggle("chosen", stop === this.#chosen);
      dot.classList.toggle("idle", !["liar", "self"].includes(stop.state) && !wasBelieved(stop, this.#until));
      if (hasLied(stop)) dot.lastElementChild?.setAttribute("d", symbolOf(stop, radius, hasLied(stop, this.#until)));
      dot.tabIndex = stop === entry ? 0 : -1;
    }
    fill(this.#names, [...this.#boxes].map(([stop, { left, top }]) => stop.t <= this.#until && svg("text", {
      x: left, y: top + LABEL_HEIGHT - 3, class: path.has(stop) ? "on-path" : undefined,
    }, this.#nameOf(stop))));
  }

  /**
   * Those whom the rumour has reached, the nearest first.
   * @param {Point} point
   */
  #nearest({ x, y }) {
    return [...this.#layout?.points ?? []]
      .filter(([stop]) => stop.t <= this.#until)
      .map(([stop, at]) => ({ stop, distance: Math.hypot(at.x - x, at.y - y) }))
      .sort((a, b) => a.distance - b.distance);
  }

  /**
   * Whose name or dot the pointer is on, and whether it could as well be on a neighbour's.
   * @param {MouseEvent} event
   */
  #aim({ clientX, clientY }) {
    const corner = this.element.firstElementChild?.getBoundingClientRect() ?? { x: 0, y: 0 };
    const [x, y] = [clientX - corner.x, clientY - corner.y];
    const [nearest] = this.#nearest({ x, y });
    const [named] = [...this.#boxes].find(([stop, box]) =>
      stop.t <= this.#until && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom) ?? [];
    if (named && nearest.distance > CLEAR / 2) return { stop: named, isCrowded: false };
    if (!nearest || nearest.distance > REACH) return undefined;
    return { stop: nearest.stop, isCrowded: this.#nearest(this.#pointOf(nearest.stop))[1]?.distance < CLEAR };
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    const aim = this.#aim(event);
    this.element.title = !aim ? "" : aim.isCrowded ? "Click to zoom in on these people" : this.#wordsFor(aim.stop);
    this.element.style.cursor = !aim ? "" : aim.isCrowded ? "zoom-in" : "pointer";
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const aim = this.#aim(event);
    if (aim?.isCrowded) this.zoomBy(Math.max(ZOOM_STEP, LABEL_HEIGHT / (this.#layout?.row ?? 1)), aim.stop);
    else if (aim) this.#visit(aim.stop);
  }

  /** @param {WheelEvent} event A touchpad's pinch comes as the wheel with Ctrl. */
  #pinch(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoomBy(ZOOM_STEP ** (-event.deltaY / 200), this.#aim(event)?.stop);
  }

  /** @param {Stop} stop */
  #visit(stop) {
    this.listeners.onChoose(stop);
    this.#marks.get(stop)?.dot.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const from = [...this.#marks].find(([, { dot }]) => dot === event.target)?.[0];
    if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "+" || event.key === "-") this.zoomBy(event.key === "+" ? ZOOM_STEP : 1 / ZOOM_STEP, from);
    const column = [...this.#marks.keys()]
      .filter((stop) => stop.t <= this.#until && this.#pointOf(stop).x === this.#pointOf(from).x)
      .sort((a, b) => this.#pointOf(a).y - this.#pointOf(b).y);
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
