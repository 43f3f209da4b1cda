// Finds what lies on what, without comparing every pair.
/** @import { Frame } from "./geometry.js" */

// Things that would fill more squares than this are compared with everything.
const MAX_SQUARES = 64;

/** @param {Frame} frame */
export const sideOf = ({ w, h }) => Math.max(w, h);

/**
 * Each of the few with each of the many whose centre is on it or beside it, and perhaps with more.
 * @template {{ frame: Frame }} Few @template {{ frame: Frame }} Many @param {Few[]} few @param {Many[]} many @returns {Generator<[Few, Many]>}
 */
export function* pairsNear(few, many) {
  if (few.length === 0) return;
  const size = few.map(({ frame }) => sideOf(frame)).sort((a, b) => a - b)[few.length >> 1] || 1;
  const square = (/** @type {number} */ at) => Math.floor(at / size);
  /** @type {Map<string, Few[]>} */
  const squares = new Map();
  const large = [];
  for (const thing of few) {
    const { x, y } = thing.frame;
    const reach = sideOf(thing.frame);
    if (!((2 * reach / size + 1) ** 2 <= MAX_SQUARES) || !Number.isSafeInteger(square(Math.abs(x) + Math.abs(y) + reach))) {
      large.push(thing);
      continue;
    }
    for (let across = square(x - reach); across <= square(x + reach); across++) {
      for (let down = square(y - reach); down <= square(y + reach); down++) if (!squares.get(`${across} ${down}`)?.push(thing)) squares.set(`${across} ${down}`, [thing]);
    }
  }
  for (const other of many) {
    for (const thing of squares.get(`${square(other.frame.x)} ${square(other.frame.y)}`) ?? []) yield [thing, other];
    for (const thing of large) yield [thing, other];
  }
}
