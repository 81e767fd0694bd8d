/** The marks that a board bears, each about a tile's centre. None looks like a ruleset's glyph. */

import { shape } from "./shapes.js";

export const SQUARE = "M43 43H-43V-43H43Z";
const RING = "M-44 0a44 44 0 0 0 88 0a44 44 0 0 0-88 0Z";

/** A line with a casing, so that it shows on any ground. @param {string} name @param {string} d */
export const cased = (name, d) =>
  shape(`g.mark.${name}`, {}, shape("path.casing", { d }), shape("path.core", { d }));

/** @param {Node[]} children */
const upright = (...children) => shape("g.upright", {}, ...children);

/** Round a piece, wherever on its tile it stands. @param {string} name @param {number[]} top */
export function ringed(name, [x, y, scale]) {
  const isFanned = scale < 1;
  const transform = isFanned ? "scale(1.1)" : `translate(${x} ${y}) scale(${scale})`;
  return shape("g", { transform }, cased(name, RING));
}

/** @param {number} more */
export const surcharge = (more) =>
  upright(
    shape("rect.price", { x: -2, y: 12, width: 48, height: 34, rx: 10 }),
    shape("text.price-figure", { x: 22, y: 30 }, `+${more}`),
  );

export const tick = () =>
  upright(
    shape("circle.tick-ground", { cx: 24, cy: -24, r: 25 }),
    shape("path.tick-stroke", { d: "M12-24l9 10 15-20" }),
  );

export const pointer = () =>
  upright(shape("path.hint-pointer", { d: "M0-8-32-44h18v-34h28v34h18Z" }));

export const noEntry = () =>
  cased("is-refused", "M-32 0a32 32 0 0 0 64 0a32 32 0 0 0-64 0M-22-22 22 22");
