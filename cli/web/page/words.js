/** Turns the server's runs of words into nodes. */

import { element } from "./dom.js";

/** @typedef {import("./dom.js").Run} Run */
/** @typedef {{player: string, name: string, isNamed?: boolean, letter: string, colour: string, ink: string}} Look */

/**
 * With the `seats` part, players' names are underlined in their colours.
 * @param {Run[]} runs
 * @param {Look[]} seats
 */
export function words(runs, seats = []) {
  return runs.map(({ text, role, player, ink }) => {
    if ((!role && !ink) || !text.trim()) return document.createTextNode(text);
    const node = element(`span.run-${role || "strong"}`, {}, text);
    const look = seats.find((seat) => seat.player === player);
    if (ink) node.style.color = ink;
    if (look && !look.isNamed)
      node.textContent = text.replace(/^./u, (first) => first.toUpperCase());
    return look ? coloured(node, look) : node;
  });
}

/** @param {Run[]} runs */
export const plain = (runs) => runs.map((run) => run.text).join("");

/** A player's letter on their colour. @param {Pick<Look, "letter" | "colour" | "ink">} look */
export const token = (look) =>
  coloured(element("span.token", { "aria-hidden": "true" }, look.letter), look);

/** @param {HTMLElement} node @param {Pick<Look, "colour" | "ink">} look */
export function coloured(node, look) {
  node.style.setProperty("--colour", look.colour);
  node.style.setProperty("--on-colour", look.ink);
  return node;
}
