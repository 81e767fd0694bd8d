/** What this device is asked, or whom it waits for. */

import { byId, element } from "../dom.js";
import { buttonsUnderQuestion } from "./buttons.js";
import { diceInPlay } from "./dice.js";
import { outcome } from "./ending.js";
import { fill } from "./fill.js";
import { icon } from "./icons.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("../dom.js").Child} Child */

/** @param {View} view */
export function drawQuestion(view) {
  const panel = byId("question");
  panel.classList.toggle("is-asked", view.isAsked);
  if (view.parts.outcome && !view.parts.request) return fill(panel, outcome(view));
  const { lead, aside = [], buttons = [] } = asked(view);
  const hasButtons = buttons.some(Boolean);
  const label = view.word("page-back");
  const back =
    view.parts.can.pick &&
    view.parts.question.canGoBack &&
    element(
      "button.button",
      { "data-do": "back", "aria-label": label, title: label },
      icon("back"),
    );
  fill(
    panel,
    view.parts.board && (diceInPlay(view) ?? element("div")),
    element(
      "div.ask",
      {},
      element("p.lead", { id: "lead" }, lead),
      aside,
      hasButtons &&
        element("div.buttons", { role: "group", "aria-labelledby": "lead" }, buttons, back),
    ),
    !hasButtons && back,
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
    return {
      lead: view.say(question.runs),
      aside: [
        question.asides.length > 0 && element("p.aside", {}, view.say(question.asides)),
        !view.dice.some(({ text }) => text === question.reminder) &&
          question.reminder &&
          element("p.aside.reminder", {}, question.reminder),
      ],
      buttons: [
        ...buttonsUnderQuestion(view),
        can.roll && deed("button.button", "roll", "page-roll-for-me"),
      ],
    };
  }
  if (failure) return { lead: [view.word("page-failed")] };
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
