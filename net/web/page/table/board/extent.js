// How much of the plane a board shows. It does not follow each piece, or the map would jump.
/** @import { Bounds } from "./geometry.js" */
/** @import { Known } from "./layers.js" */
import { around, contains, isRegion, union } from "./geometry.js";

const MARGIN = 0.03;
// A board of a few items is drawn as if it were so many wide.
const FEWEST_ACROSS = 4;
const FEW_ITEMS = 16;
export const LINES_OF_LETTERING = 28;
// As map.css has it.
const MAX_TEXT_GROWTH = 1.7;
// What has shrunk to this share of its span is another map.
const SHRUNK = 1 / 3;

/** @param {Bounds} bounds */
const spanOf = ({ left, top, right, bottom }) => Math.max(right - left, bottom - top);

/** Makes room for the texts that reach beyond their items, as large as they grow on a phone. @param {Bounds} bounds @param {Known[]} items */
function withWriting(bounds, items) {
  const legible = spanOf(bounds) / LINES_OF_LETTERING;
  return items.reduce((all, { look: { writing } }) => {
    if (!writing) return all;
    const size = Math.max(writing.size, Math.min(legible, writing.size * MAX_TEXT_GROWTH));
    return union(all, around(writing, (size * writing.length) / 2, size / 2)) ?? all;
  }, bounds);
}

/** @param {Bounds} bounds @param {Known[]} items @param {boolean} pictured @param {boolean} snug Whether an area bounds its size. */
function withMargin({ left, top, right, bottom }, items, pictured, snug) {
  const sizes = items.length > FEW_ITEMS || pictured ? [] : items.filter(({ item }) => !isRegion(item)).map(({ frame }) => Math.min(frame.w, frame.h));
  const least = FEWEST_ACROSS * (sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0);
  const margin = pictured ? 0 : MARGIN * Math.max(right - left, bottom - top) || 1;
  const [x, y] = [right - left, bottom - top].map((size) => Math.max(margin, (least - (snug ? Math.max(right - left, bottom - top) : size)) / 2));
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

export class Extent {
  /** @type {{ map: string, content: Bounds, whole: Bounds } | null} */
  #held = null;

  forget() {
    this.#held = null;
  }

  /**
   * It grows only when something would lie outside it, and does not shrink while the map is the same.
   * @param {Known[]} items @param {Known[]} ghosts @param {{ map: string, picture: Bounds | null, sheet?: Bounds, snug: boolean }} board `sheet` is that of a piece being laid.
   */
  cover(items, ghosts, { map, picture, sheet, snug }) {
    const drawn = [...items, ...ghosts].reduce((all, { frame }) => union(all, frame.bounds), union(picture, sheet ?? null));
    if (this.#held?.map !== map || (items.length > FEW_ITEMS && drawn && spanOf(drawn) < SHRUNK * spanOf(this.#held.content))) this.#held = null;
    const now = drawn && withWriting(drawn, items);
    if (!now || (this.#held && contains(this.#held.whole, now))) return this.#held?.whole;
    const content = union(this.#held?.content ?? null, now) ?? now;
    this.#held = { map, content, whole: withMargin(content, items.length > 0 ? items : ghosts, Boolean(picture), snug) };
    return this.#held.whole;
  }
}
