/** Small parts of drawings, to the scale of a tile of 100. */

import { drawing } from "../dom.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * As `element`, for SVG.
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/** @param {Point} at @param {Node[]} children */
export const placed = ({ x, y }, ...children) =>
  shape("g", { transform: `translate(${x} ${y})` }, ...children);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} a @param {Point} b @param {number} share */
export const between = (a, b, share) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** The server's drawing, with light and shadow on its pieces. Safari has no filters for that. */
export function solid(/** @type {string} */ markup) {
  const nodes = markup ? drawing(markup) : [];
  for (const node of nodes) {
    for (const disc of node.querySelectorAll("circle.piece")) {
      disc.before(shape("circle.piece-shadow", { r: 45, cx: 2, cy: 6 }));
      disc.after(shape("circle.piece-light", { r: 35 }));
    }
  }
  return nodes;
}

/** A star with many points, for a blow. */
export function burst(radius = 60) {
  const corners = Array.from({ length: 16 }, (_, n) => {
    const [reach, angle] = [radius * (n % 2 ? 0.52 : 1), (n * Math.PI) / 8];
    return `${reach * Math.cos(angle)},${reach * Math.sin(angle)}`;
  });
  return shape("polygon.blow", { points: corners.join(" ") });
}

/** The gradients that board.css paints with. */
export function paints() {
  /** @param {string} name @param {Record<string, string | number>} attributes @param {string[]} stops */
  const gradient = (name, attributes, ...stops) =>
    shape(
      name,
      attributes,
      ...stops.map((stop) => {
        const [offset, colour, opacity = 1] = stop.split(" ");
        return shape("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
      }),
    );
  const light = { id: "piece-light", cx: 0.38, cy: 0.28, r: 0.78 };
  const slant = { x2: 0.35, y2: 1 };
  return shape(
    "svg.board-paints",
    { "aria-hidden": "true" },
    gradient("radialGradient", light, "0 #fff .42", ".45 #fff 0", ".7 #000 0", "1 #000 .3"),
    gradient("radialGradient", { id: "hole", cy: 0.66, r: 0.66 }, ".45 #3a240c .5", "1 #1e1204 .9"),
    gradient("radialGradient", { id: "piece-shadow" }, ".7 #1e1204 .5", "1 #1e1204 0"),
    gradient(
      "linearGradient",
      { id: "dark-wood", ...slant },
      "0 #96633a",
      ".5 #7f4f2a",
      "1 #6b4022",
    ),
    gradient(
      "linearGradient",
      { id: "pale-wood", ...slant },
      "0 #e8c891",
      ".5 #dbb377",
      "1 #cb9d5f",
    ),
  );
}
