/** How another device finds its way here. */

import { element } from "../dom.js";

/**
 * @param {{address: string, code: string}} join
 * @param {Record<string, string>} words
 */
export function invitation({ address, code }, words) {
  return element(
    "div.invitation",
    {},
    element("img", { src: code, alt: words["menu-code"] }),
    element("p", {}, words["menu-scan"], element("span.address", {}, address)),
  );
}
