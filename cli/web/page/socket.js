/** A WebSocket to the address of this very page, which comes back whenever it is cut. */

import { setting } from "./settings.js";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 2000;
const LONG_SLEEP = 5000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #pause = FIRST_PAUSE;
  #timer = 0;
  #hiddenAt = 0;
  #hear;
  #change;

  /**
   * @param {(message: any) => void} hear
   * @param {(isOpen: boolean) => void} change
   */
  constructor(hear, change) {
    this.#hear = hear;
    this.#change = change;
    // A phone that has slept may think that a dead socket is open.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#hiddenAt = Date.now();
      else if (Date.now() - this.#hiddenAt > LONG_SLEEP) this.reconnect();
    });
    addEventListener("online", () => this.reconnect());
    this.reconnect();
  }

  /** False if the line is down. @param {object} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Also after the language has been changed. */
  reconnect() {
    clearTimeout(this.#timer);
    const old = this.#socket;
    const query = new URLSearchParams({ lang: setting("lang") });
    const socket = new WebSocket(`ws://${location.host}${location.pathname}?${query}`);
    this.#socket = socket;
    old?.close();
    socket.onopen = () => socket === this.#socket && this.#change(true);
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      const message = JSON.parse(event.data);
      this.#pause = message.is === "gone" ? LONGEST_PAUSE : FIRST_PAUSE;
      this.#hear(message);
    };
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      this.#change(false);
      this.#timer = setTimeout(() => this.reconnect(), this.#pause);
      this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
    };
  }
}
