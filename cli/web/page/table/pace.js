/** How long things stay in sight before play goes on. */

import { isQuick, mayMove } from "../settings.js";
import { plain } from "../words.js";

const AFTER_A_MOVE = 450;
const AFTER_A_ROLL = 500;
/** What follows begins with a tumble or a walk, and that is time to look too. */
const OVERLAP = 300;
const GLIMPSE = 1900;
const LIFTED_CUPS = 4500;
const READING = { least: 500, eachLetter: 16, most: 2400 };

/** A tap or a key cuts it short. @param {number} milliseconds @param {import("../link.js").Frame} frame */
export function pause(milliseconds, frame) {
  if (isQuick() || frame.isLate()) return Promise.resolve();
  const over = new AbortController();
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    for (const kind of ["pointerdown", "keydown"])
      addEventListener(kind, resolve, { signal: over.signal });
  }).then(() => over.abort());
}

/** @param {import("./view.js").View} view @param {import("../link.js").Frame} frame */
export async function linger(view, frame) {
  const { told, rolls, motions, isLifted, isGlimpse } = frame.news;
  if (!told || view.isAsked || view.parts.outcome) return;
  const reading = Math.min(READING.least + READING.eachLetter * plain(told).length, READING.most);
  const less = mayMove() && view.parts.board && (view.parts.throw || rolls.length) ? OVERLAP : 0;
  if (isLifted) await pause(LIFTED_CUPS, frame);
  else if (isGlimpse) await pause(GLIMPSE, frame);
  else if (motions?.length) await pause(Math.max(AFTER_A_MOVE, reading / 2) - less, frame);
  else await pause(rolls.length ? AFTER_A_ROLL - less : reading, frame);
}
