/** How each kind of motion looks, and how long it takes. No two look alike. */

import { flash } from "./flier.js";
import { between, burst, distance, shape, solid } from "./shapes.js";

/** @typedef {import("./flier.js").Spot} Spot */
/** @typedef {import("./flier.js").Stop} Stop */

/**
 * @typedef {object} Flight
 * @property {string} svg
 * @property {string} was What is turned over, before it is.
 * @property {Spot[]} way
 * @property {Spot} from
 * @property {Spot} to
 * @property {number} time
 */

/** @param {Spot} spot @param {number} factor */
const sized = (spot, factor) => ({ ...spot, scale: spot.scale * factor });

/**
 * Through the air, nearer to the eye in the middle.
 * @param {Spot} from @param {Spot} to @param {number} rise In pixels. @param {number} swell
 * @returns {Stop[]}
 */
function arc(from, to, rise, swell, turn = 0) {
  return Array.from({ length: 9 }, (_, n) => {
    const share = n / 8;
    const [{ x, y }, height] = [between(from, to, share), 4 * share * (1 - share)];
    const scale = (from.scale + (to.scale - from.scale) * share) * (1 + swell * height);
    return { x, y: y - rise * height, scale, turn: turn * (share - 1) };
  });
}

/** @param {Spot} at @param {number} time */
const blow = (at, time) =>
  flash([burst()], [sized(at, 0.4), sized(at, 1.3), { ...sized(at, 1.5), opacity: 0 }], time);

/** @param {Spot} at @param {number} time */
export const ripple = (at, time, name = "ripple") =>
  flash(
    [shape(`circle.${name}`, { r: 46 })],
    [sized(at, 0.5), sized(at, 1.2), { ...sized(at, 1.7), opacity: 0 }],
    time,
  );

/** @type {Record<string, {time: (steps: number) => number, fly: (flight: Flight) => Promise<unknown>}>} */
export const FLIGHTS = {
  walk: {
    time: (steps) => Math.min(90 + 210 * steps, 1700),
    fly({ svg, way, time }) {
      const hops = way
        .slice(1)
        .flatMap((to, n) => [...arc(way[n], to, 30 * to.scale, 0.2), to, to]);
      return flash(solid(svg), hops, time);
    },
  },
  jump: {
    time: () => 460,
    fly: ({ svg, from, to, time }) =>
      flash(
        solid(svg),
        arc(from, to, Math.min(distance(from, to) / 4, 50), 0.4),
        time,
        "ease-in-out",
      ),
  },
  slide: {
    time: () => 950,
    fly: ({ svg, from, to, time }) =>
      flash(solid(svg), [from, { ...from, offset: 0.2, easing: "ease-in-out" }, to], time),
  },
  carry: {
    time: () => 1000,
    async fly({ svg, from, to, time }) {
      ripple(from, time / 2, "whirl");
      await flash(solid(svg), [from, { ...sized(from, 0), turn: 540 }], time * 0.4, "ease-in");
      const spark = [shape("circle.spark", { r: 16 })];
      await flash(spark, arc(from, to, distance(from, to) / 6, 0.5), time * 0.25);
      ripple(to, time / 2, "whirl");
      await flash(solid(svg), [{ ...sized(to, 0), turn: -540 }, to], time * 0.35, "ease-out");
    },
  },
  push: {
    time: () => 620,
    fly({ svg, from, to, time }) {
      blow(from, time * 0.6);
      const shoved = { ...from, turn: -20, offset: 0.15, easing: "cubic-bezier(.1,.8,.3,1)" };
      return flash(solid(svg), [from, shoved, { ...to, turn: 25, offset: 0.85 }, to], time);
    },
  },
  swap: {
    time: () => 800,
    fly({ svg, from, to, time }) {
      // Each keeps to its own left, so that the two circle round each other.
      const stops = arc(from, to, 0, 0.2).map((stop, n) => {
        const aside = Math.min(0.4, 50 / distance(from, to)) * Math.sin((n * Math.PI) / 8);
        return {
          ...stop,
          x: stop.x + (to.y - from.y) * aside,
          y: stop.y - (to.x - from.x) * aside,
        };
      });
      return flash(solid(svg), stops, time, "ease-in-out");
    },
  },
  enter: {
    time: () => 400,
    fly({ svg, from, to, time }) {
      const above = { ...sized(to, 1.45), y: to.y - 25 * to.scale, offset: 0.7, easing: "ease-in" };
      return flash(solid(svg), [{ ...from, opacity: 0.3, easing: "ease-out" }, above, to], time);
    },
  },
  capture: {
    time: () => 700,
    fly({ svg, from, to, time }) {
      blow(from, time * 0.6);
      const struck = { ...sized(from, 1.35), turn: 30, offset: 0.3, easing: "ease-in" };
      return flash(
        solid(svg),
        [from, struck, { ...sized(to, 0.5), turn: 400, opacity: 0.1 }],
        time,
      );
    },
  },
  deal: {
    time: () => 320,
    fly: ({ svg, from, to, time }) => flash(solid(svg), arc(from, to, 0, 0, 180), time, "ease-out"),
  },
  flip: {
    time: () => 340,
    async fly({ svg, was, to, time }) {
      const edgeOn = { ...sized(to, 1.25), squeeze: 0 };
      await flash(solid(was || svg), [to, edgeOn], time / 2, "ease-in");
      await flash(solid(svg), [edgeOn, to], time / 2, "ease-out");
    },
  },
  gain: {
    time: () => 1000,
    fly({ svg, from, to, time }) {
      const held = { ...from, y: from.y - 30 * from.scale, scale: Math.max(1.3 * from.scale, 0.7) };
      const stops = [
        { ...sized(from, 0.3), easing: "ease-out" },
        { ...held, offset: 0.25 },
        { ...held, offset: 0.5, easing: "ease-in" },
        { ...to, scale: 0.35 },
      ];
      return flash(solid(svg), stops, time);
    },
  },
  loss: {
    time: () => 700,
    fly({ svg, to, time }) {
      const at = { ...to, scale: 0.55 };
      const stops = [at, { ...at, y: at.y + 14, offset: 0.6 }, { ...at, y: at.y + 50, opacity: 0 }];
      return flash(solid(svg), stops, time);
    },
  },
};

/**
 * With reduced motion, what comes or goes off the board is shown for a while where it does.
 * @param {string} kind @param {Flight} flight
 */
export function linger(kind, { svg, from, to, time }) {
  const at = kind === "capture" ? from : { ...to, scale: Math.max(to.scale, 0.5) };
  const drawing = kind === "capture" ? [burst(), ...solid(svg)] : solid(svg);
  return flash(drawing, [at, { ...at, offset: 0.7 }, { ...at, opacity: 0 }], time);
}
