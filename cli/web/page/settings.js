/** What each browser chooses for itself. It works without storage too, and then forgets. */

/** @typedef {"lang" | "quick" | "name"} Setting */

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {Setting} name */
export function setting(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`rulelang-${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {Setting} name @param {string} value */
export function choose(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`rulelang-${name}`, value);
  } catch {
    // It lasts as long as this page.
  }
}

/** Whether to move nothing and wait for nothing: by the player's choice, or as nobody looks. */
export const isQuick = () => Boolean(setting("quick")) || document.hidden;

/** Whether things may slide about. If not, there should still be time to read. */
export const mayMove = () => !isQuick() && !matchMedia("(prefers-reduced-motion: reduce)").matches;
