/** Each player's place: whose turn it is, what they hold, and what is still to get. */

import { byId, element } from "../dom.js";
import { coloured, plain, token } from "../words.js";
import { handful } from "./dice.js";
import { fill } from "./fill.js";
import { icon } from "./icons.js";
import { isAtHand, pileOnTable } from "./piles.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("../dom.js").Run} Run */
/** @typedef {{glyph: string, label: string, colour: string | null, count: number, share: number}} Item */
/** @typedef {{owner: string | null, cards: string[], sentence: string}} Deck */
/** @typedef {{player: string, isToAct: boolean, hasWon: boolean, notes: string[], facts: Run[][], items: Item[]}} Player */

const MOST_PLACES = 6;
const LONGEST_FIGURE = 5;

/** @param {View} view */
export function drawPlayers(view) {
  const list = byId("players");
  list.setAttribute("aria-label", view.word("page-players"));
  fill(
    list,
    view.parts.players.map((/** @type {Player} */ player) => plate(view, player)),
  );
}

/** @param {View} view @param {Player} standing */
function plate(view, { player, isToAct, hasWon, notes, facts, items }) {
  const look = view.look(player);
  const isBot = look.held === "bot";
  const absence = { open: "page-seat-open", away: "page-seat-away" }[look.held];
  const remarks = [...notes.slice(isBot ? 1 : 0), ...(absence ? [view.word(absence)] : [])];
  /** @param {Parameters<typeof icon>[0]} name @param {string} label */
  const sign = (name, label) =>
    element(`span.sign-${name}`, { role: "img", "aria-label": label, title: label }, icon(name));
  const heading = element(
    "div.who",
    {},
    token(look),
    element("b.player-name", { title: look.name }, look.name),
    isBot && sign("bot", notes[0]),
    hasWon && sign("crown", view.word("page-winner")),
    isToAct && sign("turn", view.word("page-to-act")),
  );
  const piles = view.piles.filter(
    (pile) => pile.owner === player && pile.count && !isAtHand(view, pile),
  );
  const cups = view.dice.filter((dice) => dice.owner === player && player !== view.parts.seat);
  const held = [
    ...remarks.map((remark) => element("span.remark", {}, remark)),
    ...items.map(item),
    ...piles.map((pile) => pileOnTable(view, pile)),
    ...cups.map((cup) => handful(view, cup)),
    ...facts.map((runs) => fact(view, runs)),
    ...decksOf(view, player),
  ];
  const attributes = { "data-place": player, "aria-current": isToAct && "true" };
  return coloured(
    element(
      hasWon ? "li.plate.has-won" : "li.plate",
      attributes,
      heading,
      held.length > 0 && element("div.held", {}, held),
    ),
    look,
  );
}

/** With an empty place for each that is this player's to get. @param {Item} held */
function item({ glyph, label, colour, count, share }) {
  const places = Math.max(share, count);
  const amount = share ? `${count}/${share}` : String(count);
  const shown =
    share && places <= MOST_PLACES
      ? Array.from({ length: places }, (_, n) =>
          element(n < count ? "span.item" : "span.item.missing", {}, glyph),
        )
      : [element(count ? "span.item" : "span.item.missing", {}, glyph), element("b", {}, amount)];
  const words = `${label}: ${amount}`;
  const style = colour && `--item: ${colour}`;
  return element(
    share ? "span.items.own" : "span.items",
    { role: "img", "aria-label": words, title: words, style },
    shown,
  );
}

/** @param {View} view @param {string | null} owner */
export function decksOf(view, owner) {
  const decks = /** @type {Deck[]} */ (view.parts.decks).filter((deck) => deck.owner === owner);
  return decks.map(({ cards, sentence }) => {
    if (!cards.length) return element("span.fact", {}, sentence);
    const left = cards.map((card) => element("span.left-card", {}, card));
    return element("span.deck", { role: "img", "aria-label": sentence, title: sentence }, left);
  });
}

/** @param {View} view @param {Run[]} runs */
export function fact(view, runs) {
  const value = plain(runs.filter((run) => run.role === "strong"));
  return element(
    value.length > LONGEST_FIGURE ? "span.fact.wordy" : "span.fact",
    {},
    view.say(runs),
  );
}
