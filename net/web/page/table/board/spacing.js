// How much the items with a face may grow, so that their texts can be read, before two of them touch.
/** @import { Frame } from "./geometry.js" */

const MAX_GROWTH = 2.5;
// More than this are a map's ground, and lie too close to grow.
const MAX_ITEMS = 400;

/** @param {Frame} a @param {Frame} b */
function growthBetween({ bounds: a }, { bounds: b }) {
  const along = (/** @type {"left" | "top"} */ from, /** @type {"right" | "bottom"} */ to) =>
    Math.abs(a[from] + a[to] - b[from] - b[to]) / (a[to] - a[from] + b[to] - b[from]);
  return Math.max(along("left", "right"), along("top", "bottom"));
}

/** @param {Frame} a @param {Frame} b */
const areAlike = (a, b) => Math.max(a.w / b.w, b.w / a.w) < 1.25;

/** @param {{ group: string, frame: Frame }[]} items @returns {Record<string, string>} By group. */
export function spareRooms(items) {
  /** @type {Map<string, Frame[]>} */
  const groups = new Map();
  for (const { group, frame } of items) if (!groups.get(group)?.push(frame)) groups.set(group, [frame]);
  const few = [...groups].filter(([, frames]) => frames.length <= MAX_ITEMS);
  const all = few.flatMap(([, frames]) => frames).slice(0, 2 * MAX_ITEMS);
  return Object.fromEntries(few.map(([group, frames]) => {
    let most = MAX_GROWTH;
    for (const frame of frames) {
      for (const other of most > 1 ? all : []) {
        // Items of another size are its ground or its markers, and those that already lie on one another are a stack.
        const growth = areAlike(frame, other) ? growthBetween(frame, other) : 0;
        if (growth > 0.7) most = Math.max(1, Math.min(most, growth));
      }
    }
    return [group, most.toFixed(2)];
  }));
}
