/** Small line drawings, each in a square of 24. */

import { drawing } from "../dom.js";

const ring = (/** @type {number[]} */ ...[x, y, r]) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  here: `${ring(12, 7.5, 4)}M4 21c0-9 16-9 16 0z`,
  there: "M8 2h8q2 0 2 2v16q0 2-2 2H8q-2 0-2-2V4q0-2 2-2zM11 18.5h2",
  bot: `M6 8h12q2 0 2 2v9q0 2-2 2H6q-2 0-2-2v-9q0-2 2-2zM12 8V5${ring(12, 3.5, 1.2)}M9 12.5v1M15 12.5v1M9.5 17.5h5M1.5 13v3M22.5 13v3`,
  players: `${ring(9, 8, 3.5)}M2 20c0-8 14-8 14 0zM16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 14.7q3.5 1.3 3.5 5.3`,
  clock: `${ring(12, 12, 9.5)}M12 6.5V12l4 2.5`,
  book: "M12 6c-3-2-6-2-10-1.5v14C6 18 9 18 12 20c3-2 6-2 10-1.5v-14C18 4 15 4 12 6zv14",
  back: "M15 4l-8 8 8 8",
  play: "M7 4l13 8-13 8z",
  star: "M12 3l2.8 5.9 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.8l6.2-.9z",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const path = `<path d="${PATHS[name]}"/>`;
  return drawing(
    `<svg class="sign sign-${name}" viewBox="0 0 24 24" aria-hidden="true">${path}</svg>`,
  )[0];
}
