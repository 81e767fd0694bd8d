/** A drawing that moves above the whole page, so that it can go between the board and the players. */

import { shape } from "./shapes.js";

/** @typedef {{x: number, y: number, scale: number}} Spot On the screen, with pixels for each unit. */
/** @typedef {Spot & {turn?: number, squeeze?: number, opacity?: number, offset?: number, easing?: string}} Stop */

const SIZE = 200;
/** An animation may stall while its page is hidden, and play must go on. */
const GRACE = 150;

export const pause = (/** @type {number} */ time) => new Promise((end) => setTimeout(end, time));

export class Flier {
  /** @param {Node[]} drawing About the origin. @param {Stop} stop */
  constructor(drawing, stop) {
    const viewBox = `${-SIZE / 2} ${-SIZE / 2} ${SIZE} ${SIZE}`;
    this.node = document.createElement("div");
    this.node.className = "board-flier";
    this.node.append(shape("svg", { viewBox, "aria-hidden": "true" }, ...drawing));
    this.put(stop);
    document.body.append(this.node);
  }

  /** @param {Stop} stop */
  put(stop) {
    const { transform, opacity } = keyframe(stop);
    Object.assign(this.node.style, { transform, opacity });
  }

  /** It stays at the last stop. @param {Stop[]} stops @param {number} duration */
  async fly(stops, duration, easing = "linear") {
    const animation = this.node.animate(stops.map(keyframe), { duration, easing });
    this.put(stops[stops.length - 1]);
    await Promise.race([animation.finished, pause(duration + GRACE)]);
  }

  remove() {
    this.node.remove();
  }
}

/** Shows a drawing for just this flight. @param {Node[]} drawing @param {Stop[]} stops @param {number} duration */
export async function flash(drawing, stops, duration, easing = "linear") {
  const flier = new Flier(drawing, stops[0]);
  await flier.fly(stops, duration, easing);
  flier.remove();
}

/** @param {Stop} stop */
function keyframe({ x, y, scale, turn = 0, squeeze = 1, opacity = 1, offset, easing }) {
  const move = `translate(${x - SIZE / 2}px, ${y - SIZE / 2}px)`;
  const transform = `${move} rotate(${turn}deg) scale(${scale * squeeze}, ${scale})`;
  return { transform, opacity, offset: offset ?? null, easing: easing ?? "linear" };
}
