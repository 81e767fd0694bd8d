/** Builds the page from nodes, so that whatever the server says can only ever be text. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {{text: string, role?: string, player?: string, ink?: string}} Run */

/**
 * `name` may end in classes, as in `p.note`. An attribute such as `onclick` is a listener, and one
 * that is false, empty or missing is left out. One that is true is there, with no value.
 * @param {string} name
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} attributes
 * @param {(Child | Child[])[]} children
 */
export function element(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key.slice(2), value);
    else if (value || value === 0) node.setAttribute(key, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) node.append(typeof child === "number" ? String(child) : child);
  }
  return node;
}

/**
 * A drawing that the server has made from a tree, and so with all its text escaped.
 * @param {string} markup One or more SVG elements.
 */
export function drawing(markup) {
  const whole = `<svg xmlns="http://www.w3.org/2000/svg">${markup}</svg>`;
  const { children } = new DOMParser().parseFromString(whole, "image/svg+xml").documentElement;
  return [...children].map((child) => /** @type {SVGElement} */ (document.importNode(child, true)));
}

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}.`);
  return node;
}
