import { SLOP_PIXELS } from "./drag.js";

const HOLD_MS = 600;

/**
 * Calls held if a finger stays where it went down, and then drops the tap that lifting
 * it would be. Safari on a phone sends no contextmenu for that.
 * @param {PointerEvent} down @param {() => void} held
 */
export function onHold(down, held) {
  if (down.pointerType === "mouse") return;
  const pressing = new AbortController();
  const listen = (/** @type {string} */ type, /** @type {(event: any) => unknown} */ handle) => addEventListener(type, handle, { capture: true, signal: pressing.signal });
  let fired = false;
  const timer = setTimeout(() => ((fired = true), held()), HOLD_MS);
  const giveUp = () => fired || (clearTimeout(timer), pressing.abort());
  listen("pointermove", ({ x, y }) => Math.hypot(x - down.x, y - down.y) >= SLOP_PIXELS && giveUp());
  listen("pointerup", giveUp);
  listen("pointercancel", giveUp);
  listen("click", (click) => (click.preventDefault(), click.stopPropagation(), pressing.abort()));
  for (const next of ["pointerdown", "keydown"]) listen(next, () => (clearTimeout(timer), pressing.abort()));
}
