/** Says in words what is on a tile, beside it. */

import { element } from "../dom.js";

/** It hides other tiles, so it stays only until it has been read. In milliseconds. */
const LEAST = 2500;
const EACH_LETTER = 60;

export class Tip {
  /** A screen reader has the same words from the tile itself. */
  node = element("div.board-tip", { hidden: true, "aria-hidden": "true" });
  #timer = 0;
  #surface;

  /** @param {import("./surface.js").Surface} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /** @param {import("./surface.js").Tile} tile */
  show(tile, { after = 0, aside = "" } = {}) {
    this.hide();
    this.#timer = setTimeout(() => {
      const { x, y, scale } = this.#surface.spot(tile);
      this.node.replaceChildren(tile.face.words, ...(aside ? [element("small", {}, aside)] : []));
      this.node.style.left = "0";
      this.node.hidden = false;
      const room = this.#surface.node.getBoundingClientRect();
      const { width, height } = this.node.getBoundingClientRect();
      const clear = Math.max(55 * scale, 18) + 4;
      const top = y - clear - height > 0 ? y - clear - height : y + clear;
      this.node.style.left = `${Math.max(Math.min(x - width / 2, room.width - width), 0)}px`;
      this.node.style.top = `${top}px`;
      this.#timer = setTimeout(
        () => this.hide(),
        LEAST + EACH_LETTER * (tile.face.words + aside).length,
      );
    }, after);
  }

  hide() {
    clearTimeout(this.#timer);
    this.node.hidden = true;
  }
}
