/** Shows what can be picked, what is picked, the hint, and which tile was refused. */

import { placed, shape } from "./shapes.js";
import { cased, noEntry, pointer, ringed, surcharge, tick } from "./signs.js";

/** @typedef {import("./surface.js").Tile} Tile */
/** @typedef {{svg: string, to: Record<string, number>}} Grip With no `svg`, it cannot be dragged. */

/**
 * @typedef {object} Picks
 * @property {Record<string, number>} open With how much more each costs.
 * @property {string | null} origin
 * @property {string | null} tile
 * @property {string | null} [onward] The only tile that the only piece can go to.
 * @property {string[]} ticked
 * @property {Record<string, Grip>} grips
 */

/** @type {Picks} */
export const NO_PICKS = { open: {}, origin: null, tile: null, ticked: [], grips: {} };

/** Where more tiles than this are open, and a third of a side, each has only a small mark. */
const CROWD = 16;
const MOST_STIRRING = 32;

export class Marks {
  /** @type {Map<Tile, string[]>} */
  #notes = new Map();
  #surface;
  #words;

  /** @param {import("./surface.js").Surface} surface @param {Record<string, string>} words */
  constructor(surface, words) {
    this.#surface = surface;
    this.#words = words;
  }

  /** @param {Picks} picks @param {string | null} advised */
  show(picks, advised) {
    const noted = this.#notes;
    this.hide();
    this.#notes = new Map();
    const open = Object.entries(picks.open);
    const { list, panes } = this.#surface;
    const isCrowded = open.length > Math.max(CROWD, list.length / panes.length / 3);
    const specks = new Map(panes.map((pane) => [pane, ""]));
    for (const [name, more] of open) {
      const tile = this.#note(name, more ? `${this.#words["board-dearer"]} +${more}` : "");
      if (!tile) continue;
      this.#note(name, this.#words["board-open"]);
      const isPiece = !picks.origin && Object.hasOwn(picks.grips, name);
      if (isPiece && open.length <= MOST_STIRRING) tile.pieces.classList.add("is-inviting");
      if (isCrowded && !more && !tile.face.stack.svg)
        specks.set(tile.pane, `${specks.get(tile.pane)}M${tile.x} ${tile.y}h.1`);
      else if (isPiece) this.#add(tile, this.#round(tile, "is-open"));
      else this.#add(tile, cased(more ? "is-dearer" : "is-open.is-lit", tile.outline));
    }
    for (const [pane, d] of specks) if (d) pane.marks.append(cased("is-speck", d));
    const origin = this.#note(picks.origin, this.#words["board-picked"]);
    if (origin) this.#add(origin, this.#round(origin, "is-picked"));
    origin?.pieces.classList.add("is-lifted");
    const chosen = this.#note(picks.tile, this.#words["board-picked"]);
    if (chosen) this.#add(chosen, cased("is-picked", chosen.outline));
    for (const [name, more] of open) if (more) this.#pin(this.#note(name), surcharge(more));
    for (const name of picks.ticked)
      this.#pin(this.#note(name, this.#words["board-ticked"]), tick());
    const hint = this.#note(advised, this.#words["board-advised"]);
    const [x, y] = hint?.face.stack.top ?? [0, 0];
    if (hint) this.#pin(hint, placed({ x, y }, pointer()));
    // Only what differs is written, since thousands of tiles may stay open.
    for (const tile of new Set([...noted.keys(), ...this.#notes.keys()])) {
      const label = [tile.face.words, ...(this.#notes.get(tile) ?? [])].join(", ");
      if (tile.node.getAttribute("aria-label") !== label)
        tile.node.setAttribute("aria-label", label);
      tile.node.toggleAttribute("data-open", Object.hasOwn(picks.open, tile.name));
    }
  }

  /** It stays until something else is shown. @param {Tile} tile */
  refuse(tile) {
    const [x, y] = tile.face.stack.top;
    this.#pin(tile, placed({ x, y }, shape("g.upright", {}, noEntry())));
  }

  hide() {
    for (const pane of this.#surface.panes) {
      pane.marks.replaceChildren();
      pane.badges.replaceChildren();
    }
    for (const node of this.#surface.node.querySelectorAll(".is-inviting, .is-lifted")) {
      node.classList.remove("is-inviting", "is-lifted");
    }
  }

  /** A ring would be lost under a card, and would hide a hole. @param {Tile} tile @param {string} name */
  #round(tile, name) {
    const isFilled =
      tile.pieces.querySelector(".front, .back") ?? tile.ground.querySelector(".hollow");
    const [x, y, scale] = tile.face.stack.top;
    const size = name === "is-picked" && scale >= 1 ? 1.15 * scale : scale;
    return isFilled || tile.isYard ? cased(name, tile.outline) : ringed(name, [x, y, size]);
  }

  /** Adds to what a screen reader says of the tile. @param {string | null} name */
  #note(name, words = "") {
    const tile = this.#surface.tiles.get(name ?? "");
    if (tile) this.#notes.set(tile, [...(this.#notes.get(tile) ?? []), ...(words ? [words] : [])]);
    return tile;
  }

  /** Over the pieces. @param {Tile | undefined} tile @param {Node} mark */
  #pin(tile, mark) {
    tile?.pane.badges.append(placed(tile, mark));
  }

  /** Under them. @param {Tile | undefined} tile @param {Node} mark */
  #add(tile, mark) {
    tile?.pane.marks.append(placed(tile, mark));
  }
}
