/** The board is one tab stop, with a cursor that the arrows move over tiles of any shape. */

import { distance, placed } from "./shapes.js";
import { cased } from "./signs.js";

/** @typedef {import("./surface.js").Tile} Tile */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const PAGES = { PageUp: -1, PageDown: 1 };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.6, "=": 1.6, "-": 1 / 1.6 };

export class Keyboard {
  /** @type {SVGElement | undefined} */
  #frame;
  /** Up and down keep to the column in which they began, though rows of hexes interlock. */
  #column = NaN;
  #isNew = true;
  #view;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.#view = view;
    this.cursor = view.surface.list[0];
    this.cursor.node.tabIndex = 0;
    view.node.addEventListener("keydown", (key) => this.#press(key));
    view.node.addEventListener("focusin", (event) => {
      const tile = view.surface.tileOf(event.target);
      if (tile) this.moveTo(tile);
    });
    view.node.addEventListener("focusout", () => {
      this.#frame?.remove();
      view.tip.hide();
    });
  }

  /** The focus follows, if the board has it. @param {Tile} tile */
  moveTo(tile) {
    const { node, camera, tip, words } = this.#view;
    const [old, hasFocus] = [this.cursor, node.contains(document.activeElement)];
    this.cursor = tile;
    tile.node.tabIndex = 0;
    if (hasFocus) tile.node.focus({ preventScroll: true });
    if (old !== tile) old.node.removeAttribute("tabindex");
    this.#frame?.remove();
    if (!tile.node.matches(":focus-visible")) return;
    this.#frame = placed(tile, cased("is-cursor", tile.outline));
    tile.pane.badges.before(this.#frame);
    camera.enlarge(tile);
    camera.reveal(tile);
    tip.show(tile, { aside: this.#isNew ? words["board-keys"] : "" });
  }

  /** To the nearest tile that can be picked, unless it is on one. */
  follow() {
    const here = this.cursor;
    const open = this.#open();
    const nearest = open.reduce((a, b) => (distance(here, b) < distance(here, a) ? b : a), open[0]);
    this.#column = NaN;
    this.moveTo(nearest ?? here);
  }

  #open() {
    return this.#view.surface.list.filter((tile) => this.#view.isOpen(tile));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.#view.surface.tileOf(event.target)) return;
    this.#isNew = false;
    const [across, down] = ARROWS[key] ?? [0, 0];
    if (key in PAGES || (key in ARROWS && shiftKey)) this.#skip(PAGES[key] ?? across + down);
    else if (key in ARROWS) this.#step(across, down);
    else if (key in ZOOMS) this.#zoom(ZOOMS[key]);
    else if ((key === "Enter" || key === " ") && this.#view.isAsked) {
      if (!event.repeat) this.#view.pick(this.cursor);
    } else return;
    event.preventDefault();
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.#view.camera.zoom(factor, this.#view.surface.spot(this.cursor));
    this.moveTo(this.cursor);
  }

  /** Through the open tiles as one reads, and round again. @param {number} way */
  #skip(way) {
    const { surface } = this.#view;
    const order = [...new Set([...this.#open(), this.cursor])]
      .map((tile) => ({ tile, ...surface.spot(tile, { svg: "", top: [0, 0, 1] }) }))
      .sort((a, b) => Math.round(a.y - b.y) || a.x - b.x)
      .map(({ tile }) => tile);
    this.#column = NaN;
    this.moveTo(order[(order.indexOf(this.cursor) + way + order.length) % order.length]);
  }

  /** To the nearest tile that lies that way on the screen. @param {number} across @param {number} down */
  #step(across, down) {
    const { surface } = this.#view;
    const centre = (/** @type {Tile} */ tile) => surface.spot(tile, { svg: "", top: [0, 0, 1] });
    const here = centre(this.cursor);
    if (across || Number.isNaN(this.#column)) this.#column = across ? NaN : here.x;
    let [best, least] = [this.cursor, Infinity];
    for (const tile of surface.list) {
      const { x, y } = centre(tile);
      const ahead = (x - here.x) * across + (y - here.y) * down;
      const aside = Math.abs(across ? y - here.y : x - here.x);
      const cost = ahead + 1.7 * aside + (across ? 0 : Math.abs(x - this.#column) / 100);
      if (ahead > 1 && cost < least) [best, least] = [tile, cost];
    }
    this.moveTo(best);
  }
}
