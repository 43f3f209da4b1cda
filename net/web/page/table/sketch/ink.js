// Draws a sketch. The canvas, the widget and a face's layer all do it here, so a line looks the same everywhere.
/** @import { Data, Stroke } from "../../../sdk/index.js" */
/** @import { Tag } from "../../ui/dom.js" */
import { h } from "../../ui/dom.js";
import { getStroke } from "../../vendor/perfect-freehand.js";
import { namedColor, seatColor } from "../colors.js";

export const SIDE = 1000;
const THINNEST = 3;
// A quick line is thinner, as its points lie further apart.
const PEN = { thinning: 0.35, smoothing: 0.6, streamline: 0.3, last: true };

/** The outline of a stroke, as an SVG path. @param {Stroke} stroke */
export function outlineOf({ width, points }) {
  const pairs = Array.from({ length: points.length >> 1 }, (_, n) => [Number(points[2 * n]) || 0, Number(points[2 * n + 1]) || 0]);
  const size = Math.max(THINNEST, Number(width) || 0);
  if (pairs.length === 1) return `M${pairs[0]}m${-size * 0.6} 0a1 1 0 0 0 ${size * 1.2} 0a1 1 0 0 0 ${-size * 1.2} 0`;
  const rim = getStroke(pairs, { ...PEN, size });
  const between = (/** @type {number} */ n) => rim[n].map((at, axis) => Math.round((at + rim[(n + 1) % rim.length][axis]) * 5) / 10);
  return rim.length > 2 ? `M${between(rim.length - 1)}Q${rim.map((point, n) => `${point.map((at) => Math.round(at * 10) / 10)} ${between(n)}`).join(" ")}Z` : "";
}

/** @param {Data} color A colour, or a seat. */
export const inkOf = (color) => (typeof color === "number" ? seatColor(color) : namedColor(String(color)))?.body ?? "#000";

/** @type {WeakMap<Stroke, Tag>} A stroke that has not changed is the same object. */
const paths = new WeakMap();

/** @param {Stroke} stroke */
export function pathOf(stroke) {
  if (!paths.has(stroke)) paths.set(stroke, h("path", { d: outlineOf(stroke), fill: inkOf(stroke.color) }));
  return paths.get(stroke);
}

/** The strokes in a value of the view, which may be anything. @param {Data} value @returns {Stroke[] | undefined} */
export const strokesIn = (value) => (Array.isArray(value) ? value.filter((stroke) => Array.isArray(stroke?.points)) : undefined);

/** @param {Stroke[]} strokes */
export const drawSketch = (strokes) => h("svg.ink", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true, style: { "--strokes": strokes.length } },
  strokes.map((stroke, index) => h("g", { style: { "--order": index } }, pathOf(stroke))));
