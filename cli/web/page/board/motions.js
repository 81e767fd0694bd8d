/** Plays what has happened, beat by beat, in no more time than a child will wait. */

import { isQuick, mayMove } from "../settings.js";
import { FLIGHTS, linger, ripple } from "./flights.js";
import { pause } from "./flier.js";
import { placed, shape } from "./shapes.js";

/** @typedef {import("./surface.js").Stack} Stack */
/** @typedef {import("./surface.js").Surface} Surface */
/** @typedef {import("./surface.js").Tile} Tile */
/** @typedef {import("./flier.js").Spot} Spot */

/**
 * @typedef {object} Motion
 * @property {string} kind
 * @property {string[]} way Tiles, piles or players, and an empty text for off the board.
 * @property {string} svg
 * @property {string | null} [owner]
 * @property {string} [was]
 * @property {Stack | null} [leaves] What is left on the first tile.
 * @property {Stack | null} [lands] What then stands on the last.
 */

/** In milliseconds: for all motions of a frame, and for the starts of those that overlap. */
const LONGEST = 3400;
const STAGGER = { each: 110, all: 700 };
const HURRY = 0.35;
const LOOK = 350;
const NEXT_DEAL = 70;
const STILL = 900;

export class Motions {
  #surface;
  #camera;
  #stage;

  /**
   * A game without a board has no surface and no camera.
   * @param {Surface | undefined} surface
   * @param {import("./camera.js").Camera | undefined} camera
   * @param {import("./board.js").Stage} stage
   */
  constructor(surface, camera, stage) {
    this.#surface = surface;
    this.#camera = camera;
    this.#stage = stage;
  }

  /** @param {Motion[][]} beats @param {import("../link.js").Frame} frame */
  async play(beats, { news, isLate }) {
    if (isQuick()) return;
    if (!mayMove()) return this.#showStill(beats.flat());
    const spans = beats.map(
      (beat) =>
        span(beat[0]) + gap(beat) * (beat.length - 1) + (beat[0].kind === "flip" ? LOOK : 0),
    );
    const pace = Math.min(LONGEST / spans.reduce((sum, one) => sum + one, 1), 1);
    const isDeal = news.isDealing && beats.length === 1 && beats[0][0].kind === "deal";
    if (isDeal && beats[0].length === 1) return this.#dealOn(beats[0][0]);
    for (const beat of beats) {
      if (isQuick()) return;
      const hurried = pace * (isLate() ? HURRY : 1);
      await this.#play(beat, hurried);
      if (beat[0].kind === "flip" && beat !== beats.at(-1)) await pause(LOOK * hurried);
    }
  }

  /**
   * A piece that was dragged has made its way already, and is only put down.
   * @param {Motion[][]} beats @param {{tile: string, from: string}} drag
   */
  withoutDrag(beats, { tile, from }) {
    const [first, other] = beats[0] ?? [];
    if (!from || other || first?.way[0] !== from || first.way.at(-1) !== tile) return beats;
    this.#lay(from, first.leaves);
    this.#lay(tile, first.lands);
    return beats.slice(1);
  }

  /**
   * Draws the eye to tiles that show something new, one after the other.
   * @param {string[]} names @param {(tile: Tile) => void} redraw
   */
  async ripple(names, redraw) {
    const surface = this.#surface;
    const tiles = names.flatMap((name) => surface?.tiles.get(name) ?? []);
    if (!surface || !tiles.length || !mayMove()) return;
    for (const tile of tiles) {
      this.#camera?.reveal(tile);
      redraw(tile);
      const at = surface.onScreen(tile);
      ripple({ ...at, scale: Math.max(at.scale, 0.3) }, 500);
      await pause(Math.min(200, 1200 / tiles.length));
    }
  }

