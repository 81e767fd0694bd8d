/** The board of a table, and all that moves. */

import { element } from "../dom.js";
import { legendItems } from "./legend.js";
import { Motions, liftLayer } from "./motions.js";
import { paints } from "./shapes.js";
import { showTrail } from "./trail.js";
import { View } from "./view.js";

/** @typedef {import("../link.js").Frame} Frame */
/** @typedef {import("./motions.js").Motion} Motion */
/** @typedef {{placeOf: (name: string) => DOMRect | null}} Stage Where a pile or a player is. */

export class Board {
  legend = element("ul.board-legend");
  /** @type {View | undefined} */
  #view;
  /** The tiles that the last action changed without moving a piece, as a shot does. @type {string[]} */
  #touched = [];
  #container;
  #link;

  /** @param {HTMLElement} container @param {import("../link.js").Link} link */
  constructor(container, link) {
    this.#container = container;
    this.#link = link;
    container.classList.add("board-room");
    document.body.append(paints());
    new ResizeObserver(() => this.#view?.camera.fit()).observe(container);
  }

  /** Plays what has happened, and then draws how things stand. @param {Frame} frame @param {Stage} stage */
  async show(frame, stage) {
    const { parts, changed, news } = frame;
    const isNew = ["board", "words", "ownSide"].some((name) => changed.has(name));
    if (isNew) this.#build(parts);
    const view = this.#view;
    const sent = view?.sent ?? { tile: "", from: "" };
    /** @type {Motion[][]} */
    const beats = news.motions ?? [];
    const motions = new Motions(view?.surface, view?.camera, stage);
    if (!view) return motions.play(beats, frame);

    const { surface } = view;
    const hasMoved = [...changed].some((name) => name.startsWith("tiles"));
    if (hasMoved || changed.has("picks") || news.reply || sent.from) view.pointing.release();
    if (!isNew && (beats.length || news.changes?.length || news.isRelaid)) {
      view.hush();
      showTrail(surface, []);
      await motions.play(motions.withoutDrag(beats, sent), frame);
      const lifting = news.isRelaid && liftLayer(surface);
      if (lifting) surface.draw(parts);
      await (lifting || motions.ripple(news.changes, (tile) => surface.draw(parts, tile)));
    }
    surface.draw(parts);
    if (hasMoved) this.#touched = beats.length || news.isRelaid ? [] : (news.changes ?? []);
    this.#mark(view, frame, isNew);
    const refused = news.reply?.isRefusal && surface.tiles.get(sent.tile);
    if (refused) view.marks.refuse(refused);
    view.sent = { tile: "", from: "" };
  }

  focus() {
    this.#view?.keyboard.cursor.node.focus({ preventScroll: true });
  }

  /**
   * Nothing is kept: the cursor and the zoom could tell the next person where a ship was hidden.
   * @param {Record<string, any>} parts
   */
  #build(parts) {
    const hadFocus = this.#view?.node.contains(document.activeElement);
    this.#view?.remove();
    this.#touched = [];
    this.legend.replaceChildren();
    this.#view = parts.board ? new View(parts.board, parts.words, this.#link) : undefined;
    if (!this.#view) return;
    this.#container.append(this.#view.node);
    this.#view.nameSides(parts.ownSide);
    this.#view.camera.fit();
    if (hadFocus) this.focus();
  }

  /** @param {View} view @param {Frame} frame @param {boolean} isNew */
  #mark(view, { parts, changed }, isNew) {
    const { surface } = view;
    if (isNew || changed.has("leads")) surface.drawLeads(parts.leads);
    if (isNew || changed.has("tileLegend")) {
      this.legend.replaceChildren(...legendItems(parts.tileLegend, parts.words));
    }
    const touched = this.#touched.map((name, n, all) => {
      return { kind: n < all.length - 1 ? "flip" : "enter", way: [name], colour: "" };
    });
    showTrail(surface, touched.length ? touched : parts.trail);
    for (const { name, pieces } of surface.list) {
      pieces.classList.toggle("is-glimpsed", parts.glimpsed.includes(name));
    }
    view.ask(
      parts.can.pick ? parts.picks : null,
      parts.advice?.tile ?? parts.advice?.origin ?? null,
    );
  }
}
