/** The middle of the table, with what is nobody's, and the near edge, with this seat's own cards. */

import { byId, element } from "../dom.js";
import { token } from "../words.js";
import { buttonsOnDesk } from "./buttons.js";
import { diceInPlay } from "./dice.js";
import { fill } from "./fill.js";
import { icon } from "./icons.js";
import { cardsOf, isAtHand, pileOnTable } from "./piles.js";
import { decksOf, fact } from "./players.js";
import { scoreSheet } from "./sheets.js";

/** @typedef {import("./view.js").View} View */

/** Beside a board, the dice are with the question, and an empty pile is in the way. @param {View} view */
export function drawDesk(view) {
  const { board, sheets, facts } = view.parts;
  const piles = view.piles.filter(
    (pile) => !pile.owner && (pile.count || !board || view.buttonsAt(pile.name, "").length),
  );
  const counters = [
    ...facts.map((/** @type {any} */ runs) => fact(view, runs)),
    ...decksOf(view, null),
  ];
  const things = [
    ...sheets.map((/** @type {any} */ sheet) => scoreSheet(view, sheet)),
    piles.length > 0 &&
      element(
        "div.piles",
        {},
        piles.map((pile) => pileOnTable(view, pile)),
      ),
    counters.length > 0 && element("div.counters", {}, counters),
    !board && diceInPlay(view),
    buttonsOnDesk(view),
  ].filter(Boolean);
  const desk = byId("desk");
  fill(desk, things.length || board || view.parts.game.hasDice ? things : showdown(view));
}

/** With nothing else on the table, what the players have is shown large. @param {View} view */
function showdown(view) {
  const sides = view.seats.map((seat, number) => {
    const facts = view.parts.players[number].facts.map((/** @type {any} */ runs) =>
      fact(view, runs),
    );
    return element(
      "div.sheet",
      {},
      token(seat),
      facts.length ? facts : element("b.run-strong", {}, "?"),
    );
  });
  return element("div.showdown", { "aria-hidden": "true" }, sides);
}

/** @param {View} view */
export function drawHand(view) {
  const piles = view.piles.filter((pile) => isAtHand(view, pile));
  const hasSmallPrint = piles.some((pile) => pile.cards.some((card) => card.whole));
  const look = { "data-do": "piles", "aria-label": view.word("page-piles") };
  fill(
    byId("hand"),
    piles.map((pile) =>
      element(
        "div.own-pile",
        { role: "group", "aria-label": pile.fullLabel },
        pile.isHand ? cardsOf(view, pile) : pileOnTable(view, pile),
      ),
    ),
    hasSmallPrint && element("button.button.look", look, icon("look")),
  );
}
