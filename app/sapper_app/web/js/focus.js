// @ts-check
// Panels are redrawn under the keyboard's focus. This hands it to the control's replacement, or else to the board.

import { $ } from "./dom.js";

export function keepFocus() {
  /** @type {{element: HTMLElement, panel: Element | null} | null} */
  let last = null;
  addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement) last = { element: target, panel: target.closest("section, details.card") };
  });
  addEventListener("pointerdown", () => (last = null), { capture: true });

  function restore() {
    if (!last || (last.element.checkVisibility() && !last.element.matches(":disabled"))) return;
    const { element, panel } = last;
    const siblings = /** @type {HTMLElement[]} */ ([...(panel?.querySelectorAll(element.tagName) ?? [])]);
    const twin = siblings.find((other) => other !== element && other.textContent === element.textContent && other.checkVisibility());
    (twin ?? $("grid")).focus({ preventScroll: true });
  }

  new MutationObserver(restore).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled", "data-mode", "open"] });
}
