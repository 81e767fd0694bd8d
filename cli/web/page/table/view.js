/** The parts of one frame, with what every panel asks of them. */

import { element } from "../dom.js";
import { plain, words } from "../words.js";

/**
 * @typedef {import("../dom.js").Run} Run
 * @typedef {{text: string, sign: string | null, pips: number, isKept: boolean}} Face
 * @typedef {{name: string, label: string, faces: Face[], owner?: string, isDraw?: boolean, text?: string}} Dice
 * @typedef {{number: number, label: string, isBack: boolean, isTurned: boolean, svg: string, whole: string | null}} Card
 *
 * @typedef {object} Pile
 * @property {string} name
 * @property {string} label
 * @property {string} fullLabel With its owner.
 * @property {string | null} owner
 * @property {number} count
 * @property {"card" | "domino"} shape
 * @property {boolean} isHand
 * @property {"heap" | "fan" | "row" | "chain"} lies
 * @property {Card[]} cards Those that are drawn, from the bottom up.
 * @property {string[]} under The others that are seen, in words.
 *
 * @typedef {object} Button
 * @property {number} number
 * @property {string} does
 * @property {Run[]} runs
 * @property {string} key What may be typed for it.
 * @property {boolean} isOpen
 * @property {boolean} isTicked
 * @property {[string, string] | null} spot The die, the row, the card or the pile that it is.
 * @property {{glyph: string, ink: string | null} | null} sign
 * @property {string | null} emblem Its picture, as the face of a die.
 * @property {string | null} gives What it would write on a score sheet.
 */

export class View {
  /** @param {Record<string, any>} parts */
  constructor(parts) {
    this.parts = parts;
    /** @type {Pile[]} */
    this.piles = parts.piles;
    /** @type {Dice[]} */
    this.dice = parts.dice;
    /** @type {import("../words.js").Look[]} */
    this.seats = parts.seats;
    const offered = /** @type {Button[]} */ (parts.can.pick ? parts.question.buttons : []);
    this.buttons = offered.map((button, number) => ({ ...button, number }));
  }

  /** Whether play waits for somebody at this device. */
  get isAsked() {
    const { can, request, curtain } = this.parts;
    return Boolean(can.pick || can.roll || can.rematch || request?.asksUs || curtain);
  }

  /** @param {string} key @returns {string} */
  word(key) {
    return this.parts.words[key];
  }

  /** @param {Run[]} runs */
  say(runs) {
    return words(runs, this.seats);
  }

  /** @param {string} player */
  look(player) {
    return /** @type {import("../words.js").Look & {held: string}} */ (
      this.seats.find((seat) => seat.player === player)
    );
  }

  /** @param {string} name @param {string | number} key */
  buttonsAt(name, key) {
    return this.buttons.filter(({ spot }) => spot?.[0] === name && spot[1] === String(key));
  }

  /**
   * @param {string} name
   * @param {Button} button
   * @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} children
   */
  pressable(name, button, ...children) {
    const isTick = button.does === "tick";
    const label = plain(button.runs);
    const attributes = {
      "data-button": button.number,
      "data-does": button.does,
      "data-open": button.isOpen,
      "data-typed": button.key,
      "data-key": `${button.does} ${button.spot ?? button.number} ${button.does === "confirm" || label}`,
      "data-advised": this.parts.advice?.button === button.number,
      "data-repeats": button.does === "add",
      "aria-label": button.isOpen ? label : `${label} (${this.word("page-closed")})`,
      "aria-pressed": (isTick || button.isTicked) && String(button.isTicked),
    };
    return element(button.isOpen ? name : `${name}.closed`, attributes, ...children);
  }

  /**
   * The table while this frame's moves are on their way: nothing is asked, and a card that has left
   * its pile has not yet come to another.
   * @param {View} before
   */
  inTransit(before) {
    const piles = before.piles.map((old) => {
      const now = this.piles.find((pile) => pile.name === old.name);
      return now && now.count < old.count ? now : old;
    });
    const can = { ...before.parts.can, pick: false, roll: false };
    const unasked = { question: null, outcome: null, advice: null, request: null };
    const waiting = { ...before.parts.waiting, runs: before.parts.waiting.acting };
    return new View({
      ...before.parts,
      ...unasked,
      can,
      piles,
      waiting,
      throw: null,
      curtain: null,
    });
  }

  /**
   * With these dice on the table, though the turn that they were rolled in may be over `after` it.
   * @param {Dice} roll
   * @param {View} after
   */
  rolling(roll, after) {
    const lies = after.dice.some((one) => one.name === roll.name && one.faces.length);
    const others = this.dice.filter((one) => one.name !== roll.name);
    const isSeen = roll.faces.length > 0;
    return new View({
      ...this.parts,
      dice: lies ? after.dice : isSeen ? [...others, roll] : others,
    });
  }
}
