/** The games that are going on or unfinished, and the one that was set up last. */

import { element } from "../dom.js";
import { lid } from "./box.js";
import { icon } from "./icons.js";

/** @typedef {import("./types.js").Parts} Parts */

/** @param {Parts} parts */
export function goingOn(parts) {
  const tickets = parts.tables.map((table) => ticket(parts, table));
  const last = parts.games.find((game) => game.name === parts.last);
  if (last) {
    const again = element(
      "a.ticket.sheet",
      { href: `#${encodeURIComponent(last.name)}`, "data-key": "again" },
      lid(parts, last.name),
      element(
        "span.words",
        {},
        element("b", {}, last.title),
        element("span.way-in", {}, icon("play"), parts.words["menu-again"]),
      ),
    );
    // Only the games at which somebody sits now, and the latest unfinished one, come before it.
    const live = parts.tables.filter((table) => table.when === null).length;
    tickets.splice(live || 1, 0, again);
  }
  return tickets.map((one) => element("li", {}, one));
}

/** @param {Parts} parts @param {import("./types.js").Table} table */
function ticket(parts, table) {
  const { words, lang } = parts;
  const players = table.players.map(({ name, isBot }) =>
    element(
      "span.player",
      {},
      !name && icon(isBot ? "bot" : "here"),
      name || element("span.unseen", {}, words[isBot ? "menu-bot" : "menu-person"]),
      " ",
    ),
  );
  const when = table.when === null ? words["menu-now"] : ago(table.when, lang);
  return element(
    "a.ticket.sheet",
    {
      href: `/table/${encodeURIComponent(table.name)}`,
      "data-key": table.name,
      "data-can": table.can,
    },
    lid(parts, table.game),
    element(
      "span.words",
      {},
      element("b", {}, table.title),
      table.rules.length > 0 && element("small", {}, table.rules.join(", ")),
      element("span", {}, players),
      element("small", {}, when),
      element("span.way-in", {}, icon("play"), words[`menu-${table.can}`]),
    ),
  );
}

/** @param {number} seconds @param {string} lang */
function ago(seconds, lang) {
  const then = new Date(1000 * seconds);
  const midnight = (/** @type {Date} */ date) => new Date(date).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(then) - midnight(new Date())) / 86_400_000);
  if (days < -1 || days > 0)
    return then.toLocaleDateString(lang, { day: "numeric", month: "long" });
  const day = new Intl.RelativeTimeFormat(lang, { numeric: "auto" }).format(days, "day");
  return `${day}, ${then.toLocaleTimeString(lang, { timeStyle: "short" })}`;
}
