/** The curtain between two people who share a screen. The server sends no secret while it is down. */

import { byId, element } from "../dom.js";
import { token } from "../words.js";
import { fill } from "./fill.js";
import { icon } from "./icons.js";

const CALM = 450;
const curtain = /** @type {HTMLDialogElement} */ (byId("curtain"));
let timer = 0;
let isDown = false;
let liftedAt = -Infinity;

/** @param {import("./view.js").View} view */
export function drawCurtain(view) {
  const part = view.parts.curtain;
  isDown = Boolean(part?.isDown);
  if (!isDown) {
    if (curtain.open) liftedAt = performance.now();
    clearTimeout(timer);
    curtain.close();
    return curtain.replaceChildren();
  }
  const isReady = curtain.open && !curtain.querySelector("[aria-disabled]");
  const lift = { "data-do": "pass", autofocus: true, "aria-disabled": !isReady && "true" };
  // It falls at once, and whoever has just fired a shot still wants to know if it hit.
  const last = view.parts.log.turns.at(-1);
  fill(
    curtain,
    element("p.sheet.last-turn", { hidden: !last }, view.say(last ?? [])),
    token(view.look(part.player)),
    element("h2", { id: "curtain-words" }, view.say(part.runs)),
    element("button.button.primary.large", lift, view.word("page-lift")),
    element(
      "div.ways-out",
      {},
      element("a.button", { href: "/menu" }, view.word("page-menu")),
      element("button.button", { "data-do": "more" }, icon("more"), view.word("page-more")),
    ),
  );
  if (curtain.open) return;
  curtain.showModal();
  calmDown();
}

/** The button opens only once the taps and keys of the last player have stopped. */
function calmDown() {
  clearTimeout(timer);
  timer = setTimeout(() => curtain.querySelector("button")?.removeAttribute("aria-disabled"), CALM);
}

for (const kind of ["keydown", "pointerdown"]) curtain.addEventListener(kind, calmDown);
curtain.addEventListener("keydown", (key) => key.key === "Escape" && key.preventDefault());
// A phone's back button closes a dialog too.
curtain.addEventListener("close", () => isDown && !curtain.open && curtain.showModal());

// Back from the seats or the settings, Enter should lift it again.
document.addEventListener(
  "close",
  () => document.activeElement?.closest("#curtain") && curtain.querySelector("button")?.focus(),
  true,
);

// Nor may one Enter too many play a card of the hand that it has uncovered.
addEventListener(
  "keydown",
  (key) => {
    if (!["Enter", " "].includes(key.key) || performance.now() - liftedAt > CALM) return;
    liftedAt = performance.now();
    key.preventDefault();
    key.stopPropagation();
  },
  true,
);
