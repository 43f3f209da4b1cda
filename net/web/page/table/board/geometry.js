/** @import { Data } from "../../../sdk/index.js" */

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds */
/** @typedef {Point & { w: number, h: number, turn: number, bounds: Bounds }} Frame Where an item is. A line lies along w. */

const HEX_HEIGHT = 2 / Math.sqrt(3);
const LINE_WIDTH = 0.12;
// An arrow's head is so many times as long and as wide as its line is thick.
export const ARROW_HEAD = 3;
const SVG = "http://www.w3.org/2000/svg";

/** @param {Data} value @param {number} [otherwise] */
const number = (value, otherwise = 0) => (Number.isFinite(value) ? value : otherwise);

/** @param {Data} value */
const isPoint = (value) => Number.isFinite(value?.x) && Number.isFinite(value?.y);

/** Whether it is a line through `points`. @param {Data} value */
export const isCourse = (value) => value?.shape === "line" && !isPoint(value) && Array.isArray(value.points) && value.points.some(isPoint);

/** @param {Data} value */
export const isItem = (value) => typeof value?.d === "string" || isPoint(value) || isCourse(value);

/** @param {Data} line */
export const thicknessOf = (line) => Math.abs(number(line.w, LINE_WIDTH));

/** Those that a line runs through. @param {Data} line @returns {Point[]} */
export const pointsOf = (line) => (isCourse(line) ? line.points.filter(isPoint) : [line, { x: number(line.x2, line.x), y: number(line.y2, line.y) }]);

/** @param {Point} point @param {number} across @param {number} [down] @returns {Bounds} */
export const around = ({ x, y }, across, down = across) => ({ left: x - across, top: y - down, right: x + across, bottom: y + down });

/** @param {Point} from @param {Point} to @param {Point} point */
function gapToStretch(from, to, point) {
  const [dx, dy, px, py] = [to.x - from.x, to.y - from.y, point.x - from.x, point.y - from.y];
  const share = Math.max(0, Math.min((px * dx + py * dy) / (dx * dx + dy * dy) || 0, 1));
  return Math.hypot(px - share * dx, py - share * dy);
}

/** @param {Data} item */
export const isRegion = (item) => typeof item.d === "string";

const ruler = document.createElementNS(SVG, "path");

/** Only a path in the document can be measured. @param {string} d */
function measured(d) {
  if (!ruler.isConnected) {
    const holder = document.body.appendChild(document.createElementNS(SVG, "svg"));
    holder.classList.add("for-readers");
    holder.setAttribute("aria-hidden", "true");
    holder.append(ruler);
  }
  ruler.setAttribute("d", d);
  return ruler;
}

/** @param {Point & { w: number, h: number, turn: number }} place @returns {Frame} */
function framed(place) {
  const { w, h, turn } = place;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part((turn * Math.PI) / 180)));
  const [across, down] = [(w * cos + h * sin) / 2, (w * sin + h * cos) / 2];
  return { ...place, bounds: around(place, across, down) };
}

/** @param {Data} item @param {number} [tall] Its height over its width, unless it gives both. @returns {Frame} */
export function frameOf(item, tall = item.shape === "hex" ? HEX_HEIGHT : 1) {
  if (isRegion(item)) {
    const { x, y, width, height } = measured(item.d).getBBox();
    return framed({ x: x + width / 2, y: y + height / 2, w: width, h: height, turn: 0 });
  }
  if (isCourse(item)) {
    const { left, top, right, bottom } = pointsOf(item).map((point) => around(point, (thicknessOf(item) * (item.arrow === true ? ARROW_HEAD : 1)) / 2)).reduce((all, next) => union(all, next) ?? all);
    return framed({ x: (left + right) / 2, y: (top + bottom) / 2, w: right - left, h: bottom - top, turn: 0 });
  }
  const [x, y] = [number(item.x), number(item.y)];
  if (item.shape === "line") {
    const [dx, dy] = [number(item.x2, x) - x, number(item.y2, y) - y];
    const turn = (Math.atan(dy / dx) * 180) / Math.PI || 0; // so that its text is never upside down
    const line = { x: x + dx / 2, y: y + dy / 2, w: Math.hypot(dx, dy), h: thicknessOf(item), turn };
    return { ...framed({ ...line, h: line.h * (item.arrow === true ? ARROW_HEAD : 1) }), h: line.h };
  }
  const w = Math.abs(number(item.w, number(item.h, tall) / tall));
  return framed({ x, y, w, h: Math.abs(number(item.h, w * tall)), turn: number(item.turn) });
}

/** @param {Bounds | null} a @param {Bounds | null} b @returns {Bounds | null} */
export const union = (a, b) =>
  (a && b ? { left: Math.min(a.left, b.left), top: Math.min(a.top, b.top), right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom) } : (a ?? b));

/** @param {{ frame: Frame }[]} things */
export const boundsOf = (things) => things.reduce((all, { frame }) => union(all, frame.bounds), /** @type {Bounds | null} */ (null));

/** @param {Bounds} outer @param {Bounds} inner */
export const contains = (outer, inner) => outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom;

/** How far a point is from an item; 0 or less within it. @param {Data} item @param {Frame} frame @param {Point} point */
export function gapTo(item, { x, y, w, h, turn }, point) {
  if (isRegion(item) && measured(item.d).isPointInFill(new DOMPoint(point.x, point.y))) return 0;
  if (isCourse(item)) return pointsOf(item).reduce((least, to, index, all) => Math.min(least, gapToStretch(all[index - 1] ?? to, to, point)), Infinity) - thicknessOf(item) / 2;
  const angle = (-turn * Math.PI) / 180;
  const [dx, dy] = [point.x - x, point.y - y];
  const [along, aside] = [Math.abs(dx * Math.cos(angle) - dy * Math.sin(angle)), Math.abs(dx * Math.sin(angle) + dy * Math.cos(angle))];
  if (isRegion(item)) return Math.max(Number.MIN_VALUE, Math.hypot(along, aside) - Math.min(w, h) / 2);
  if (item.shape === "circle") return (Math.hypot(along / w, aside / h) - 0.5) * Math.min(w, h);
  if (item.shape === "hex") return Math.max(along - w / 2, (aside + (along * h) / w / 2 - h / 2) / HEX_HEIGHT);
  const [outX, outY] = [along - w / 2, aside - h / 2];
  return outX > 0 && outY > 0 ? Math.hypot(outX, outY) : Math.max(outX, outY);
}

/** The nearest of some places that lies in a direction. @template {Point} T @param {T[]} places @param {Point} from @param {number[]} way */
export function nearestToward(places, from, [right, down]) {
  const cost = (/** @type {Point} */ { x, y }) => {
    const [along, aside] = [(x - from.x) * right + (y - from.y) * down, (x - from.x) * down + (y - from.y) * right];
    return along > 1e-9 ? along ** 2 + 4 * aside ** 2 : Infinity;
  };
  return places.reduce((/** @type {T | undefined} */ best, place) => (cost(place) < (best ? cost(best) : Infinity) ? place : best), undefined);
}
