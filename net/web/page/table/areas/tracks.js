// Shares out a length among the rows, or the columns, of a grid.

/**
 * What an area asks of the tracks from `start` up to `end`.
 * @typedef {object} Need
 * @property {number} start
 * @property {number} end
 * @property {number} places How many of the grid's it has.
 * @property {number} least Below this it has to scroll.
 * @property {number} most Beyond this its content grows no more.
 */

// How much a pixel counts below an area's least, and beyond its most, against one in between.
const URGENT = 1000;
const SPARE = 0.00001;
const STEPS_PIXELS = [64, 16, 4, 1];

/** By the logarithm, areas that want more share in proportion to their places, and what none wants goes by their contents. @param {Need} need @param {number[]} sizes */
function worth({ start, end, places, least, most }, sizes) {
  const size = sizes.slice(start, end).reduce((sum, each) => sum + each, 0);
  const upTo = (/** @type {number} */ limit) => Math.log(1 + Math.min(size, limit));
  return places * (URGENT * upTo(least) + upTo(most)) + (most < Infinity ? SPARE * most * upTo(Infinity) : 0);
}

/** Begins with equal tracks, and moves pixels between them while that helps. @param {number} length @param {number} count @param {Need[]} needs */
export function shareOut(length, count, needs) {
  let sizes = Array.from({ length: count }, () => Math.floor(length / count));
  const total = (/** @type {number[]} */ tried) => needs.reduce((sum, need) => sum + worth(need, tried), 0);
  let best = total(sizes);
  for (const step of STEPS_PIXELS) {
    for (let before = -1; best > before;) {
      before = best;
      for (let pair = 0; pair < count * count; pair++) {
        const [from, to] = [pair % count, Math.floor(pair / count)];
        if (from === to || sizes[from] < step) continue;
        const tried = sizes.map((size, track) => size + (track === to ? step : track === from ? -step : 0));
        const value = total(tried);
        if (value > best + 1e-9) [sizes, best] = [tried, value];
      }
    }
  }
  return sizes;
}
