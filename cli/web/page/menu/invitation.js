/** How another device finds its way here. */

import { element } from "../dom.js";

const COMMAND = "rulelang play --web --lan";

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

/** @param {Record<string, string>} words */
export const howToInvite = (words) =>
  element("p.uninvited", {}, words["menu-no-lan"], " ", element("code", {}, COMMAND));
