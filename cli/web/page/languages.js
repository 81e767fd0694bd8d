/** Lets each browser choose its language. */

import { element } from "./dom.js";
import { choose } from "./settings.js";

/** Each in its own words, so that it can be found from any other. */
const NAMES = { en: "English", bg: "Български", ru: "Русский" };

/**
 * The choice is stored before `changed` is called, which should then reconnect.
 * @param {string} current
 * @param {(language: string) => unknown} changed
 */
export function languagePicker(current, changed) {
  const buttons = Object.entries(NAMES).map(([lang, name]) => {
    const onclick = () => {
      for (const one of buttons) one.setAttribute("aria-pressed", String(one.lang === lang));
      choose("lang", lang);
      changed(lang);
    };
    const state = { "aria-pressed": String(lang === current), "data-key": `lang-${lang}` };
    return element("button", { type: "button", lang, onclick, ...state }, name);
  });
  return element("div.languages", { role: "group" }, buttons);
}
