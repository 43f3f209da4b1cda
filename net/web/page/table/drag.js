// A drag is two taps: one on what is grabbed, and one on where it lands.
/** @import { Motion } from "./motion.js" */

/** A press that moves this far is no longer a tap or a hold. */
export const SLOP_PIXELS = 6;

/** @typedef {HTMLElement & { ongrab(element: Element): unknown, onland(element: Element): unknown }} SpotElement */

/** @param {PointerEvent} event */
const landingAt = ({ clientX, clientY }) =>
  /** @type {SpotElement | null | undefined} */ (document.elementFromPoint(clientX, clientY)?.closest("[data-spot=aimed]"));

/** @param {HTMLElement} table @param {Motion} motion */
export function allowDragging(table, motion) {
  let dragged = false;

  /** @param {PointerEvent} down @param {SpotElement} spot @param {HTMLElement} thing */
  function follow(down, spot, thing) {
    const listening = new AbortController();
    /** @type {HTMLElement | undefined} */
    let float;
    /** @type {Element | null | undefined} */
    let over;
    /** @param {number} x @param {number} y From the table's corner. */
    const moveTo = (x, y) => float && Object.assign(float.style, { left: `${x - float.offsetWidth / 2}px`, top: `${y - float.offsetHeight / 2}px` });
    /** @param {Element | null | undefined} landing */
    function hover(landing) {
      over?.removeAttribute("data-over");
      (over = landing)?.setAttribute("data-over", "");
    }

    /** @param {PointerEvent} event */
    function move(event) {
      if (!float && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLOP_PIXELS) return;
      if (!float) {
        dragged = table.toggleAttribute("data-dragging", true);
        spot.ongrab?.(spot);
        (float = motion.lift(thing)).classList.add("held");
      }
      const origin = table.getBoundingClientRect();
      moveTo(event.clientX - origin.x, event.clientY - origin.y);
      hover(landingAt(event));
    }

    /** @param {PointerEvent} event */
    async function end(event) {
      listening.abort();
      hover(null);
      table.removeAttribute("data-dragging");
      if (!float) return;
      const landing = event.type === "pointerup" && landingAt(event);
      if (landing) {
        const { x, y } = motion.boxOf(landing);
        moveTo(x, y);
        float.classList.remove("held");
        await landing.onland(landing); // it waits there for the server, so that it does not jump back first
      }
      motion.release(thing);
    }

    /** @param {"pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => unknown} handle */
    const on = (type, handle) => addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), { signal: listening.signal });
    on("pointermove", move);
    on("pointerup", end);
    on("pointercancel", end);
  }

  table.addEventListener("pointerdown", (down) => {
    dragged = false;
    const spot = /** @type {SpotElement | null} */ (/** @type {Element} */ (down.target).closest("[data-movable]"));
    const thing = spot?.closest("[data-thing]") ?? spot?.querySelector("[data-thing]");
    if (spot && thing && down.isPrimary && down.button === 0) follow(down, spot, /** @type {HTMLElement} */ (thing));
  });
  table.addEventListener("click", (click) => dragged && click.detail > 0 && click.stopImmediatePropagation(), true);
}
