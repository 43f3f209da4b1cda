// Chromium takes a quick drag for a fling even where `touch-action` lets nothing scroll, and uses up the next
// tap to stop it. Only a move that is prevented starts none.

// Safari also reports the tremble of a tap, which would be no click if that were prevented.
const TAP_PIXELS = 8;

/** @param {Element | null} element @returns {boolean} */
const neverScrolls = (element) => element !== null && (getComputedStyle(element).touchAction === "none" || neverScrolls(element.parentElement));

/** @param {HTMLElement} table */
export function preventFlings(table) {
  let [start, own] = [{ clientX: 0, clientY: 0 }, false];
  table.addEventListener("touchstart", ({ target, touches }) => {
    const element = /** @type {Element} */ (target);
    [start, own] = [touches[0], neverScrolls(element) || (touches.length > 1 && element.closest(".map > svg") !== null)];
  }, { passive: true });
  table.addEventListener("touchmove", (move) => {
    const [{ clientX, clientY }, second] = move.touches;
    const moved = second !== undefined || Math.hypot(clientX - start.clientX, clientY - start.clientY) >= TAP_PIXELS;
    if (moved && move.cancelable && (own || table.hasAttribute("data-dragging"))) move.preventDefault();
  }, { passive: false });
}
