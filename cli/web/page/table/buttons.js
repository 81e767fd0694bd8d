/** The buttons that are not a card, a die or a row of a sheet. */

import { element } from "../dom.js";
import { plain } from "../words.js";
import { dieFace } from "./dice.js";
import { icon } from "./icons.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Button} Button */

const FEW = 3;

/** @param {View} view */
export function buttonsUnderQuestion(view) {
  const buttons = loose(view).filter((button) => !isOnDesk(view, button));
  const series = seriesAmong(buttons);
  const isOnlyWay =
    view.buttons.filter((one) => one.isOpen).length === 1 && !view.parts.question.isOnBoard;
  const due = view.parts.throw;
  const drawn = buttons.map((button) => {
    if (series.includes(button)) {
      const caption =
        button === series[0] && element("p.series", { "aria-hidden": "true" }, stem(button));
      return [caption, view.pressable("button.button", button, button.key)];
    }
    if (due && !due.isDraw) {
      const pips = due.hasPips ? Number(button.key) : 0;
      const face = { text: plain(button.runs), sign: button.emblem, pips };
      return view.pressable("button.one-die", button, dieFace(face));
    }
    const isPrimary = button.isOpen && (button.does === "confirm" || isOnlyWay);
    const name = `button.button${isPrimary ? ".primary" : ""}${buttons.length <= FEW ? ".large" : ""}`;
    return view.pressable(name, button, labelled(view, button));
  });
  // What is tapped again and again has a row to itself, so that it stays under the finger.
  const count = buttons.filter(({ does }) => does === "tick" || does === "add").length;
  return [
    count > 0 && element("div.buttons", {}, ...drawn.slice(0, count)),
    ...drawn.slice(count).flat(),
  ];
}

/** @param {View} view */
export function buttonsOnDesk(view) {
  const buttons = loose(view).filter((button) => isOnDesk(view, button));
  const drawn = buttons.map((button) =>
    view.pressable("button.button", button, labelled(view, button)),
  );
  return (
    drawn.length > 0 &&
    element("div.buttons.on-desk", { role: "group", "aria-labelledby": "lead" }, drawn)
  );
}

/** A game of nothing but signs or ticks has them in the middle of the table. @param {View} view @param {Button} button */
function isOnDesk(view, button) {
  const isBare = !view.parts.board && !view.piles.length && !view.parts.sheets.length;
  return isBare && !view.parts.throw && (button.does === "tick" || Boolean(button.sign));
}

/** @param {View} view */
function loose(view) {
  /** @type {{name: string}[]} */
  const things = [...view.piles, ...view.dice, ...view.parts.sheets];
  return view.buttons.filter(
    ({ spot }) =>
      !spot?.[1] ||
      view.buttonsAt(...spot).length > 1 ||
      !things.some(({ name }) => name === spot[0]),
  );
}

/** @param {View} view @param {Button} button */
function labelled(view, { does, runs, sign, isTicked }) {
  if (!sign)
    return [(isTicked || does === "confirm") && icon("tick"), element("span", {}, view.say(runs))];
  const glyph = element("b.glyph", { style: sign.ink && `color: ${sign.ink}` }, sign.glyph);
  return [glyph, element("span", {}, plain(runs).replace(sign.glyph, ""))];
}

/** Many buttons that differ only in a number, as bids do, share one caption. @param {Button[]} buttons */
function seriesAmong(buttons) {
  const numbered = buttons.filter((one) => one.does === "begin" && /^\d+$/.test(one.key));
  const areAlike = numbered.every((one) => stem(one) === stem(numbered[0]));
  return areAlike && numbered.length > FEW ? numbered : [];
}

/** @param {Button} button */
const stem = (button) => plain(button.runs).replace(button.key, "").replace(/\s+…/, "…");
