/** The browser's own controls, made large enough to tap. */

import { element } from "../dom.js";

/** @typedef {import("../dom.js").Child} Child */

const LONGEST_NAME = 20;

/**
 * @template {string | number} T
 * @param {string} name
 * @param {string} label
 * @param {T} current
 * @param {[T, ...Child[]][]} choices Each value, and what it looks like.
 * @param {(value: T) => void} chosen
 */
export function radios(name, label, current, choices, chosen) {
  const labels = choices.map(([value, ...content]) =>
    element(
      "label",
      { "data-choice": `${name}-${value}` },
      element("input", {
        type: "radio",
        name,
        checked: value === current,
        "data-key": `${name}-${value}`,
        onchange: () => chosen(value),
      }),
      element("span", {}, content),
    ),
  );
  return element("div.radios", { role: "radiogroup", "aria-label": label }, labels);
}

/**
 * One that is closed can still be reached, and so be heard to say why.
 * @param {{key: string, isTicked: boolean, isClosed?: boolean}} state
 * @param {(isTicked: boolean) => void} changed
 * @param {Child[]} content
 */
export function tick({ key, isTicked, isClosed }, changed, ...content) {
  return element(
    isClosed ? "label.tick.closed" : "label.tick",
    {},
    element("input", {
      type: "checkbox",
      checked: isTicked,
      "aria-disabled": isClosed && "true",
      "data-key": key,
      onclick: (event) => isClosed && event.preventDefault(),
      onchange: (event) => changed(event.target.checked),
    }),
    element("span", {}, content),
  );
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} name
 * @param {(name: string) => void} typed
 */
export function nameField(key, label, name, typed) {
  const field = element("input", {
    type: "text",
    maxlength: LONGEST_NAME,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
    "aria-label": label,
    "data-key": key,
    oninput: ({ target }) => {
      // Then it looks as it would be drawn, and is not replaced while it is typed in.
      field.setAttribute("value", target.value);
      typed(target.value);
    },
  });
  field.setAttribute("value", name);
  return field;
}

/** @param {string} text */
export const heading = (text) => element("h2", {}, text);
