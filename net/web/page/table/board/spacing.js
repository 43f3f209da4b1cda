// How much the items with a face may grow, so that their texts can be read, before two of them touch.
/** @import { Frame, Point } from "./geometry.js" */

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
export const areAlike = (a, b) => Math.max(a.w / b.w, b.w / a.w) < 1.25;

/** Items that share this grow as one. @param {Frame} frame */
export const sizeClass = ({ w }) => Math.round(Math.log(w) / Math.log(1.05));

/** @typedef {{ ends: Point[], thick: number }} Link A line that may join two items. */

/** The growth at which a line between two items still shows: half of it, or all of a short one. @param {Link} link @param {Frame[]} frames */
function growthAlong({ ends, thick }, frames) {
  const [a, b] = ends.map(({ x, y }) => frames.find(({ bounds }) => bounds.left <= x && x <= bounds.right && bounds.top <= y && y <= bounds.bottom));
  const touching = a && b ? growthBetween(a, b) : 0;
  return a && touching > 1 ? touching - Math.max((touching - 1) / 2, Math.min(touching - 1, (2 * thick) / a.w)) : MAX_GROWTH;
}

/**
 * The style properties for each size class: what its neediest text asks for, and how much room there is.
 * @param {{ frame: Frame, least: number }[]} items @param {Link[]} links @returns {Record<string, string>}
 */
export function growths(items, links) {
  /** @type {Map<number, typeof items>} */
  const groups = new Map();
  for (const item of items) if (!groups.get(sizeClass(item.frame))?.push(item)) groups.set(sizeClass(item.frame), [item]);
  const few = [...groups].filter(([, members]) => members.length <= MAX_ITEMS);
  const all = few.flatMap(([, members]) => members.map(({ frame }) => frame)).slice(0, 2 * MAX_ITEMS);
  return Object.fromEntries(few.flatMap(([group, members]) => {
    const frames = members.map(({ frame }) => frame);
    let most = MAX_GROWTH;
    for (const frame of frames) {
      for (const other of most > 1 ? all : []) {
        // Items of another size are its ground or its markers, and those that already lie on one another are a stack.
        const growth = areAlike(frame, other) ? growthBetween(frame, other) : 0;
        if (growth > 0.7) most = Math.max(1, Math.min(most, growth));
      }
    }
    for (const link of most > 1 ? links.slice(0, 2 * MAX_ITEMS) : []) most = Math.min(most, growthAlong(link, frames));
    return [[`--spare-${group}`, most.toFixed(2)], [`--least-${group}`, String(Math.max(...members.map(({ least }) => least)))]];
  }));
}