  /** @param {Motion[]} beat @param {number} pace */
  async #play(beat, pace) {
    const shown = beat[0].way.flatMap((name) => this.#surface?.tiles.get(name) ?? []).pop();
    if (shown) this.#camera?.reveal(shown);
    const flights = beat.map(async (motion, n) => {
      if (n && gap(beat)) await pause(n * gap(beat) * pace);
      const flight = this.#flight(motion, span(motion) * pace);
      this.#lay(motion.way[0], motion.leaves);
      if (flight) await FLIGHTS[motion.kind].fly(flight);
      this.#lay(motion.way[motion.way.length - 1], motion.lands);
    });
    await Promise.all(flights);
  }

  /** Each card of a deal is a frame, so the next sets out while this one flies. @param {Motion} motion */
  async #dealOn(motion) {
    const flight = this.#flight(motion, span(motion));
    if (flight) FLIGHTS.deal.fly(flight);
    const tile = this.#surface?.tiles.get(motion.way[1]);
    tile?.pieces.animate({ opacity: [0, 0] }, span(motion));
    await pause(NEXT_DEAL);
  }

  /** The trail tells of the rest. @param {Motion[]} motions */
  #showStill(motions) {
    for (const motion of motions) {
      const staysOnBoard = motion.lands || (motion.leaves && motion.kind === "flip");
      const flight = staysOnBoard ? null : this.#flight(motion, STILL);
      if (flight) linger(motion.kind, flight);
    }
  }

  /** @param {string} name @param {Stack | null | undefined} stack */
  #lay(name, stack) {
    const tile = this.#surface?.tiles.get(name);
    if (tile && stack) this.#surface?.lay(tile, stack);
  }

  /**
   * Nothing if neither end is in sight. Off the board is where the owner sits.
   * @param {Motion} motion @param {number} time
   * @returns {import("./flights.js").Flight | null}
   */
  #flight({ svg, was, way: names, owner, lands }, time) {
    const last = names.length - 1;
    const found = names.map((name, n) =>
      this.#spot(name || owner || "", n === last ? lands : null),
    );
    const known = found.find(Boolean);
    if (!known) return null;
    const way = found.map((spot) => spot ?? { ...known, y: known.y + (known.y < 160 ? 110 : -60) });
    return { svg, was: was ?? "", way, from: way[0], to: way[last], time };
  }

  /** @param {string} name @param {Stack | null | undefined} stack @returns {Spot | null} */
  #spot(name, stack) {
    const tile = this.#surface?.tiles.get(name);
    if (tile && this.#surface) return this.#surface.onScreen(tile, stack ?? tile.face.stack);
    const box = name ? this.#stage.placeOf(name) : null;
    if (!box?.width) return null;
    const scale = Math.max(Math.min(box.height / 150, box.width / 100, 0.8), 0.3);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, scale };
  }
}

/** Lets the tiles on show rise off the next layout. Call it before that is drawn. @param {Surface} surface */
export async function liftLayer(surface) {
  if (isQuick()) return;
  const transform = ["none", "scale(1.08)", "translateY(-60%) rotate(-8deg) scale(1.2)"];
  const frames = { opacity: [1, 1, 0], ...(mayMove() ? { transform } : {}) };
  const layers = surface.panes.map((pane) => {
    const tiles = surface.list.filter((tile) => tile.pane === pane);
    const grounds = tiles.map((tile) => placed(tile, tile.ground.cloneNode(true)));
    const layer = shape("g.board-tiles.is-leaving", {}, ...grounds);
    pane.tiles.after(layer);
    layer.animate(frames, { duration: STILL, easing: "ease-in", fill: "forwards" });
    return layer;
  });
  await pause(STILL);
  for (const layer of layers) layer.remove();
}

/** @param {Motion} motion */
const span = (motion) => FLIGHTS[motion.kind].time(motion.way.length - 1);

/** @param {Motion[]} beat */
const gap = (beat) =>
  beat[0].kind === "swap" ? 0 : Math.min(STAGGER.each, STAGGER.all / beat.length);
