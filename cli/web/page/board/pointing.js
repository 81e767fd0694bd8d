/** What a mouse, a finger or a pen does: it taps, drags a piece, pans, pinches and asks. */

import { Flier } from "./flier.js";
import { between, distance, solid } from "./shapes.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {import("./surface.js").Tile} Tile */

/** In pixels: how far a tap may slip, and how far it may miss a tile that is small. */
const SLIP = 9;
const MISS = 12;
const FINGER = 44;
const HOVER = 550;
const LONG_PRESS = 500;

export class Pointing {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{at: Point, time: number, tile: Tile | undefined, isTouch: boolean, hasMoved: boolean} | undefined} */
  #press;
  /** @type {{tile: Tile, flier: Flier, to: Record<string, number>} | undefined} */
  #drag;
  #view;

  /** @param {import("./view.js").View} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.#view = view;
    const { node } = view.surface;
    node.addEventListener("pointerdown", (event) => this.#down(event));
    node.addEventListener("click", (event) => this.#click(event));
    node.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    node.addEventListener("contextmenu", (event) => this.#press?.isTouch && event.preventDefault());
    node.addEventListener("pointerover", (event) => this.#hover(event));
    node.addEventListener("pointerleave", (event) => this.#hover(event));
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#up(event), { signal });
    addEventListener("pointercancel", (event) => this.#up(event), { signal });
  }

  /** Puts down the piece that is dragged, if one is. */
  release() {
    const drag = this.#drag;
    this.#drag = undefined;
    drag?.flier.remove();
    drag?.tile.pieces.classList.remove("is-dragged");
    if (drag) this.#view.mark();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, event);
    this.#view.tip.hide();
    if (this.#press && this.#pointers.size > 1) {
      this.#press.hasMoved = true;
      return this.release();
    }
    const [tile, isTouch] = [
      this.#view.surface.tileOf(event.target),
      event.pointerType === "touch",
    ];
    this.#press = { at: event, time: event.timeStamp, tile, isTouch, hasMoved: false };
    if (tile && isTouch) this.#view.tip.show(tile, { after: LONG_PRESS });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, last] = [this.#press, this.#pointers.get(event.pointerId)];
    if (!press || !last || (!press.hasMoved && distance(press.at, event) < SLIP)) return;
    this.#pointers.set(event.pointerId, event);
    const { camera, tip } = this.#view;
    if (!press.hasMoved) this.#lift(press.isTouch ? this.#meant(press.at, press.tile) : press.tile);
    // Where there is nothing to drag or to pan, a tap that slips is still a tap.
    press.hasMoved ||=
      Boolean(this.#drag) || camera.isZoomed || distance(press.at, event) > 2 * SLIP;
    tip.hide();
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const factor = distance(event, other) / (distance(last, other) || 1);
      camera.zoom(factor, this.#inRoom(between(event, other, 0.5)));
      camera.pan((event.x - last.x) / 2, (event.y - last.y) / 2);
    } else if (this.#drag) {
      const scale = Math.max(
        1.25 * this.#view.surface.spot(this.#drag.tile).scale,
        press.isTouch ? 0.6 : 0,
      );
      this.#drag.flier.put({ x: event.x, y: event.y, scale });
    } else if (camera.isZoomed) camera.pan(event.x - last.x, event.y - last.y);
  }

  /** @param {Tile | undefined} tile */
  #lift(tile) {
    const grip = tile && this.#view.gripOf(tile);
    if (!tile || !grip?.svg) return;
    const flier = new Flier(solid(grip.svg), this.#view.surface.onScreen(tile));
    this.#drag = { tile, flier, to: grip.to };
    this.#view.mark({ open: grip.to, origin: tile.name, tile: null, ticked: [], grips: {} });
    tile.pieces.classList.add("is-dragged");
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, drag] = [this.#press, this.#drag];
    if (!this.#pointers.delete(event.pointerId) || !press) return;
    if (event.timeStamp - press.time < LONG_PRESS) this.#view.tip.hide();
    if (!drag) return;
    if (event.type === "pointercancel") return this.release();
    const under = this.#view.surface.tileOf(document.elementFromPoint(event.x, event.y));
    const tile = this.#meant(
      event,
      under,
      (one) => one === drag.tile || Object.hasOwn(drag.to, one.name),
    );
    // The piece waits where it was dropped, until the answer is shown.
    if (!tile || !this.#view.drop(drag.tile, tile)) this.release();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { surface, camera, tip, isAsked } = this.#view;
    const press = event.detail ? this.#press : undefined;
    const under = (press?.isTouch && press.tile) || surface.tileOf(event.target) || press?.tile;
    const isAsking = press?.isTouch && !tip.node.hidden && !(under && this.#view.isOpen(under));
    if (press?.hasMoved || isAsking) return;
    if (under && press && (camera.enlarge(under) || (press.isTouch && camera.approach(under))))
      return;
    const tile = press?.isTouch ? this.#meant(press.at, under) : under;
    if (tile && isAsked) this.#view.pick(tile);
    else if (tile) tip.show(tile);
  }

  /**
   * The tile under the point, unless that is a near miss of the only one nearby that would do.
   * @param {Point} at @param {Tile | undefined} under @param {(tile: Tile) => boolean} wouldDo
   */
  #meant(at, under, wouldDo = (tile) => this.#view.isLive(tile)) {
    if (under && (wouldDo(under) || under.pane.scale * 100 >= FINGER)) return under;
    const near = this.#view.surface.list.filter(wouldDo).flatMap((tile) => {
      const box = tile.node.getBoundingClientRect();
      const across = Math.max(box.left - at.x, at.x - box.right, 0);
      const gap = Math.hypot(across, Math.max(box.top - at.y, at.y - box.bottom, 0));
      return gap < 2.5 * MISS ? [{ tile, gap }] : [];
    });
    const reach = Math.min(MISS, 35 * (near[0]?.tile.pane.scale ?? 0));
    return near.length === 1 && near[0].gap <= reach ? near[0].tile : under;
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    if (event.pointerType === "touch") return;
    const tile = this.#view.surface.tileOf(event.target);
    if (tile && !event.buttons) this.#view.tip.show(tile, { after: HOVER });
    else this.#view.tip.hide();
  }

  /** A pinch on a touchpad comes as the wheel with Ctrl. @param {WheelEvent} event */
  #wheel(event) {
    const { camera, tip } = this.#view;
    if (!event.ctrlKey && !camera.isZoomed) return;
    event.preventDefault();
    tip.hide();
    const notch = Math.max(Math.min(event.deltaY, 40), -40);
    if (event.ctrlKey) camera.zoom(Math.exp(-notch / 100), this.#inRoom(event));
    else camera.pan(-event.deltaX, -event.deltaY);
  }

  /** @param {Point} at */
  #inRoom({ x, y }) {
    const room = this.#view.surface.node.getBoundingClientRect();
    return { x: x - room.x, y: y - room.y };
  }
}
