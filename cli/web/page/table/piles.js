/** Heaps, fans and rows of cards, and chains of dominoes. */

import { drawing, element } from "../dom.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Pile} Pile */

const IN_A_ROW = 6;

/** Whether it lies at the near edge of the table. @param {View} view @param {Pile} pile */
export const isAtHand = (view, pile) =>
  Boolean(pile.owner) &&
  ((pile.isHand && pile.owner === view.parts.seat) || isPickedFrom(view, pile));

/** A tap on it plays what lies on it, or else shows it whole. @param {View} view @param {Pile} pile */
export function pileOnTable(view, pile) {
  const offered = view.buttonsAt(pile.name, "");
  const caption = element(
    "span.pile-name",
    {},
    element("span.pile-label", {}, pile.label),
    " ",
    element("b", {}, pile.count),
  );
  const content = [cardsOf(view, pile), caption];
  const name = pile.isHand ? "pile-place.of-hand" : "pile-place";
  if (isPickedFrom(view, pile))
    return element(`div.${name}`, { role: "group", "aria-label": pile.fullLabel }, content);
  const top = pile.lies === "heap" ? pile.cards.at(-1)?.label : "";
  const label = [`${pile.fullLabel}: ${pile.count}`, top].filter(Boolean).join(", ");
  if (offered.length === 1) {
    return element(
      `button.${name}`,
      { "data-for": offered[0].number, tabindex: -1, "aria-label": label },
      content,
    );
  }
  if (!isSeen(pile)) return element(`div.${name}`, { role: "img", "aria-label": label }, content);
  return element(
    `button.${name}`,
    { "data-do": "piles", "data-pile": pile.name, "aria-label": label },
    content,
  );
}

/** @param {Pile} pile */
export const isSeen = (pile) => pile.under.length > 0 || pile.cards.some((card) => !card.isBack);

/** @param {View} view @param {Pile} pile */
const isPickedFrom = (view, pile) =>
  view.buttons.some(({ spot }) => spot?.[0] === pile.name && spot[1]);

/** @param {View} view @param {Pile} pile */
export function cardsOf(view, pile) {
  const isIdle = view.parts.can.pick && pile.isHand && isAtHand(view, pile);
  /** @param {import("./view.js").Card} card */
  const asksWhy = (card) =>
    isIdle && { "data-do": "card", "data-pile": pile.name, "data-number": card.number };
  const cards = pile.cards.map((card) => {
    const [button] = view.buttonsAt(pile.name, card.number);
    const node = button
      ? view.pressable("button.one-card", button, drawing(card.svg))
      : element(
          "span.one-card",
          { role: "img", "aria-label": card.label, ...asksWhy(card) },
          drawing(card.svg),
        );
    if (card.whole) node.title = card.label;
    return node;
  });
  const attributes = { "data-place": pile.name, style: `--cards: ${cards.length || 1}` };
  if (pile.lies === "chain") return element("span.chain", attributes, snaking(pile, cards));
  const content = cards.length ? cards : element("span.one-card.no-card");
  return element(`span.cards.${pile.lies}.of-${pile.shape}s`, attributes, content);
}

/** Dominoes end to end, with every other row running back. @param {Pile} pile @param {HTMLElement[]} cards */
function snaking(pile, cards) {
  return cards.map((card, n) => {
    const [row, along] = [Math.floor(n / IN_A_ROW), n % IN_A_ROW];
    const isBack = row % 2 === 1;
    const style = `grid-area: ${row + 1} / ${isBack ? IN_A_ROW - along : along + 1}`;
    const bends = along === IN_A_ROW - 1 && n < cards.length - 1;
    const turned = pile.cards[n].isTurned;
    const marks = { "data-back": isBack, "data-bends": bends, "data-turned": turned };
    return element("span.in-chain", { style, ...marks }, card);
  });
}
