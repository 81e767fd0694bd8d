/** Says what the tiles, the pieces and the marks mean. */

import { element } from "../dom.js";
import { shape, solid } from "./shapes.js";
import { SQUARE, cased } from "./signs.js";
import { brackets } from "./trail.js";

/** @param {{svgs: string[], words: string}[]} entries @param {Record<string, string>} words */
export function legendItems(entries, words) {
  return [
    ...entries.map((entry) => item(entry.svgs.map(solid), entry.words)),
    item([[cased("is-open.is-lit", SQUARE)]], words["board-open"]),
    item([[brackets()]], words["board-last"]),
  ];
}

/** @param {Node[][]} drawings @param {string} words */
function item(drawings, words) {
  const attributes = { viewBox: "-58 -58 116 116", "aria-hidden": "true" };
  const swatches = drawings.map((nodes) => shape("svg", attributes, ...nodes));
  return element("li", {}, swatches, element("span", {}, words));
}
