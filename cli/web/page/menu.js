/** The menu: the shelf, or the game that the address names after its `#`. */

import { byId } from "./dom.js";
import { Setup } from "./menu/setup.js";
import { Shelf } from "./menu/shelf.js";
import { Socket } from "./socket.js";

/** @type {import("./menu/types.js").Parts | null} */
let parts = null;
let isGreeted = false;
/** The game that is being set up. */
let shown = "";

const socket = new Socket(hear, (isOpen) => {
  isGreeted = false;
  document.body.dataset.state = "busy";
  byId("offline").textContent = isOpen ? "" : (parts?.words["menu-offline"] ?? "");
});
const shelf = new Shelf(byId("shelf"), () => socket.reconnect());
const setup = new Setup(byId("setup"), (message) => socket.send(message));

/** @param {any} message */
function hear(message) {
  if (message.is !== "parts") return setup.hear(message);
  const now = (parts = { ...parts, ...message.parts });
  document.documentElement.lang = now.lang;
  shelf.show(now);
  setup.show(now);
  const isGone = shown && !parts?.games.some(({ name }) => name === shown);
  if (!isGreeted || isGone) follow();
  isGreeted = true;
}

function follow() {
  if (!parts) return;
  const [left, wanted] = [shown, location.hash.slice(1)];
  const game = parts.games.find(({ name }) => [name, encodeURIComponent(name)].includes(wanted));
  shown = game?.name ?? "";
  if (game) shelf.leave();
  byId("setup").hidden = !game;
  document.title = game?.title ?? parts.words["menu-title"];
  if (game) return setup.open(game.name, { isFromShelf: isGreeted });
  setup.close();
  shelf.enter(left);
  document.body.dataset.state = "ready";
}

history.scrollRestoration = "manual";
addEventListener("hashchange", follow);
// A page that the browser has kept would still think that its game is about to begin.
addEventListener("pageshow", (event) => event.persisted && location.reload());
