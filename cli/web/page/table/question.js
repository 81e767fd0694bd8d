/** What this device is asked, or whom it waits for. */

import { byId, element } from "../dom.js";
import { plain } from "../words.js";
import { diceInPlay, dieFace } from "./dice.js";
import { outcome } from "./ending.js";
import { fill } from "./fill.js";
import { icon } from "./icons.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Button} Button */
/** @typedef {import("../dom.js").Child} Child */

const FEW = 3;

/** @param {View} view */
export function drawQuestion(view) {
  const panel = byId("question");
  panel.classList.toggle("is-asked", view.isAsked);
  if (view.parts.outcome && !view.parts.request) return fill(panel, outcome(view));
  const { lead, aside = [], buttons = [] } = asked(view);
  fill(
    panel,
    view.parts.board && (diceInPlay(view) ?? element("div")),
    element(
      "div.ask",
      {},
      element("p.lead", { id: "lead" }, lead),
      aside,
      buttons.some(Boolean) &&
        element("div.buttons", { role: "group", "aria-labelledby": "lead" }, buttons),
    ),
  );
}

/** @param {View} view @returns {{lead: Child[], aside?: Child[], buttons?: Child[]}} */
function asked(view) {
  const { request, curtain, can, question, waiting, failure } = view.parts;
  /** @param {string} name @param {string} does @param {string} key */
  const deed = (name, does, key) => element(name, { "data-do": does }, view.word(key));
  if (request?.asksUs) {
    const buttons = [
      deed("button.button", "refuse", "page-no"),
      deed("button.button.primary", "agree", "page-yes"),
    ];
    return { lead: view.say(request.runs), buttons };
  }
  if (request) {
    const buttons = [request.isOurs && deed("button.button", "refuse", "page-never-mind")];
    return { lead: view.say(request.runs), buttons };
  }
  if (curtain) {
    const buttons = [!curtain.isDown && deed("button.button.primary", "pass", "page-hide")];
    return { lead: view.say(curtain.runs), buttons };
  }
  if (can.pick) {
    const back = {
      "data-do": "back",
      "aria-label": view.word("page-back"),
      title: view.word("page-back"),
    };
    return {
      lead: view.say(question.runs),
      aside: [
        question.asides.length > 0 && element("p.aside", {}, view.say(question.asides)),
        question.reminder && element("p.aside.reminder", {}, question.reminder),
      ],
      buttons: [
        question.canGoBack && element("button.button.go-back", back, icon("back")),
        ...listed(view),
        can.roll && deed("button.button", "roll", "page-roll-for-me"),
      ],
    };
  }
  if (failure) return { lead: [view.word("page-failed")] };
  if (!waiting) return { lead: [] };
  if (can.roll) {
    // A roll whose die is not shown has nothing else to tap.
    const buttons = [!view.parts.throw && deed("button.button.primary", "roll", "page-roll")];
    return { lead: view.say(waiting.call), buttons };
  }
  if (view.look(waiting.player).held === "open") {
    return {
      lead: [view.word("page-nobody-sits")],
      buttons: [deed("button.button", "seats", "page-seats")],
    };
  }
  return { lead: view.say(waiting.runs) };
}

/** The buttons that are not a card, a die or a row of a sheet. @param {View} view */
function listed(view) {
  const buttons = view.buttons.filter((button) => !isElsewhere(view, button));
  const isOnlyWay =
    view.buttons.filter((one) => one.isOpen).length === 1 && !view.parts.question.isOnBoard;
  const series = seriesAmong(buttons);
  return buttons.flatMap((button) => {
    if (series.includes(button)) {
      const caption =
        button === series[0] && element("p.series", { "aria-hidden": "true" }, stem(button));
      return [caption, view.pressable("button.button", button, button.key)];
    }
    const due = view.parts.throw;
    if (due && !due.isDraw) {
      const face = { text: plain(button.runs), pips: due.hasPips ? Number(button.key) : 0 };
      return view.pressable("button.one-die", button, dieFace(face));
    }
    const isPrimary = button.isOpen && (button.does === "confirm" || isOnlyWay);
    const name = `button.button${isPrimary ? ".primary" : ""}${buttons.length <= FEW ? ".large" : ""}`;
    const label = element("span", {}, view.say(button.runs));
    return view.pressable(
      name,
      button,
      (button.isTicked || button.does === "confirm") && icon("tick"),
      label,
    );
  });
}

/** Many buttons that differ only in a number, as bids do, share one caption. @param {Button[]} buttons */
function seriesAmong(buttons) {
  const numbered = buttons.filter((one) => one.does === "begin" && /^\d+$/.test(one.key));
  const areAlike = numbered.every((one) => stem(one) === stem(numbered[0]));
  return areAlike && numbered.length > FEW ? numbered : [];
}

/** @param {Button} button */
const stem = (button) => plain(button.runs).replace(button.key, "").replace(/\s+…/, "…");

/** @param {View} view @param {Button} button */
function isElsewhere(view, { spot }) {
  if (!spot?.[1] || view.buttonsAt(...spot).length > 1) return false;
  /** @type {{name: string}[]} */
  const things = [...view.piles, ...view.dice, ...view.parts.sheets];
  return things.some(({ name }) => name === spot[0]);
}
