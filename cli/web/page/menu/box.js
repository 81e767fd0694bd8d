/** How a game looks wherever it is shown: its picture on a coloured lid, and whom it suits. */

import { element } from "../dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./types.js").Parts} Parts */

const LIDS = ["#5b3f96", "#e08a1e", "#1f7fb0", "#c9433a", "#e6b422", "#2c9a8f", "#c2508c"];

/**
 * Neighbours on the shelf differ in colour.
 * @param {Parts} parts
 * @param {string | null} name
 * @param {string} [picture] In the place of the game's usual one.
 */
export function lid({ games, pictures }, name, picture = pictures[name ?? ""]) {
  const place = games.findIndex((game) => game.name === name);
  return element(
    "span.lid",
    { style: `--lid: ${LIDS.at(place % LIDS.length)}` },
    picture && element("img", { src: `/menu/pictures/${picture}.svg`, alt: true }),
    games[place]?.mistake && icon("warning"),
  );
}

/** @param {import("./types.js").Game} game @param {import("./types.js").Words} words */
export function facts({ age, minutes, players }, words) {
  const span = (/** @type {number[]} */ ends) => [...new Set(ends)].join("–");
  /** @param {string} key @param {Node | null} sign @param {string} figure */
  const fact = (key, sign, figure) =>
    element(
      `span.${key}`,
      { title: words[`menu-${key}`] },
      sign,
      element("span.unseen", {}, ` ${words[`menu-${key}`]} `),
      figure,
    );
  return element(
    "span.facts",
    {},
    age !== null && fact("years", null, `${age}+`),
    players && fact("players", icon("players"), span(players)),
    minutes && fact("minutes", icon("clock"), span(minutes)),
  );
}
