// How far the cards of a fan may overlap.
/** @import { Drawn } from "./draw.js" */

// As shares of a card: the least of it that is left to tap, how much shows where there is room, and a margin round its text.
const LEAST_SHOWN = 0.34;
const USUALLY_SHOWN = 0.6;
const MARGIN = 0.02;
const APART = 1.06;
// Cards that are known by so little of their top may lie in rows that overlap too.
const INDEX_HEIGHT = 0.6;

/** @param {number} reach */
const shown = (reach) => (reach + MARGIN > 0.92 ? APART : Math.max(LEAST_SHOWN, reach + MARGIN));

/** @param {Drawn[]} faces */
export function fan(faces) {
  const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => shown(Math.max(...faces.map((face) => face.clear().reach[axis]))));
  const folds = across < APART && down <= INDEX_HEIGHT;
  return { folds, style: { "--count": faces.length, "--across": across.toFixed(3), "--down": down.toFixed(3), "--step": Math.max(across, USUALLY_SHOWN).toFixed(3) } };
}
