/** Who plays: how many, their names, where each sits, and how well the computer plays. */

import { element } from "../dom.js";
import { token } from "../words.js";
import { heading, nameField, radios } from "./controls.js";
import { icon } from "./icons.js";

/** @typedef {import("./setup.js").Sheet} Sheet */
/** @typedef {import("./types.js").Chair} Chair */

/** @param {Sheet} sheet */
export function players(sheet) {
  const { words } = sheet.parts;
  const { fewest, looks } = sheet.form;
  const counts = looks.map((_, n) => n + 1).filter((count) => count >= fewest);
  const count = radios(
    "count",
    words["menu-count"],
    sheet.order.seats.length,
    counts.map((one) => [one, one]),
    (one) => sheet.seat(one),
  );
  return [
    element("div.heading", {}, heading(words["menu-who"]), counts.length > 1 && count),
    ...sheet.order.seats.slice(0, looks.length).map((_, n) => chair(sheet, n)),
    family(sheet),
    strength(sheet),
  ];
}

/** @param {Sheet} sheet @param {number} n */
function chair(sheet, n) {
  const { words, join } = sheet.parts;
  const [look, { who, name }] = [sheet.form.looks[n], sheet.order.seats[n]];
  const field = nameField(`name-${n}`, words["menu-name"], name, (text) =>
    sheet.change((order) => (order.seats[n].name = text)),
  );
  /** @type {Chair["who"][]} */
  const sitters = join ? ["here", "there", "bot"] : ["here", "bot"];
  const word = (/** @type {string} */ one) =>
    words[one === "here" && !join ? "menu-person" : `menu-${one}`];
  return element(
    "div.chair",
    { role: "group", "aria-label": look.name },
    token(look),
    who === "bot" ? element("span.machine", {}, words["menu-bot"]) : field,
    radios(
      `who-${n}`,
      look.name,
      who,
      sitters.map((one) => [one, icon(one), word(one)]),
      (one) => sheet.change((order) => (order.seats[n].who = one)),
    ),
  );
}

/**
 * A tap seats one of them: where a name is lacking, or else in the computer's place, or anew.
 * @param {Sheet} sheet
 */
function family(sheet) {
  const { words, family } = sheet.parts;
  const people = sheet.order.seats.filter((seat) => seat.who !== "bot");
  const others = family.filter((name) => !people.some((seat) => seat.name.trim() === name));
  const place = () => {
    const { seats } = sheet.order;
    const unnamed = seats.findIndex((seat) => seat.who !== "bot" && !seat.name.trim());
    const places = [unnamed, seats.findIndex((seat) => seat.who === "bot"), seats.length];
    return places.find((n) => n >= 0 && n < sheet.form.looks.length);
  };
  const seat = (/** @type {string} */ name) => {
    const n = place() ?? sheet.order.seats.length - 1;
    if (n === sheet.order.seats.length) sheet.seat(n + 1);
    sheet.change(
      ({ seats }) => (seats[n] = { name, who: seats[n].who === "there" ? "there" : "here" }),
    );
    /** @type {HTMLElement | null} */ (document.querySelector(`[name=who-${n}]:checked`))?.focus();
  };
  const chips = others.map((name) =>
    element("button.button", { type: "button", onclick: () => seat(name) }, name),
  );
  const attributes = { role: "group", "aria-label": words["menu-family"], hidden: !chips.length };
  return element("div.family", attributes, chips);
}

/** @param {Sheet} sheet */
function strength(sheet) {
  const { words, strengths } = sheet.parts;
  /** @param {string} name @param {number} n */
  const stars = (name, n) =>
    element(
      "span.stars",
      {},
      name === "asked" ? [] : Array.from({ length: n + 1 }, () => icon("star")),
    );
  return element(
    "div.strength",
    { hidden: sheet.order.seats.every((seat) => seat.who !== "bot") },
    element("h3", {}, words["menu-strength"]),
    radios(
      "strength",
      words["menu-strength"],
      sheet.order.strength,
      strengths.map((name, n) => [name, stars(name, n), words[`menu-${name}`]]),
      (name) => sheet.change((order) => (order.strength = name)),
    ),
  );
}
