// How far the cards of a fan or a cascade may overlap, and where their lenses lie.
/** @import { Drawn } from "./draw.js" */

// As shares of a card: the least of it that is left to tap, how much shows where there is room, and a margin round its text.
const LEAST_SHOWN = 0.34;
const USUALLY_SHOWN = 0.6;
const MARGIN = 0.02;
const LEAST_STRIP = 0.2;
const APART = 1.06;
// Cards that are known by so little of their top may lie in rows that overlap too.
const INDEX_HEIGHT = 0.6;

/** @param {number} reach */
const shown = (reach) => (reach + MARGIN > 0.92 ? APART : Math.max(LEAST_SHOWN, reach + MARGIN));

/** @param {Drawn[]} faces Those that lie face up. @param {number} count With the backs and the empty places. */
export function fan(faces, count) {
  const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => shown(Math.max(0, ...faces.map((face) => face.clear().reach[axis]))));
  const folds = across < APART && down <= INDEX_HEIGHT;
  return { folds, apart: across === APART, style: { "--count": count, "--across": across.toFixed(3), "--down": down.toFixed(3), "--step": Math.max(across, USUALLY_SHOWN).toFixed(3) } };
}

/** The style that says how much of a card's height shows above the next. @param {Drawn[]} faces Those that lie face up. */
export const cascade = (faces) => ({ "--down": Math.min(1, Math.max(LEAST_STRIP, ...faces.map((face) => face.clear().strip + MARGIN))).toFixed(3) });

/**
 * A place for each card's lens that hides no text: the same on all, if there is one. A fan leaves only left edges in view, and a cascade the tops.
 * @param {Drawn[]} faces @param {string | undefined} spread
 */
export function lensPlaces(faces, spread) {
  const free = faces.map((face) => face.clear().lens[spread === "pile" ? "always" : "brief"].filter(({ x, y }) => (spread !== "fan" || x === 0) && (spread !== "cascade" || y === 0)));
  const common = free[0]?.find((place) => free.every((places) => places.includes(place)));
  return new Map(faces.map((face, index) => [face, common ?? free[index].at(0)]));
}
