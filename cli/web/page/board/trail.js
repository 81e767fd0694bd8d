/** Marks the last move and the way that it took, so that it is plain even if nothing slid. */

import { between, burst, distance, placed, shape } from "./shapes.js";
import { cased } from "./signs.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {import("./surface.js").Tile} Tile */
/** @typedef {{kind: string, way: string[], colour: string}} Stretch */

const BRACKETS = "M-46-22v-24h24M22-46h24v24M46 22v24h-24M-22 46h-24v-24";
const BOWS = new Map(Object.entries({ jump: 0.18, carry: 0.25, swap: 0.25 }));

export const brackets = () => cased("is-last", BRACKETS);

/** @param {import("./surface.js").Surface} surface @param {Stretch[]} stretches */
export function showTrail(surface, stretches) {
  for (const pane of surface.panes) pane.trail.replaceChildren();
  /** @type {Set<Tile>} */
  const ends = new Set();
  const isPits = surface.part.shape === "links";
  for (const { kind, way, colour } of stretches) {
    const tiles = way.flatMap((name) => surface.tiles.get(name) ?? []);
    const [first, last] = [tiles[0], tiles[tiles.length - 1]];
    if (!first) continue;
    const marks = shape("g.board-trail", { color: colour || "#33291f" });
    if (kind === "capture")
      marks.append(placed(centre(first), burst(first.face.stack.svg ? 56 : 30)));
    else if (kind === "flip")
      marks.append(placed(centre(last), shape("circle.was-turned", { r: isPits ? 54 : 44 })));
    else if (!surface.tiles.has(way[way.length - 1])) marks.append(origin(first));
    else ends.add(last);
    if (tiles.length > 1 && first.pane === last.pane) {
      ends.delete(first === last ? tiles[1] : first);
      const isPoints = surface.part.shape === "points";
      const places = (isPoints ? [first, last] : tiles).map(centre);
      marks.append(origin(first), line(isPoints ? "jump" : kind, places));
    }
    first.pane.trail.append(marks);
  }
  for (const tile of ends) tile.pane.trail.append(placed(centre(tile), brackets()));
}

/** @param {Tile} tile */
function centre({ x, y, face }) {
  const [across, down, scale] = face.stack.top;
  return scale > 1 ? { x: x + across, y: y + down } : { x, y };
}

/** @param {Tile} tile */
const origin = (tile) => placed(centre(tile), shape("circle.set-out", { r: 24 }));

/** @param {string} kind @param {Point[]} places */
function line(kind, places) {
  const [start, end] = [places[0], places[places.length - 1]];
  if (!BOWS.has(kind))
    return cased(`went.by-${kind}`, `M${places.map(({ x, y }) => [x, y]).join(" ")}`);
  const bow = Math.min(BOWS.get(kind) ?? 0, 120 / (distance(start, end) || 1));
  const { x, y } = between(start, end, 0.5);
  const bend = [x + (end.y - start.y) * bow, y - (end.x - start.x) * bow];
  return cased(`went.by-${kind}`, `M${start.x} ${start.y}Q${bend} ${end.x} ${end.y}`);
}
