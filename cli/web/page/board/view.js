/** One board on show, with what is marked on it and what is picked on it. */

import { element } from "../dom.js";
import { Camera } from "./camera.js";
import { Keyboard } from "./keyboard.js";
import { Marks, NO_PICKS } from "./marks.js";
import { Pointing } from "./pointing.js";
import { Surface } from "./surface.js";
import { Tip } from "./tip.js";

/** @typedef {import("./surface.js").Tile} Tile */

export class View {
  /** The tile that the last pick was about, and where its piece was dragged from. */
  sent = { tile: "", from: "" };
  #picks = NO_PICKS;
  /** @type {string | null} */
  #advised = null;
  #ending = new AbortController();
  #link;

  /** @param {any} part @param {Record<string, string>} words @param {import("../link.js").Link} link */
  constructor(part, words, link) {
    this.#link = link;
    this.words = words;
    this.surface = new Surface(part);
    this.camera = new Camera(this.surface, words);
    this.marks = new Marks(this.surface, words);
    this.tip = new Tip(this.surface);
    const keys = element("p", { id: "board-keys", hidden: true }, words["board-keys"]);
    const about = {
      role: "application",
      "aria-label": words["board-name"],
      "aria-describedby": keys.id,
    };
    this.node = element(
      "div.board-view",
      about,
      this.surface.node,
      this.camera.buttons,
      this.tip.node,
      keys,
    );
    this.keyboard = new Keyboard(this);
    this.pointing = new Pointing(this, this.#ending.signal);
  }

  get isAsked() {
    return this.#picks !== NO_PICKS;
  }

  /** @param {Tile} tile */
  isOpen(tile) {
    return Object.hasOwn(this.#picks.open, tile.name);
  }

  /** Whether a tap on it does something. @param {Tile} tile */
  isLive(tile) {
    const { grips, tile: chosen, ticked } = this.#picks;
    return (
      this.isOpen(tile) ||
      Object.hasOwn(grips, tile.name) ||
      [chosen, ...ticked].includes(tile.name)
    );
  }

  /** @param {Tile} tile */
  gripOf(tile) {
    const { grips } = this.#picks;
    return !this.#link.isBusy && Object.hasOwn(grips, tile.name) ? grips[tile.name] : undefined;
  }

  /** @param {Tile} tile */
  pick(tile) {
    const [start] =
      tile.isYard && this.isOpen(tile) ? Object.keys(this.gripOf(tile)?.to ?? {}) : [];
    const name = (tile.name === this.#picks.origin && this.#picks.onward) || tile.name;
    const message = start ? { do: "drag", from: "", to: start } : { do: "tile", tile: name };
    if (tile.isYard && !start) this.tip.show(tile);
    else if (this.#link.act(message)) this.sent = { tile: name, from: "" };
  }

  /** False if it was not sent. @param {Tile} from @param {Tile} to */
  drop(from, to) {
    const origin = from.isYard ? "" : from.name;
    const isSent = !to.isYard && this.#link.act({ do: "drag", from: origin, to: to.name });
    if (isSent) this.sent = { tile: to.name, from: from.name };
    return isSent;
  }

  /** @param {import("./marks.js").Picks | null} picks @param {string | null} advised */
  ask(picks, advised) {
    const isNew = (picks ?? NO_PICKS) !== this.#picks || advised !== this.#advised;
    this.#picks = picks ?? NO_PICKS;
    this.#advised = advised;
    this.mark();
    if (!isNew) return;
    const hint = this.surface.tiles.get(advised ?? "");
    const open = this.surface.list.filter((tile) => this.isOpen(tile));
    if (open.length) this.camera.enlarge(open[0]);
    const sought =
      hint ?? (open.length === 1 ? open[0] : this.surface.tiles.get(picks?.origin ?? ""));
    if (sought) this.camera.reveal(sought);
    if (hint) this.keyboard.moveTo(hint);
    else this.keyboard.follow();
  }

  /** While pieces move, nothing is asked. */
  hush() {
    this.#picks = NO_PICKS;
    this.marks.hide();
    this.tip.hide();
  }

  /** What a piece that is dragged could do, or else what is asked. */
  mark(picks = this.#picks) {
    this.marks.show(picks, this.#advised);
  }

  /** @param {string | null} seat Whose side is this device's. */
  nameSides(seat) {
    for (const { heading, part } of this.surface.panes.filter((pane) => pane.part.heading)) {
      const [x, y, width] = part.box;
      const own = part.owner === seat ? ` · ${this.words["board-own-side"]}` : "";
      heading.textContent = part.heading + own;
      heading.setAttribute("transform", `translate(${x + width / 2} ${y})`);
      heading.setAttribute("y", "-0.7em");
    }
  }

  remove() {
    this.pointing.release();
    this.#ending.abort();
    this.node.remove();
  }
}
