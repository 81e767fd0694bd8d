/** House rules to tick, the game's options, and real dice. */

import { element } from "../dom.js";
import { heading, tick } from "./controls.js";

/** @typedef {import("./setup.js").Sheet} Sheet */

/** @param {Sheet} sheet */
export function houseRules(sheet) {
  const { words } = sheet.parts;
  const rows = sheet.form.rules.map(({ name, title, text, isIncluded }) => {
    const isTicked = isIncluded || sheet.order.rules.includes(name);
    const why = isIncluded ? words["menu-included"] : !isTicked && sheet.conflicts.get(name);
    return tick(
      { key: `rule-${name}`, isTicked, isClosed: Boolean(why) },
      (is) => sheet.tick(name, is),
      element("b", {}, title),
      element(why ? "small.why" : "small", {}, why || text),
    );
  });
  return rows.length ? [heading(words["menu-house-rules"]), ...rows] : [];
}

/** @param {Sheet} sheet */
export function options(sheet) {
  const { words } = sheet.parts;
  const { real } = sheet.form;
  const rows = sheet.form.options.map((one) => option(sheet, one));
  if (real) {
    const changed = (/** @type {boolean} */ is) => sheet.change((order) => (order.real = is));
    rows.push(
      tick({ key: "real", isTicked: sheet.order.real }, changed, words[`menu-real-${real}`]),
    );
  }
  return rows.length ? [heading(words["menu-options"]), ...rows] : [];
}

/** @param {Sheet} sheet @param {import("./types.js").Option} option */
function option(sheet, { name, text, value, range, choices }) {
  const key = `option-${name}`;
  const set = (/** @type {unknown} */ to) => sheet.set(name, String(to));
  if (!range && !choices) return tick({ key, isTicked: value === "true" }, set, text);
  const control = range
    ? counter(sheet, key, Number(value), range, set)
    : element(
        "select",
        { id: key, "data-key": key, onchange: (event) => set(event.target.value) },
        (choices ?? []).map(([one, label]) =>
          element("option", { value: one, selected: one === value }, label),
        ),
      );
  return element("div.option", {}, element("label", { for: key }, text), control);
}

/**
 * @param {Sheet} sheet
 * @param {string} key
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number) => void} set
 */
function counter({ parts }, key, value, [least, most], set) {
  const field = /** @type {HTMLInputElement} */ (
    element("input", {
      id: key,
      type: "number",
      value,
      min: least,
      max: most,
      "data-key": key,
      onchange: () => step(0),
    })
  );
  const step = (/** @type {number} */ by) => {
    const typed = Number.isNaN(field.valueAsNumber) ? value : Math.round(field.valueAsNumber);
    field.valueAsNumber = Math.min(Math.max(typed + by, least), most);
    set(field.valueAsNumber);
  };
  /** @param {number} by @param {string} sign @param {string} word */
  const button = (by, sign, word) =>
    element(
      "button.button",
      {
        type: "button",
        "aria-label": parts.words[word],
        "aria-disabled": value === (by < 0 ? least : most) && "true",
        "data-key": `${key}${sign}`,
        onclick: () => step(by),
      },
      sign,
    );
  return element(
    "span.counter",
    {},
    button(-1, "−", "menu-fewer"),
    field,
    button(1, "+", "menu-greater"),
  );
}
