/** The wooden rail at the top, with the game's name and what can be done at any time. */

import { byId, element } from "../dom.js";
import { fill } from "./fill.js";
import { icon } from "./icons.js";

/** @param {import("./view.js").View} view */
export function drawBar(view) {
  const { table, can } = view.parts;
  document.title = table.title;
  // Even the same language again would restyle every tile.
  if (document.documentElement.lang !== table.lang) document.documentElement.lang = table.lang;
  /** @param {"hint" | "undo" | "rules" | "more"} does @param {string} key */ const tool = (
    does,
    key,
    isOpen = true,
  ) => {
    const label = view.word(key);
    const attributes = {
      "data-do": does,
      "aria-label": label,
      title: label,
      "aria-disabled": !isOpen && "true",
    };
    return element("button.tool", attributes, icon(does), element("span", {}, label));
  };
  const menu = view.word("page-menu");
  fill(
    byId("bar"),
    element("a.tool", { href: "/menu", "aria-label": menu, title: menu }, icon("home")),
    element("h1", {}, table.title),
    tool("hint", "page-hint", can.hint),
    tool("undo", "page-undo", can.undo),
    tool("rules", "page-rules"),
    tool("more", "page-more"),
  );
}
