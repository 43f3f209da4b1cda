/** @import { Shape, Stroke } from "../../../sdk/index.js" */
import { SIDE } from "./ink.js";

export const WIDTHS = { thin: 18, thick: 48 };
const COLORS = ["black", "red", "yellow", "green", "blue", "brown"];
// A player with so few strokes must know it before they lift a finger.
const FEW_STROKES = 10;
// Nearer points add nothing to a line, and would use up the limit.
const LEAST_STEP = 6;

/** A drawing in the making. It draws nothing. */
export class Sketch {
  width = WIDTHS.thin;
  /** @type {Stroke | null} The one under the finger. */
  wet = null;
  /** Called after each change to the strokes. */
  onchange = () => {};
  /** @type {Stroke[][]} What each clearing took away. */
  #cleared = [];
  #limits;
  #pointsLeft = 0;

  /** @param {NonNullable<Shape["sketch"]>} limits @param {Stroke[]} [strokes] */
  constructor(limits, strokes = []) {
    this.#limits = limits;
    this.strokes = strokes;
    this.under = limits.under ?? [];
    this.colors = limits.colors ?? COLORS;
    this.color = this.colors[0];
  }

  get #points() {
    return this.strokes.reduce((count, { points }) => count + points.length / 2, 0);
  }

  /** The share of the nearer limit that is left. */
  get inkLeft() {
    return 1 - Math.max(this.strokes.length / this.#limits.strokes, this.#points / this.#limits.points);
  }

  /** How many strokes are left, where the ask allows only a few. */
  get strokesLeft() {
    return this.#limits.strokes <= FEW_STROKES ? this.#limits.strokes - this.strokes.length : undefined;
  }

  get canUndo() {
    return this.strokes.length + this.#cleared.length > 0;
  }

  /** With the stroke that is still being drawn. */
  get value() {
    return this.wet ? [...this.strokes, this.wet] : this.strokes;
  }

  begin() {
    this.#pointsLeft = this.#limits.points - this.#points;
    if (this.inkLeft > 0) this.wet = { color: this.color, width: this.width, points: [] };
  }

  /** @param {number[]} place As shares of the paper's width and height. @param {number} [leastStep] */
  extend(place, leastStep = LEAST_STEP) {
    if (!this.wet || this.#pointsLeft <= 0) return;
    const [x, y] = place.map((share) => Math.round(Math.max(0, Math.min(share, 1)) * SIDE));
    const [lastX = Infinity, lastY = Infinity] = this.wet.points.slice(-2);
    if (Math.hypot(x - lastX, y - lastY) < leastStep) return;
    this.wet.points.push(x, y);
    this.#pointsLeft--;
  }

  lift() {
    const { value } = this;
    this.wet = null;
    this.#become(value);
  }

  undo() {
    this.#become(this.strokes.length > 0 ? this.strokes.slice(0, -1) : (this.#cleared.pop() ?? []));
  }

  clear() {
    this.#cleared.push(this.strokes);
    this.#become([]);
  }

  /** @param {Stroke[]} strokes */
  #become(strokes) {
    this.strokes = strokes;
    this.onchange();
  }
}
