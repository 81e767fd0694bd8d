/** Dice as they lie, the die that waits to be tapped, and the tumble between the two. */

import { byId, element } from "../dom.js";
import { mayMove } from "../settings.js";
import { icon, picture } from "./icons.js";
import { pause } from "./pace.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Dice} Dice */

const TUMBLE = 620;
const FLICKER = 85;
const LAST_LOOK = 750;
const CARD_TEXT = 2400;
const MOST_CUBES = 6;
/** For each number, the cells of a grid of three by three that have a pip. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {{text: string, sign: string | null, pips: number}} face @param {boolean} isDraw */
export function dieFace({ text, sign, pips }, isDraw = false) {
  const size = sign || [...text].length <= 2 ? "short" : "long";
  const attributes = {
    role: "img",
    "aria-label": text,
    title: sign && text,
    "data-pips": pips || null,
  };
  const name = `span.${isDraw ? "drawn" : "rolled"}.${pips ? "dotted" : size}`;
  return element(name, attributes, pips ? dots(pips) : (sign ?? text));
}

/** @param {number} pips */
const dots = (pips) =>
  [..."012345678"].map((cell) => element(PIPS[pips].includes(cell) ? "i.dot" : "i"));

/** @param {View} view @param {Dice} dice */
export function handful(view, dice) {
  const attributes = { role: "group", "aria-label": dice.label, "data-dice": dice.name };
  if (dice.text) {
    const title = element("b", {}, dice.faces[0].text);
    return element("div.handful", attributes, element("p.drawn.card-text", {}, title, dice.text));
  }
  const faces = dice.faces.map((face, number) => {
    const [button] = view.buttonsAt(dice.name, number);
    const isKept = button ? button.isTicked : face.isKept;
    const drawn = [
      dieFace(face, dice.isDraw),
      isKept && element("span.kept-mark", {}, icon("tick")),
    ];
    const name = isKept ? "one-die.kept" : "one-die";
    return button
      ? view.pressable(`button.${name}`, button, drawn)
      : element(`span.${name}`, {}, drawn);
  });
  return element("div.handful", attributes, faces.length ? faces : picture("cup"));
}

/** Those that are nobody's or this seat's, and those that are about to be rolled. @param {View} view */
export function diceInPlay(view) {
  const { seat, can, board, throw: due } = view.parts;
  const isStale = (/** @type {Dice} */ one) => one.name === due?.name && !one.faces[0]?.isKept;
  const seen = view.dice.filter(
    (one) => (one.owner ?? seat) === seat && one.faces.length && !isStale(one),
  );
  // Beside a board, a card with a text takes all the room, and so do real dice to be entered.
  const cards = seen.filter((one) => one.text);
  const lying = board && cards.length ? cards : seen;
  const rolls = view.buttons.filter(
    ({ spot }) => spot && !spot[1] && !view.piles.some(({ name }) => name === spot[0]),
  );
  const again = rolls.length === 1 ? rolls[0] : null;
  const groups = lying.map((one) =>
    one.name === again?.spot?.[0] ? rollingBy(again, handful(view, one)) : handful(view, one),
  );
  const isUnrolled = again && !lying.some((one) => one.name === again.spot?.[0]);
  const next = due
    ? !(board && can.pick) && toThrow(view)
    : isUnrolled && rollingBy(again, picture("cube"));
  const count = lying.flatMap((one) => one.faces).length + (next ? (due?.count ?? 1) : 0);
  return count ? element("div.dice", { style: `--dice: ${count}` }, groups, next) : null;
}

/** It does what that button does, which is the one for keys. @param {import("./view.js").Button} button @param {Element} die */
const rollingBy = (button, die) => element("div.throw", { "data-for": button.number }, die);

/** @param {View} view */
function toThrow(view) {
  const { can, throw: due } = view.parts;
  const cubes = Array.from({ length: Math.min(due.count, MOST_CUBES) }, () =>
    due.isDraw
      ? element("span.drawn.short.unturned", { "aria-hidden": "true" }, "?")
      : picture("cube"),
  );
  if (!can.roll || can.pick) return element("span.throw", {}, cubes);
  const label = view.word(due.isDraw ? "page-draw" : "page-roll");
  return element("button.throw", { "data-do": "roll", "aria-label": label }, cubes);
}

/**
 * Dice that do not stay on the table `after` it are left in sight for a moment.
 * @param {Dice} roll
 * @param {View} after
 * @param {import("../link.js").Frame} frame
 */
export async function tumble(roll, after, frame) {
  const groups = [...byId("table").querySelectorAll("[data-dice]")];
  const group = groups.find((node) => node.getAttribute("data-dice") === roll.name);
  if (!group) return;
  const faces = [...group.querySelectorAll(":not(.kept) > .rolled, .drawn")];
  if (mayMove() && !frame.isLate()) await Promise.all(faces.map(roll.isDraw ? turnOver : bounce));
  const lying = after.dice.find((one) => one.name === roll.name);
  if (roll.text && !(lying && after.isAsked)) await pause(CARD_TEXT, frame);
  else if (!lying || after.parts.throw?.name === roll.name) await pause(LAST_LOOK, frame);
}

/** @param {Element} face */
const turnOver = (face) =>
  played(face, [
    { transform: "perspective(300px) rotateY(180deg)", color: "transparent" },
    { transform: "perspective(300px) rotateY(90deg) scale(1.3)", color: "transparent" },
    { transform: "none" },
  ]);

/** @param {Element} face @param {number} number */
async function bounce(face, number) {
  const shown = [...face.childNodes];
  const isDotted = face.hasAttribute("data-pips");
  const flick = () =>
    face.replaceChildren(...(isDotted ? dots(1 + Math.floor(6 * Math.random())) : []));
  const flicker = setInterval(flick, FLICKER);
  const way = number % 2 ? -1 : 1;
  flick();
  await played(face, [
    { transform: `translate(${-20 * way}%, 0) rotate(${-540 * way}deg) scale(0.8)` },
    { transform: `translate(${15 * way}%, -55%) rotate(${-300 * way}deg) scale(1.2)`, offset: 0.3 },
    { transform: `translate(${10 * way}%, 5%) rotate(${-110 * way}deg)`, offset: 0.62 },
    { transform: `translate(0, -15%) rotate(${-30 * way}deg)`, offset: 0.8 },
    { transform: "none" },
  ]);
  clearInterval(flicker);
  face.replaceChildren(...shown);
}

/** By the clock, since a hidden page finishes no animation. @param {Element} node @param {Keyframe[]} steps */
function played(node, steps) {
  node.animate(steps, TUMBLE);
  return new Promise((resolve) => setTimeout(resolve, TUMBLE));
}
