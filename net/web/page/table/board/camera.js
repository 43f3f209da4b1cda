/** @import { Bounds, Point } from "./geometry.js" */
import { SLOP_PIXELS } from "../drag.js";

const MAX_ZOOM = 24;
const LEGIBLE_PIXELS = 11;
const LEGIBLE_STEP = 1.05;
const WHEEL_PIXELS_TO_DOUBLE = 300;
const WHEEL_LINE_PIXELS = 30;
// What is closed in on takes this share of the view at most, so that its neighbours stay in it.
const CLOSE_SHARE = 0.45;
const SHOWN_SHARE = 0.7;
const LEAST_CLOSING = 1.4;

/** The part of a board that is seen. At zoom 1 that is all of it, however it grows. */
export class Camera {
  zoom = 1;
  /** Whether the last press moved the view, and so was no tap. */
  panned = false;
  #centre = { x: 0, y: 0 };
  /** @type {Bounds} */
  #whole = { left: 0, top: 0, right: 1, bottom: 1 };
  /** @type {SVGSVGElement | undefined} */
  #svg;
  #screen = { width: 0, height: 0 };
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{ zoom: number, centre: Point } | undefined} The player's own view, while this is closed in. */
  #left;

  /** It sets the view itself, so that a pan redraws nothing. @param {SVGSVGElement} svg */
  attach(svg) {
    this.#svg = svg;
    svg.addEventListener("wheel", (wheel) => this.#wheel(wheel), { passive: false });
    svg.addEventListener("pointerdown", (down) => {
      if (down.isPrimary) this.#pointers.clear();
      if (down.isPrimary) this.panned = false;
      if (down.button === 0 && !(/** @type {Element} */ (down.target).closest("[data-movable]"))) this.#pointers.set(down.pointerId, down);
    });
    svg.addEventListener("pointermove", (move) => this.#move(move));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) svg.addEventListener(type, ({ pointerId }) => this.#pointers.delete(pointerId));
    new ResizeObserver(([{ contentRect }]) => {
      this.#screen = contentRect;
      this.#show();
    }).observe(svg);
    this.#show();
  }

  /** What a player has zoomed in on keeps its size when the board grows. @param {Bounds} whole */
  cover(whole) {
    const span = (/** @type {Bounds} */ { left, top, right, bottom }) => Math.max((right - left) / this.#screen.width, (bottom - top) / this.#screen.height);
    if (this.zoom > 1) this.zoom = Math.max(1, Math.min((this.zoom * span(whole)) / span(this.#whole) || 1, MAX_ZOOM));
    this.#whole = whole;
    this.#show();
  }

  /** @returns {DOMMatrix} */
  get #toBoard() {
    return this.#svg?.getScreenCTM()?.inverse() ?? new DOMMatrix();
  }

  /** A pixel of the screen, in the board's units. */
  get pixel() {
    return this.#toBoard.a;
  }

  /** @param {Point} screen @returns {Point} */
  pointAt({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.#toBoard);
  }

  /** The reverse of pointAt. @param {Point} point @returns {Point} */
  onScreen({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.#toBoard.inverse());
  }

  /** @param {number} factor @param {Point} [fixed] The point of the board that stays where it is. */
  zoomBy(factor, fixed = this.#centre) {
    const zoom = Math.max(1, Math.min(this.zoom * factor, MAX_ZOOM));
    const shrink = this.zoom / zoom;
    this.#centre = { x: fixed.x + (this.#centre.x - fixed.x) * shrink, y: fixed.y + (this.#centre.y - fixed.y) * shrink };
    this.zoom = zoom;
    this.#show();
  }

  /** Moves the view by some pixels. @param {number} right @param {number} down */
  panBy(right, down) {
    const { pixel } = this;
    this.#centre = { x: this.#centre.x + right * pixel, y: this.#centre.y + down * pixel };
    this.#show();
  }

  /** @param {Point} point */
  sees({ x, y }) {
    const { x: across, y: down } = this.#centre;
    const { pixel } = this;
    return Math.abs(x - across) <= (this.#screen.width * pixel) / 2 && Math.abs(y - down) <= (this.#screen.height * pixel) / 2;
  }

  /** Brings a point into the middle half of the view. @param {Point} point */
  reveal({ x, y }) {
    const { left, top, right, bottom } = this.#whole;
    const near = (/** @type {number} */ at, /** @type {number} */ to, /** @type {number} */ size) =>
      Math.max(to - size / this.zoom / 4, Math.min(at, to + size / this.zoom / 4));
    this.#centre = { x: near(this.#centre.x, x, right - left), y: near(this.#centre.y, y, bottom - top) };
    this.#show();
  }

  /** The factor by which a part would fill the view. @param {Bounds} part */
  #filling({ left, top, right, bottom }) {
    return this.pixel * Math.min(this.#screen.width / (right - left), this.#screen.height / (bottom - top));
  }

  /** @param {Bounds} part @param {number} factor */
  #visit({ left, top, right, bottom }, factor) {
    this.#left = { zoom: this.zoom, centre: this.#centre };
    this.#centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.zoomBy(factor);
  }

  /** Magnifies a part of the board, as far as it fits, until backOut. @param {Bounds} part @param {number} factor */
  closeIn(part, factor) {
    const closer = Math.min(factor, CLOSE_SHARE * this.#filling(part));
    if (closer >= LEAST_CLOSING) this.#visit(part, closer);
  }

  /** As closeIn, but it also pans or zooms out, if some of the part is not seen. @param {Bounds} part @param {number} factor */
  bringIntoView(part, factor) {
    if (this.zoom === 1 || (this.sees({ x: part.left, y: part.top }) && this.sees({ x: part.right, y: part.bottom }))) this.closeIn(part, factor);
    else this.#visit(part, Math.min(Math.max(1, factor), SHOWN_SHARE * this.#filling(part)));
  }

  backOut() {
    if (!this.#left) return;
    [this.zoom, this.#centre, this.#left] = [this.#left.zoom, this.#left.centre, undefined];
    this.#show();
  }

  #show() {
    const { left, top, right, bottom } = this.#whole;
    const [width, height] = [(right - left) / this.zoom, (bottom - top) / this.zoom];
    const x = Math.max(left, Math.min(this.#centre.x - width / 2, right - width));
    const y = Math.max(top, Math.min(this.#centre.y - height / 2, bottom - height));
    this.#centre = { x: x + width / 2, y: y + height / 2 };
    const view = `${x} ${y} ${width} ${height}`;
    if (this.#svg?.getAttribute("viewBox") !== view) this.#svg?.setAttribute("viewBox", view);
    this.#svg?.toggleAttribute("data-zoomed", this.zoom > 1);
    if (this.#screen.width === 0 || !this.#svg?.querySelector("text")) return;
    // In steps, as each change restyles every item.
    const legible = LEGIBLE_PIXELS * Math.max(width / this.#screen.width, height / this.#screen.height);
    this.#svg.style.setProperty("--legible", String(LEGIBLE_STEP ** Math.ceil(Math.log(legible) / Math.log(LEGIBLE_STEP))));
  }

  /** @param {WheelEvent} wheel */
  #wheel(wheel) {
    if (this.zoom === 1 && wheel.deltaY >= 0) return; // the page scrolls on
    wheel.preventDefault();
    const pixels = wheel.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS;
    this.panBy(wheel.deltaX * pixels, 0);
    this.zoomBy(2 ** ((-wheel.deltaY * pixels) / WHEEL_PIXELS_TO_DOUBLE), this.pointAt(wheel));
  }

  /** @param {PointerEvent} move */
  #move(move) {
    const from = this.#pointers.get(move.pointerId);
    const other = [...this.#pointers].find(([id]) => id !== move.pointerId)?.[1];
    const apart = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
    if (!from || move.buttons === 0 || (!this.panned && !other && (this.zoom === 1 || apart(from, move) < SLOP_PIXELS))) return;
    this.panned = true;
    this.#svg?.setPointerCapture(move.pointerId);
    this.#pointers.set(move.pointerId, move);
    this.panBy((from.x - move.x) / this.#pointers.size, (from.y - move.y) / this.#pointers.size);
    if (other) this.zoomBy(apart(move, other) / apart(from, other), this.pointAt({ x: (move.x + other.x) / 2, y: (move.y + other.y) / 2 }));
  }
}
