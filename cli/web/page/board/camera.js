/** Fits the board to its room, and lets it be zoomed and panned. */

import { element } from "../dom.js";
import { sidesPose, wholePose } from "./poses.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {import("./surface.js").Tile} Tile */

/** Scales, in pixels for each of a tile's 100 units. */
const TINY = 0.19;
const HANDY = 0.42;
const CLOSEST = 1.1;
const STEP = 1.6;
const BUTTONS = 50;

export class Camera {
  #zoom = 1;
  #shift = { x: 0, y: 0 };
  #large = 0;
  #room = { width: 1, height: 1 };
  /** @type {import("./poses.js").Pose} */
  #pose = { matrices: [], scale: 1, isTurned: false };
  #needsButtons = false;
  #surface;

  /** @param {import("./surface.js").Surface} surface @param {Record<string, string>} words */
  constructor(surface, words) {
    this.#surface = surface;
    /** @param {string} sign @param {string} key @param {number} factor */
    const button = (sign, key, factor) => {
      const onclick = () => this.zoom(factor);
      // The board itself takes + and -, so these need no tab stop.
      const attributes = { "aria-label": words[key], tabindex: -1, "data-repeats": true, onclick };
      return element("button", { type: "button", ...attributes }, sign);
    };
    const both = [button("+", "board-zoom-in", STEP), button("−", "board-zoom-out", 1 / STEP)];
    this.buttons = element("div.board-zoom", { hidden: true }, both);
  }

  get isZoomed() {
    return this.#zoom > 1;
  }

  fit() {
    const { width, height } = this.#surface.node.getBoundingClientRect();
    if (!width || !height) return;
    this.#room = { width, height };
    const whole = this.#posed(this.#room);
    const isWide = width > height;
    this.#needsButtons = whole.scale < TINY;
    this.buttons.classList.toggle("in-a-column", isWide);
    const rest = isWide ? { width: width - BUTTONS, height } : { width, height: height - BUTTONS };
    this.#pose = this.#needsButtons ? this.#posed(rest) : whole;
    this.#surface.node.classList.toggle("is-turned", this.#pose.isTurned);
    this.#apply();
  }

  /** Makes this tile's side the large one. False if it is no smaller than another. @param {Tile} tile */
  enlarge({ pane }) {
    const { panes } = this.#surface;
    const wasSmall = pane.scale < 0.8 * panes[this.#large].scale;
    if (panes[this.#large] !== pane) {
      this.#large = panes.indexOf(pane);
      if (wasSmall) this.#zoom = 1;
      this.fit();
    }
    return wasSmall;
  }

  /** Comes closer, and says so, if a finger cannot tell this tile from the next. @param {Tile} tile */
  approach(tile) {
    const isTiny = tile.pane.scale < TINY;
    if (isTiny) this.zoom(HANDY / tile.pane.scale, this.#surface.spot(tile));
    return isTiny;
  }

  /** @param {number} factor @param {Point} about In the room. It stays where it is. */
  zoom(factor, about = { x: this.#room.width / 2, y: this.#room.height / 2 }) {
    const zoom = Math.max(Math.min(this.#zoom * factor, CLOSEST / this.#pose.scale), 1);
    const [{ x, y }, gain] = [this.#shift, zoom / this.#zoom];
    this.#shift = { x: about.x - (about.x - x) * gain, y: about.y - (about.y - y) * gain };
    this.#zoom = zoom < 1.02 ? 1 : zoom;
    this.#apply();
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.#shift = { x: this.#shift.x + across, y: this.#shift.y + down };
    this.#apply();
  }

  /** Pans if the tile is out of sight. @param {Tile} tile */
  reveal(tile) {
    const [{ x, y, scale }, { width, height }] = [this.#surface.spot(tile), this.#room];
    const isSeen = Math.min(x, y, width - x, height - y) > 50 * scale;
    if (this.isZoomed && !isSeen) this.pan(width / 2 - x, height / 2 - y);
  }

  /** @param {import("./poses.js").Size} room */
  #posed(room) {
    const { panes, part } = this.#surface;
    const boxes = panes.map((pane) => pane.part.box);
    if (panes.length > 1) return sidesPose(boxes, room, this.#large);
    return wholePose(boxes[0], room, part.mayTurn, this.#pose.isTurned);
  }

  #apply() {
    // It can be pulled clear of the buttons.
    const slack = this.isZoomed ? BUTTONS : 0;
    /** @param {number} shift @param {number} length */
    const kept = (shift, length) => Math.max(Math.min(shift, 0), length * (1 - this.#zoom) - slack);
    const x = kept(this.#shift.x, this.#room.width);
    const y = kept(this.#shift.y, this.#room.height);
    this.#shift = { x, y };
    const view = new DOMMatrix().translate(x, y).scale(this.#zoom);
    this.#pose.matrices.forEach((matrix, n) => {
      const pane = this.#surface.panes[n];
      pane.matrix = view.multiply(matrix);
      const { a, b, c, d, e, f } = pane.matrix;
      pane.node.style.transform = `matrix(${[a, b, c, d, e, f]})`;
      pane.marks.style.setProperty("--width", `${Math.min(Math.max(2.8 / pane.scale, 6), 12)}px`);
      const fitting = (1.7 * pane.part.box[2]) / (pane.heading.textContent?.length || 1);
      pane.heading.setAttribute("font-size", String(Math.min(15 / pane.scale, fitting)));
    });
    this.#surface.node.classList.toggle("is-zoomed", this.isZoomed);
    this.buttons.hidden = !this.isZoomed && !this.#needsButtons;
  }
}
