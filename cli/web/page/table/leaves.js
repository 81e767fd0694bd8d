/** The pages that open over the table, one at a time: rules, piles, settings and errors. */

import { byId, drawing, element } from "../dom.js";
import { languagePicker } from "../languages.js";
import { choose, setting } from "../settings.js";
import { icon } from "./icons.js";
import { isAtHand, isSeen } from "./piles.js";

/** @typedef {import("./view.js").View} View */

const leaf = /** @type {HTMLDialogElement} */ (byId("leaf"));
const KEYS = {
  "Tab ← ↑ → ↓": "page-move",
  Enter: "page-pick",
  Esc: "page-back",
  "1–9": "page-number",
  H: "page-hint",
  U: "page-undo",
  R: "page-rules",
  P: "page-piles",
};

leaf.addEventListener("click", (click) => click.target === leaf && closeLeaf());
leaf.addEventListener("close", () => leaf.open || leaf.replaceChildren());

export function closeLeaf() {
  leaf.close();
  leaf.replaceChildren();
}

/**
 * @param {View} view
 * @param {string} kind
 * @param {string} title
 * @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} content
 */
function open(view, kind, title, ...content) {
  const close = element(
    "button.button",
    { "data-do": "close", "aria-label": view.word("page-close") },
    icon("close"),
  );
  const body = element("div.leaf-body", { tabindex: -1 }, ...content);
  leaf.className = `leaf-of-${kind}`;
  leaf.replaceChildren(
    element("header", {}, element("h2", { id: "leaf-title" }, title), close),
    body,
  );
  if (!leaf.open) leaf.showModal();
  body.focus();
  return body;
}

/** The plain sentences are there at once, and the pictures take their place. @param {View} view @param {HTMLElement} legend */
export async function openRules(view, legend) {
  const { game, table, board } = view.parts;
  const title = view.word("page-rules");
  const sentences = element(
    "div.sentences",
    {},
    element("p.about", {}, game.about),
    game.rules.map((/** @type {string[]} */ [name, text]) =>
      element("p", {}, name && element("b", {}, `${name}. `), text),
    ),
  );
  const signs =
    board && element("details.signs", {}, element("summary", {}, view.word("page-signs")), legend);
  const body = open(view, "rules", title, signs, sentences);
  const address = `/table/${table.name}/rules?lang=${table.lang}`;
  const answer = await fetch(address, { method: "HEAD" }).catch(() => null);
  if (!answer?.ok || !body.isConnected) return;
  const book = element("iframe", {
    src: address,
    title,
    sandbox: "allow-same-origin",
    hidden: true,
  });
  book.addEventListener("load", () => {
    book.hidden = false;
    sentences.remove();
    const inside = /** @type {HTMLIFrameElement} */ (book).contentWindow;
    inside?.addEventListener("keydown", (key) => key.key === "Escape" && closeLeaf());
    if (document.activeElement === body) inside?.focus();
  });
  body.append(book);
}

/** Every card that is seen, large and with its small print. @param {View} view @param {string} [only] */
export function openPiles(view, only) {
  const seen = view.piles.filter((pile) => isSeen(pile) && (!only || pile.name === only));
  const piles = seen.sort(
    (one, other) => Number(isAtHand(view, other)) - Number(isAtHand(view, one)),
  );
  const sections = piles.map((pile) => {
    const cards = pile.cards.map(({ label, svg, whole }) =>
      element(
        whole ? "span.whole" : "span",
        { role: "img", "aria-label": label },
        drawing(whole ?? svg),
      ),
    );
    return element(
      "section",
      {},
      element("h3", {}, `${pile.fullLabel}: ${pile.count}`),
      element(`div.laid-out.of-${pile.shape}s`, {}, pile.lies === "heap" ? cards.reverse() : cards),
      element("p", {}, [...pile.under].reverse().join(", ")),
    );
  });
  if (sections.length) open(view, "piles", view.word("page-piles"), sections);
}

/** @param {View} view @param {() => void} reword Has the table sent anew. */
export function openMore(view, reword) {
  const quick = element("input", {
    type: "checkbox",
    checked: Boolean(setting("quick")),
    onchange: (event) => choose("quick", event.target.checked ? "yes" : ""),
  });
  const language = languagePicker(view.parts.table.lang, () => {
    closeLeaf();
    reword();
  });
  const keys = Object.entries(KEYS).map(([key, does]) =>
    element(
      "div",
      {},
      element("dt", {}, element("kbd", {}, key)),
      element("dd", {}, view.word(does)),
    ),
  );
  open(
    view,
    "more",
    view.parts.table.title,
    language,
    element(
      "label.switch",
      {},
      quick,
      element(
        "span",
        {},
        element("b", {}, view.word("page-quick")),
        element("small", {}, view.word("page-quick-means")),
      ),
    ),
    element("button.button", { "data-do": "seats" }, icon("people"), view.word("page-seats")),
    element("a.button", { href: "/menu" }, icon("home"), view.word("page-menu")),
    element("p.aside", {}, view.word("page-is-saved")),
    element("dl.keys", { "aria-label": view.word("page-keys") }, keys),
  );
}

/** @param {View} view @param {string} title @param {string} text */
export function openProblem(view, title, text) {
  open(view, "problem", title, element("pre.problem", { id: "failure" }, text));
}
