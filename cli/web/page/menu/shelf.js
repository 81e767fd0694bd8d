/** The games to pick from, under those that can go on. */

import { element } from "../dom.js";
import { languagePicker } from "../languages.js";
import { facts, lid } from "./box.js";
import { goingOn } from "./going.js";
import { howToInvite, invitation } from "./invitation.js";
import { redraw } from "./redrawing.js";

/** @typedef {import("./types.js").Parts} Parts */

export class Shelf {
  #header = element("header");
  #going = element("ul.going");
  #first = element("ul.boxes.first");
  #more = element("ul.boxes");
  #footer = element("footer");
  #scrolled = 0;
  #container;
  #changeLanguage;

  /** @param {HTMLElement} container @param {() => void} changeLanguage */
  constructor(container, changeLanguage) {
    this.#container = container;
    this.#changeLanguage = changeLanguage;
    container.append(this.#header, this.#going, this.#first, this.#more, this.#footer);
  }

  /** @param {Parts} parts */
  show(parts) {
    const { words, games, join } = parts;
    const picker = languagePicker(parts.lang, this.#changeLanguage);
    picker.setAttribute("aria-label", words["menu-language"]);
    redraw(this.#header, element("h1", {}, words["menu-title"]), picker);
    this.#going.setAttribute("aria-label", words["menu-going"]);
    redraw(this.#going, ...goingOn(parts));
    const boxes = games.map((game) => box(parts, game));
    const first = games.filter((game) => game.kind === "first").length;
    redraw(this.#first, ...boxes.slice(0, first));
    redraw(this.#more, ...boxes.slice(first));
    redraw(
      this.#footer,
      join ? element("div.sheet", {}, invitation(join, words)) : howToInvite(words),
    );
  }

  leave() {
    if (!this.#container.hidden) this.#scrolled = scrollY;
    this.#container.hidden = true;
  }

  /** It is as it was left. @param {string} from The game that has been looked at, if any. */
  enter(from) {
    if (!this.#container.hidden) return;
    this.#container.hidden = false;
    scrollTo(0, this.#scrolled);
    const link = this.#container.querySelector(`[data-game="${CSS.escape(from)}"]`);
    if (link instanceof HTMLElement) link.focus();
  }
}

/** @param {Parts} parts @param {import("./types.js").Game} game */
function box(parts, game) {
  const { name, title, kind, mistake } = game;
  return element(
    "li",
    {},
    element(
      "a.box",
      { href: `#${encodeURIComponent(name)}`, "data-game": name, "data-key": name },
      lid(parts, name),
      element(
        "span.label",
        {},
        element("b", {}, title),
        kind === "first" && element("span.about", {}, game.about),
        kind === "own" && element("span.ribbon", {}, parts.words["menu-own"]),
        kind === "own" && title !== name && element("small", {}, name),
        mistake
          ? element("small.mistake", {}, parts.words["menu-broken"])
          : facts(game, parts.words),
      ),
    ),
  );
}
