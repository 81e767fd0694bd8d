/** The drawing of the board: its panes, which are the whole of it or each player's side, and tiles. */

import { drawing } from "../dom.js";
import { placed, shape, solid } from "./shapes.js";

/** @typedef {{svg: string, top: [number, number, number]}} Stack `top` is a place and a scale. */
/** @typedef {{ground: string, stack: Stack, words: string}} Face */

/**
 * @typedef {object} Tile
 * @property {string} name
 * @property {boolean} isYard Where a player's pieces wait, which is picked as a tile is.
 * @property {number} x
 * @property {number} y
 * @property {Pane} pane
 * @property {string} outline A path just inside its edge.
 * @property {SVGElement} node It lasts, and so keeps the focus.
 * @property {SVGElement} ground
 * @property {SVGElement} pieces
 * @property {Face} face
 */

const BLANK = { ground: "", stack: { svg: "", top: [0, 0, 1] }, words: "" };

class Pane {
  tiles = shape("g.board-tiles");
  leads = shape("g");
  trail = shape("g");
  marks = shape("g");
  pieces = shape("g.board-pieces");
  badges = shape("g");
  heading = shape("text.board-heading");
  /** From the drawing's units to the pixels of the board's room. */
  matrix = new DOMMatrix();

  /** @param {{owner: string | null, heading: string | null, box: number[], under: string, over: string}} part */
  constructor(part) {
    this.part = part;
    const under = drawing(part.under);
    const edge = /** @type {SVGElement} */ (under[0].cloneNode());
    edge.classList.add("slab-edge");
    const below = shape("g", { "aria-hidden": "true" }, edge, ...under);
    const layers = [...drawing(part.over), this.leads, this.trail, this.marks, this.pieces];
    const above = shape(
      "g.board-above",
      { "aria-hidden": "true" },
      ...layers,
      this.badges,
      this.heading,
    );
    this.node = shape("g.board-pane", {}, below, this.tiles, above);
  }

  get scale() {
    return Math.hypot(this.matrix.a, this.matrix.b);
  }
}

export class Surface {
  /** @type {Map<string, Tile>} */
  tiles = new Map();

  /** @param {any} part */
  constructor(part) {
    this.part = part;
    /** @type {Pane[]} */
    this.panes = part.panes.map((/** @type {any} */ pane) => new Pane(pane));
    this.node = shape(`svg.board-drawing.of-${part.shape}`, {}, ...this.panes.map((p) => p.node));
    this.node.classList.toggle("has-sides", this.panes.length > 1);
    for (const [name, x, y, number, kind] of part.tiles) {
      const [pane, [area, outline]] = [this.panes[number], part.outlines[kind]];
      const [ground, pieces] = [shape("g", { "aria-hidden": "true" }), placed({ x, y })];
      const node = placed({ x, y }, ground, shape("path.tile-touch", { d: area }));
      const isYard = part.yards.includes(name);
      node.dataset[isYard ? "yard" : "tile"] = name;
      node.setAttribute("role", "button");
      pane.tiles.append(node);
      pane.pieces.append(pieces);
      const face = /** @type {Face} */ (BLANK);
      this.tiles.set(name, { name, isYard, x, y, pane, outline, node, ground, pieces, face });
    }
    this.list = [...this.tiles.values()];
  }

  /** Redraws what differs. @param {Record<string, any>} parts @param {Tile} [only] */
  draw(parts, only) {
    const size = this.part.batch;
    this.list.forEach((tile, n) => {
      /** @type {Face} */
      const face = parts[`tiles${Math.floor(n / size)}`][n % size];
      if (face === tile.face || (only && tile !== only)) return;
      if (face.ground !== tile.face.ground) tile.ground.replaceChildren(...parsed(face.ground));
      if (face.words !== tile.face.words) tile.node.setAttribute("aria-label", face.words);
      this.lay(tile, face.stack);
      tile.face = face;
    });
  }

  /** @param {string[]} leads By pane. */
  drawLeads(leads) {
    this.panes.forEach((pane, n) => pane.leads.replaceChildren(...drawing(leads[n])));
  }

  /** @param {Tile} tile @param {Stack} stack */
  lay(tile, stack) {
    if (stack.svg !== tile.face.stack.svg) tile.pieces.replaceChildren(...solid(stack.svg));
    tile.face = { ...tile.face, stack };
  }

  /** @param {EventTarget | null} target */
  tileOf(target) {
    const node = target instanceof Element ? target.closest("[data-tile], [data-yard]") : null;
    return this.tiles.get(node?.getAttribute("data-tile") ?? node?.getAttribute("data-yard") ?? "");
  }

  /**
   * Where the top piece of a stack is in the board's room, and how many pixels each unit of it has.
   * @param {Tile} tile
   */
  spot(tile, stack = tile.face.stack) {
    const [across, down, size] = stack.top;
    const { x, y } = tile.pane.matrix.transformPoint({ x: tile.x + across, y: tile.y + down });
    return { x, y, scale: size * tile.pane.scale };
  }

  /** The same on the screen. @param {Tile} tile */
  onScreen(tile, stack = tile.face.stack) {
    const [room, spot] = [this.node.getBoundingClientRect(), this.spot(tile, stack)];
    return { ...spot, x: room.x + spot.x, y: room.y + spot.y };
  }
}

/** @type {Map<string, SVGElement[]>} */
const known = new Map();

/** Most tiles look alike, and a copy is much quicker than the parser. @param {string} markup */
function parsed(markup) {
  if (known.size > 500) known.clear();
  const nodes = known.get(markup) ?? drawing(markup);
  known.set(markup, nodes);
  return nodes.map((node) => node.cloneNode(true));
}
