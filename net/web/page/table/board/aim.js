// Which of a board's spots a player is at: by a tap near it, or by the arrow keys.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Spot } from "../taps.js" */
/** @import { Frame, Point } from "./geometry.js" */
import { FINGER_PIXELS } from "../taps.js";
import { gapTo } from "./geometry.js";

const FINGER_REACH_PIXELS = 44;
const MOUSE_REACH_PIXELS = 14;
// A small target wins over the large one that was hit, from this near.
const FAVOUR = 0.3;

/** @typedef {{ key: string, item: Data, frame: Frame, spot: Spot, ghost: boolean }} Target */

/** Ghosts that lie on one another, such as the turns of a tile, share this. @param {Target} target */
export const placeOf = ({ key, ghost, frame: { x, y, w, turn }, item }) =>
  (ghost ? `ghost ${x} ${y} ${w} ${item.shape === "line" ? turn : ""}` : key);

/**
 * @param {Target[]} targets From the lowest. @param {Point} point @param {number} pixel In the board's units. @param {boolean} finger
 * @returns {{ target: Target, unsure: boolean } | undefined}
 */
export function targetAt(targets, point, pixel, finger) {
  const reach = finger ? FINGER_REACH_PIXELS : MOUSE_REACH_PIXELS;
  /** @type {{ cost: number, target: Target, unsure: boolean } | undefined} */
  let best;
  for (const target of targets) {
    const { item, frame, spot } = target;
    const gap = gapTo(item, frame, point) / pixel;
    const small = Math.min(frame.w, frame.h) / pixel < FINGER_PIXELS;
    if (gap > (spot.live ? reach : 0)) continue;
    const cost = gap > 0 ? gap + (small ? 0 : reach) : !spot.live ? reach / 2 : small ? gap : reach * FAVOUR;
    if (!best || cost <= best.cost) best = { cost, target, unsure: finger && (small || gap > 0) };
  }
  return best;
}
