// Where a rumour's people and their names go. Tellers stand to the left of their hearers.
import { LAPSES } from "../wording.js";
import { hasLied } from "./spread.js";

/** @typedef {import("./spread.js").Stop} Stop */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

export const LABEL_HEIGHT = 14;
const MARGIN = 24;
const ROOMY = { column: 190, row: 90 };
const ROW_WITH_NAMES = 34;
const LEAST_COLUMN = 12;

/**
 * @param {Set<Stop>} stops With each one's parent.
 * @param {{width: number, height: number}} frame
 * @param {number} nameWidth The widest name.
 * @param {number} zoom 1 fits the frame. It goes no further than it takes to name everybody.
 */
export function layOut(stops, frame, nameWidth, zoom) {
  const top = /** @type {Stop} */ ({ children: [...stops].filter(({ parent }) => !parent) });
  const tree = /** @type {import("d3-hierarchy").TreeLayout<Stop>} */ (d3.tree());
  const nodes = tree.nodeSize([1, 1]).separation((a, b) => (a.parent === b.parent ? 1 : 1.25))(
    d3.hierarchy(top, ({ children }) => children.filter((child) => stops.has(child)))).descendants().slice(1);
  const first = Math.min(...nodes.map(({ x }) => x));
  const rows = Math.max(...nodes.map(({ x }) => x)) - first;
  const columns = Math.max(...nodes.map(({ depth }) => depth)) - 1;

  // The first names are centred on their dots, and the last stand beside theirs.
  const sides = 1.5 * nameWidth + 2 * MARGIN;
  const named = { column: nameWidth + MARGIN, row: ROW_WITH_NAMES };
  const fitted = {
    column: Math.max(LEAST_COLUMN, Math.min(Math.max(ROOMY.column, named.column), (frame.width - sides) / (columns || 1))),
    row: Math.min(ROOMY.row, Math.max(1, frame.height - 2 * MARGIN - LABEL_HEIGHT) / (rows || 1)),
  };
  const mostZoom = Math.max(1, named.column / fitted.column, named.row / fitted.row);
  const column = Math.max(fitted.column, Math.min(fitted.column * zoom, named.column));
  const row = Math.max(fitted.row, Math.min(fitted.row * zoom, named.row));
  const width = Math.max(frame.width, Math.floor(columns * column + sides));
  const height = Math.max(frame.height, Math.floor(rows * row + 2 * MARGIN + LABEL_HEIGHT));
  const [left, upper] = [(width - columns * column - nameWidth / 2 - MARGIN / 2) / 2, (height - rows * row + LABEL_HEIGHT) / 2];
  const points = new Map(nodes.map(({ data, x, depth }) => (
    [data, { x: left + (depth - 1) * column, y: upper + (x - first) * row }])));
  return { width, height, points, row, mostZoom, radius: Math.max(2.5, Math.min(7, row / 2 - 0.5, column / 3)) };
}

/**
 * Whose name matters most when there is not room for all.
 * @param {Stop} stop
 */
function prominence(stop) {
  const isTurn = hasLied(stop) || LAPSES.includes(stop.type);
  return (isTurn ? 1000 : 0) + (stop.hops === 0 ? 100 : 0) + stop.children.length;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * Finds a place for as many names as fit without covering each other or a dot.
 * @param {ReturnType<typeof layOut>} layout
 * @param {Map<Stop, number>} widths
 * @param {Stop[]} favoured These come first, and may cover dots if they must.
 * @param {boolean} spacious
 * @returns {Map<Stop, Box>}
 */
export function placeNames({ points, radius, width, height }, widths, favoured, spacious) {
  const dots = [...points.values()].map(({ x, y }) => (
    { left: x - radius, right: x + radius, top: y - radius, bottom: y + radius }));
  /** @type {Map<Stop, Box>} */
  const placed = new Map();
  /** @type {Box[]} */
  const taken = [];
  const others = [...points.keys()].filter((stop) => !favoured.includes(stop));
  for (const stop of [...favoured, ...others.sort((a, b) => prominence(b) - prominence(a))]) {
    const { x, y } = /** @type {Point} */ (points.get(stop));
    const size = widths.get(stop) ?? 0;
    const gap = radius * 1.6;
    const above = [x - size / 2, y - gap - LABEL_HEIGHT];
    const right = [x + gap + 3, y - LABEL_HEIGHT / 2];
    const below = [x - size / 2, y + gap];
    const corners = stop.children.length === 0 ? [right] : spacious ? [above] : [above, below];
    if (stop.children.length === 0 && favoured.includes(stop)) corners.push(above, below);
    const free = corners
      .map(([left, top]) => ({ left, top, right: left + size, bottom: top + LABEL_HEIGHT }))
      .filter((box) => box.left >= 0 && box.right <= width && box.top >= 0 && box.bottom <= height)
      .filter((box) => !taken.some((other) => overlap(box, other)));
    const box = free.find((one) => !dots.some((dot) => overlap(one, dot))) ?? (favoured.includes(stop) && free[0]);
    if (box) {
      placed.set(stop, box);
      taken.push({ ...box, left: box.left - 8, right: box.right + 8 });
    }
  }
  return placed;
}
