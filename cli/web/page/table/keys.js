/** Play by keyboard alone. Letters go by their place, so that they work in any layout. */

import { byId } from "../dom.js";

/** @typedef {{focus: () => void}} Board */

/** @type {Record<string, string>} */
const SHORTCUTS = {
  KeyH: "[data-do=hint]",
  KeyU: "[data-do=undo]",
  KeyR: "[data-do=rules]",
  KeyY: "[data-do=agree], [data-typed=y]",
  KeyN: "[data-do=refuse], [data-typed=n]",
  KeyM: "[data-do=rematch]",
  Escape: "[data-do=back], [data-do=refuse]",
  Backspace: "[data-do=back]",
  F1: "[data-do=more]",
  Slash: "[data-do=more]",
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICKABLE = "[data-button], #question button, #question a, [data-do=roll]";

let usesKeys = false;
let isOnBoard = false;

/** @param {string} selector */
const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...byId("table").querySelectorAll(selector)]);

/** @param {Board} board @param {() => void} showPiles */
export function listenToKeys(board, showPiles) {
  addEventListener("pointerdown", () => (usesKeys = false), true);
  addEventListener("keydown", () => (usesKeys = true), true);
  addEventListener("keydown", (key) => {
    const isOthers = key.ctrlKey || key.metaKey || key.altKey || key.defaultPrevented;
    if (isOthers || document.querySelector("dialog[open]")) return;
    if (key.code === "KeyP") showPiles();
    else if (answer(key, board)) key.preventDefault();
  });
}

/** Whether the key meant something. @param {KeyboardEvent} key @param {Board} board */
function answer(key, board) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const digit = /^\d$/.test(key.key) ? key.key : /^Digit(\d)$/.exec(key.code)?.[1];
  if (key.code in ARROWS && focused.id !== "log") return step(focused, ARROWS[key.code], board);
  if (key.repeat) return key.code === "Space";
  if (digit) return type(digit);
  if (["Enter", " "].includes(key.key) && !focused.closest("button, a, summary")) {
    const [die] = all(".throw[data-do], .throw[data-for]");
    if (die) die.click();
    else if (!byId("board").contains(focused)) focusFirst(board);
    return true;
  }
  const [target] = key.code in SHORTCUTS ? all(SHORTCUTS[key.code]) : [];
  target?.click();
  return Boolean(target);
}

/** It chooses that number, or only goes to it if a longer one begins alike. @param {string} digit */
function type(digit) {
  const alike = all(`[data-typed^="${digit}"]`);
  const ticks = alike.filter((one) => one.dataset.does === "tick" && one.dataset.typed === digit);
  const free = ticks.find((one) => one.matches("[data-open][aria-pressed=false]"));
  const only = free ?? ticks[0] ?? (alike.length === 1 ? alike[0] : null);
  if (only) only.click();
  else
    alike[(alike.findIndex((one) => one === document.activeElement) + 1) % alike.length]?.focus();
  return alike.length > 0;
}

/** To the nearest button that way. @param {HTMLElement} from @param {[number, number]} way @param {Board} board */
function step(from, [right, down], board) {
  if (!from.matches(PICKABLE)) {
    if (!byId("board").contains(from)) focusFirst(board);
    return true;
  }
  const here = from.getBoundingClientRect();
  const ahead = all(PICKABLE).flatMap((node) => {
    const there = node.getBoundingClientRect();
    const [x, y] = [there.x - here.x, there.y - here.y];
    const [along, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    return along > 4 ? { node, distance: along + 3 * aside } : [];
  });
  const [nearest] = ahead.sort((one, other) => one.distance - other.distance);
  if (nearest) nearest.node.focus();
  else if (isOnBoard) board.focus();
  return true;
}

/** Enter alone should always lead on. @param {Board} board */
function focusFirst(board) {
  const [first] = ["[data-advised]", ".throw[data-do]", "[data-does=confirm][data-open]"].flatMap(
    all,
  );
  const open = all("[data-button][data-open]").sort(
    (a, b) => Number(a.dataset.button) - Number(b.dataset.button),
  );
  // An Enter too many should begin a bid, and not call one.
  const bids = open.filter(
    (one) => one.dataset.does === "begin" && open[0].dataset.does === "play",
  );
  const [other] = [...bids, ...open, ...all("#question button")];
  if (!first && isOnBoard) board.focus();
  else (first ?? other ?? byId("question")).focus();
}

/**
 * Where a redraw takes the focus away, or asks something new, the keys go on to what is asked.
 * @param {import("./view.js").View} view
 * @param {Board} board
 * @param {() => void} redraw
 */
export function keepingFocus(view, board, redraw) {
  const before = document.activeElement;
  const wasAdvised = all("[data-advised]").length > 0;
  redraw();
  isOnBoard = Boolean(view.parts.can.pick && view.parts.question.isOnBoard);
  if (!usesKeys || document.querySelector("dialog[open]")) return;
  const isLost = !before?.isConnected || before === document.body || before.id === "question";
  const isIdle = byId("board").contains(before) && !isOnBoard;
  const isAdvised = !wasAdvised && all("[data-advised]").length > 0;
  // An Enter too many must not sweep the win away.
  if (view.isAsked && !view.parts.outcome && (isLost || isIdle || isAdvised)) focusFirst(board);
  else if (isLost) byId("question").focus();
}
