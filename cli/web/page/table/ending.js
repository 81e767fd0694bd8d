/** The end of a game: who has won, the evening's score, and a shower of confetti. */

import { element } from "../dom.js";
import { mayMove } from "../settings.js";
import { icon, picture } from "./icons.js";

/** @typedef {import("./view.js").View} View */

const SCRAPS = 90;
const FESTIVE = ["#ffcb47", "#fffdf7", "#ff8f6b"];
const FALL = { least: 2200, spread: 1800, latest: 900 };

/** @param {View} view */
export function outcome(view) {
  const { outcome, evening, can } = view.parts;
  const lines = [outcome.places, evening].filter((runs) => runs?.length);
  return element(
    "div",
    { id: "outcome", "data-key": "outcome" },
    outcome.isWon && picture("trophy"),
    element(
      "div.result",
      {},
      element("h2", { id: "lead" }, view.say(outcome.runs)),
      lines.map((runs) => element("p", {}, view.say(runs))),
      outcome.seed && element("p.aside.reminder", {}, outcome.seed),
    ),
    element(
      "div.buttons",
      {},
      can.rematch &&
        element(
          "button.button.primary",
          { "data-do": "rematch" },
          icon("again"),
          view.word("page-rematch"),
        ),
      element("a.button", { href: "/menu" }, view.word("page-menu")),
    ),
  );
}

/** In the winners' colours. @param {View} view */
export function celebrate(view) {
  if (!mayMove()) return;
  const winners = view.seats.filter((_, seat) => view.parts.players[seat].hasWon);
  const colours = [...FESTIVE, ...winners.flatMap(({ colour }) => [colour, colour, colour])];
  const shower = element("div.confetti", { "aria-hidden": "true" });
  document.body.append(shower);
  for (let number = 0; number < SCRAPS; number++) {
    const style = `left: ${100 * Math.random()}%; background: ${colours[number % colours.length]}`;
    const [drift, turns] = [40 * Math.random() - 20, 2 + 4 * Math.random()];
    const landed = `translate(${drift}vw, 110vh) rotate3d(1, ${Math.random()}, 0.5, ${turns}turn)`;
    shower
      .appendChild(element("i", { style }))
      .animate([{ transform: "none" }, { transform: landed }], {
        duration: FALL.least + FALL.spread * Math.random(),
        delay: FALL.latest * Math.random(),
        easing: "ease-in",
      });
  }
  setTimeout(() => shower.remove(), FALL.least + FALL.spread + FALL.latest);
}
