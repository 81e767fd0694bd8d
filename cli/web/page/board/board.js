/** The board of a table, and all that moves. */

/** @typedef {{placeOf: (name: string) => DOMRect | null}} Stage */

export class Board {
  legend = document.createElement("ul");
  #container;

  /** @param {HTMLElement} container @param {import("../link.js").Link} _link */
  constructor(container, _link) {
    this.#container = container;
  }

  /** @param {import("../link.js").Frame} frame @param {Stage} _stage */
  async show(frame, _stage) {
    this.#container.hidden = !frame.parts.board;
  }

  focus() {
    this.#container.focus();
  }
}
