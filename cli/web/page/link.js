/** Shows a table's frames one after the other, and sends what is picked in the one on show. */

import { Socket } from "./socket.js";

/**
 * @typedef {object} Frame
 * @property {Record<string, any>} parts How everything stands.
 * @property {Set<string>} changed The parts that differ from the frame before.
 * @property {Record<string, any>} news What has happened since that one.
 * @property {() => boolean} isLate Whether several frames wait, so that this one should hurry.
 */

/**
 * @typedef {object} Screen
 * @property {(frame: Frame) => Promise<unknown>} show Play waits until it is done.
 * @property {(isOpen: boolean) => void} connected
 * @property {(why: string, words: Record<string, string>) => void} gone The table cannot be had.
 */

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };

export class Link {
  /** @type {any[]} */
  #waiting = [];
  /** @type {Record<string, any>} */
  #parts = {};
  #at = "";
  #sent = 0;
  #answered = 0;
  #isShowing = false;
  #actedAt = -Infinity;
  #screen;
  #socket;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#socket = new Socket(
      (message) => this.#hear(message),
      (isOpen) => {
        this.#waiting = [];
        this.#at = "";
        this.#sent = this.#answered = 0;
        this.#markBusy();
        screen.connected(isOpen);
      },
    );
    this.#dropSecondTaps();
  }

  /** Until the last pick is answered and shown, another would be meant for the wrong position. */
  get isBusy() {
    return !this.#at || this.#answered < this.#sent;
  }

  /** False if it was not sent. @param {{do: string} & Record<string, unknown>} message */
  act(message) {
    if (this.isBusy || !this.#socket.send({ ...message, at: this.#at })) return false;
    this.#sent += 1;
    this.#actedAt = performance.now();
    this.#markBusy();
    return true;
  }

  reconnect() {
    this.#socket.reconnect();
  }

  /** @param {any} message */
  async #hear(message) {
    if (message.is === "gone") return this.#screen.gone(message.why, message.words);
    this.#waiting.push(message);
    if (this.#isShowing) return;
    this.#isShowing = true;
    for (let next; (next = this.#waiting.shift());) await this.#show(next).catch(reportError);
    this.#isShowing = false;
    this.#markBusy();
  }

  /** @param {any} message */
  async #show(message) {
    const queue = this.#waiting;
    this.#parts = { ...(message.n === 1 ? {} : this.#parts), ...message.parts };
    const changed = new Set(Object.keys(message.parts));
    const isLate = () => queue.length > 1;
    if (changed.has("table")) history.replaceState(null, "", `/table/${message.parts.table.name}`);
    this.#markBusy();
    try {
      await this.#screen.show({ parts: this.#parts, changed, news: message.news, isLate });
    } finally {
      if (queue === this.#waiting) {
        this.#at = message.at;
        this.#answered = message.acts;
        this.#socket.send({ do: "shown", n: message.n });
      }
    }
  }

  #markBusy() {
    document.body.dataset.state = this.isBusy || this.#isShowing ? "busy" : "ready";
  }

  /** The answer to a tap can come before the second half of a double one. */
  #dropSecondTaps() {
    /** @type {PointerEvent | null} */
    let last = null;
    /** @param {PointerEvent} click */
    const guard = (click) => {
      const first = last;
      last = click;
      if (!first || !click.detail || this.#actedAt < first.timeStamp) return;
      const isNear = Math.hypot(click.x - first.x, click.y - first.y) < DOUBLE_TAP.pixels;
      const isSoon = click.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
      const isSecond = click.detail > 1 || (click.pointerType === "touch" && isNear && isSoon);
      const repeats = click.target instanceof Element && click.target.closest("[data-repeats]");
      if (isSecond && !repeats) click.stopPropagation();
    };
    addEventListener("click", /** @type {EventListener} */ (guard), true);
    addEventListener(
      "keydown",
      (key) => key.repeat && key.key === "Enter" && key.preventDefault(),
      true,
    );
  }
}
