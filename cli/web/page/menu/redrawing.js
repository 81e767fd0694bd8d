/** Draws a part of the page anew without losing the focus, or a tap that is under way. */

/**
 * A child that would look the same is kept, so its listeners must not hold on to old state.
 * A control is known again by its `data-key`.
 * @param {HTMLElement} container
 * @param {import("../dom.js").Child[]} children
 */
export function redraw(container, ...children) {
  const active = document.activeElement;
  const key = active instanceof HTMLElement && container.contains(active) && active.dataset.key;
  const [old, fresh] = [[...container.children], children.filter((one) => one instanceof Node)];
  if (old.length !== fresh.length) container.replaceChildren(...fresh);
  else old.forEach((child, n) => child.isEqualNode(fresh[n]) || child.replaceWith(fresh[n]));
  const twin = key && container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(twin instanceof HTMLElement) || twin === active) return;
  twin.focus({ preventScroll: true });
  if (active instanceof HTMLInputElement && twin instanceof HTMLInputElement) {
    if (twin.type === "text") twin.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}
