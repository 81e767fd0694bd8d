/** Draws a part of the page anew without losing the focus, or what is being typed. */

/**
 * A control is known again by its `data-key`.
 * @param {HTMLElement} container
 * @param {import("../dom.js").Child[]} children
 */
export function redraw(container, ...children) {
  const active = document.activeElement;
  const key = active instanceof HTMLElement && container.contains(active) && active.dataset.key;
  container.replaceChildren(...children.filter((child) => child instanceof Node));
  const twin = key && container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(twin instanceof HTMLElement)) return;
  twin.focus({ preventScroll: true });
  const isTyping = active instanceof HTMLInputElement && active.type === "text";
  if (isTyping && twin instanceof HTMLInputElement) {
    twin.value = active.value;
    twin.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}
