/** Redraws a panel by changing only what differs, so that focus, scrolling and a press survive. */

/**
 * @param {Element} node
 * @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} children
 */
export function fill(node, ...children) {
  const wanted = children
    .flat()
    .flatMap((child) => (child instanceof Node ? child : child ? new Text(String(child)) : []));
  const present = [...node.childNodes];
  present.slice(wanted.length).forEach((old) => old.remove());
  wanted.forEach((fresh, place) => {
    const old = present[place];
    if (!old) node.append(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (old instanceof HTMLElement && fresh instanceof HTMLElement && areOne(old, fresh)) {
      for (const { name } of [...old.attributes])
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
      fill(old, [...fresh.childNodes]);
    } else old.replaceWith(fresh);
  });
}

/** A button never turns into another under the finger. @param {HTMLElement} old @param {HTMLElement} fresh */
const areOne = (old, fresh) =>
  old.tagName === fresh.tagName &&
  old.dataset.key === fresh.dataset.key &&
  old.dataset.do === fresh.dataset.do;

/** @type {Map<HTMLElement, number>} */
const tallest = new Map();
addEventListener("resize", () => {
  for (const node of tallest.keys()) node.style.removeProperty("--tallest");
  tallest.clear();
});

/** A panel that came and went would make the board jump. @param {HTMLElement[]} panels */
export function neverShrink(panels) {
  for (const panel of panels.filter((one) => one.offsetHeight > (tallest.get(one) ?? 0))) {
    tallest.set(panel, panel.offsetHeight);
    panel.style.setProperty("--tallest", `${panel.offsetHeight}px`);
  }
}
