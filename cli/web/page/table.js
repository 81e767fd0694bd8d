/** The page of one table: shows each frame at a pace that a child can follow. */

import { Board } from "./board/board.js";
import { byId } from "./dom.js";
import { Link } from "./link.js";
import { Seats } from "./seats.js";
import { isQuick } from "./settings.js";
import { drawBar } from "./table/bar.js";
import { drawCurtain } from "./table/curtain.js";
import { drawDesk, drawHand } from "./table/desk.js";
import { tumble } from "./table/dice.js";
import { celebrate } from "./table/ending.js";
import { neverShrink } from "./table/fill.js";
import { keepingFocus, listenToKeys } from "./table/keys.js";
import { closeLeaf, openMore, openPiles, openRules } from "./table/leaves.js";
import { announce, drawLog } from "./table/log.js";
import { drawTroubles, hush, showGone, showLine, showNews } from "./table/messages.js";
import { linger } from "./table/pace.js";
import { drawPlayers } from "./table/players.js";
import { drawQuestion } from "./table/question.js";
import { View } from "./table/view.js";

/** @typedef {import("./link.js").Frame} Frame */

/** @type {View | null} */
let shown = null;

const link = new Link({ show, connected: (isOpen) => showLine(isOpen, shown), gone: showGone });
const board = new Board(byId("board"), link);
const seats = new Seats(byId("seats"), link);

/** @type {Record<string, (view: View, source: HTMLElement) => unknown>} */
const DEEDS = {
  roll: () => link.act({ do: "roll" }),
  back: () => link.act({ do: "back" }),
  card: (_, { dataset }) =>
    link.act({ do: "card", pile: dataset.pile, number: Number(dataset.number) }),
  undo: () => link.act({ do: "undo" }),
  pass: () => link.act({ do: "pass" }),
  rematch: () => link.act({ do: "rematch" }),
  agree: () => link.act({ do: "consent", agrees: true }),
  refuse: () => link.act({ do: "consent", agrees: false }),
  hint: () => link.act({ do: "hint" }),
  rules: (view) => openRules(view, board.legend),
  piles: (view, source) => openPiles(view, source.dataset.pile),
  more: (view) => openMore(view, () => link.reconnect()),
  close: closeLeaf,
  seats: () => {
    closeLeaf();
    seats.open();
  },
};

addEventListener("click", ({ target }) => {
  const source =
    target instanceof Element && target.closest("[data-button], [data-for], [data-do]");
  if (!(source instanceof HTMLElement) || !shown || source.matches("[aria-disabled=true]")) return;
  const button = source.dataset.button ?? source.dataset.for;
  if (button) link.act({ do: "press", button: Number(button) });
  else DEEDS[source.dataset.do ?? ""]?.(shown, source);
});
// "Tap to roll" is taken at its word.
byId("question").addEventListener(
  "click",
  () => shown?.parts.can.roll && !shown.parts.can.pick && link.act({ do: "roll" }),
);
listenToKeys(board, () => shown && openPiles(shown));

/** @param {Frame} frame */
async function show(frame) {
  const { parts, changed, news } = frame;
  const view = new View(parts);
  const isAnew = !shown || changed.has("seat") || changed.has("table");
  if (isAnew || news.told || news.failure || changed.has("question")) hush();
  if (changed.has("seat")) {
    closeLeaf();
    byId("told").replaceChildren();
  }
  // What was one person's to see goes before anything else happens.
  const meanwhile = view.inTransit(shown && !isAnew ? shown : view);
  document.body.classList.toggle("is-quick", isQuick());
  if (isAnew || (news.told && !isQuick())) draw(meanwhile);
  for (const roll of isQuick() ? [] : (news.rolls ?? [])) {
    draw(meanwhile.rolling(roll, view));
    await tumble(roll, view, frame);
  }
  await board.show(frame, { placeOf });
  draw(view);
  shown = view;
  drawCurtain(view);
  drawTroubles(view);
  seats.show(frame);
  showNews(view, news);
  announce(view, frame);
  if (news.told && parts.outcome?.isWon) celebrate(view);
  await linger(view, frame);
}

/** @param {View} view */
function draw(view) {
  const table = byId("table");
  table.hidden = false;
  table.dataset.kind = view.parts.board ? "board" : "desk";
  table.style.setProperty("--aspect", view.parts.board?.tallAspect ?? 1);
  table.dataset.seats = view.parts.players.length;
  table.style.setProperty("--seats", view.parts.players.length);
  byId("board").hidden = !view.parts.board;
  keepingFocus(view, board, () => {
    for (const part of [drawBar, drawPlayers, drawDesk, drawHand, drawQuestion, drawLog])
      part(view);
  });
  neverShrink(["players", "desk", "question"].map(byId));
}

/** Where a pile or a player is. A pile that is not in sight is with its owner. @param {string} name */
function placeOf(name) {
  const places = [...byId("table").querySelectorAll("[data-place]")];
  /** @param {string} wanted */
  const find = (wanted) => places.find((node) => node.getAttribute("data-place") === wanted);
  return (find(name) ?? find(name.split(".")[0]))?.getBoundingClientRect() ?? null;
}
