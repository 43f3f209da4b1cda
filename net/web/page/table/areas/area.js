// One area's element, and what has been measured of it.
import { isBroken } from "../narrow.js";

export const LEVELS = 31;
// The scale of cards and pictures at the first and the last level.
const SMALLEST = 0.28;
const LARGEST = 1.5;
// Cards in a row or a column go on growing, to fill it.
const LARGEST_GROUP = 2.4;
// An area grows its content past the usual size only if it is larger than this.
const SMALL_PIXELS = 200;

/** @typedef {{ width: number, height: number }} Size */

/** @param {Element} element */
const hiddenWidth = ({ scrollWidth, clientWidth }) => Math.max(0, scrollWidth - clientWidth);

/** Whether a few cards have dropped from a long row to a second. @param {Element} cards */
function isRagged(cards) {
  const tops = /** @type {HTMLElement[]} */ ([...cards.children]).map(({ offsetTop }) => offsetTop);
  const dropped = tops.filter((top) => top > tops[0] + cards.clientHeight / 4).length;
  return dropped > 0 && dropped < tops.length / 4;
}

/** Its methods either write or read, so that all areas can share each layout of the page. */
export class Area {
  level = LEVELS;
  /** The height of its content at the first level, and its strain there, which no size would mend. */
  least = 0;
  leastStrain = 0;
  leastWidth = 0;
  /** The greatest height so far at the last level, and as fitted. They keep the table still as cards come and go. */
  most = 0;
  used = 0;
  /** How it was when it was last fitted. From the height `next`, its content could be larger. */
  fitted = { level: LEVELS, width: -1, content: -1, strain: 0, next: 0 };

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.scene = /** @type {HTMLElement} */ (element.firstElementChild);
    this.widgets = element.dataset.shown;
  }

  get empty() {
    return !this.scene.firstElementChild?.firstElementChild;
  }

  /** @returns {Size} */
  get size() {
    return { width: this.element.offsetWidth, height: this.element.offsetHeight };
  }

  /** The height of what is in it. */
  get content() {
    return this.empty ? 0 : this.scene.offsetHeight;
  }

  /** Whether its height now calls for another level. */
  get misfitted() {
    const { height } = this.size;
    return (height < this.fitted.content && this.level > 0) || height >= this.fitted.next;
  }

  /** How much wider it must be for its tables and columns of cards to be whole. */
  get lack() {
    return Math.max(0, ...[...this.scene.querySelectorAll(".sheet, .cards.columns")].map(hiddenWidth));
  }

  /** The same for its lines of cards, which may be of any length. */
  get wish() {
    return Math.max(0, ...[...this.scene.querySelectorAll(".cards[data-spread=row]:not(.seat *)")].map(hiddenWidth));
  }

  /** Above 0 if its content is too wide to look right. */
  get strain() {
    const rows = [...this.scene.querySelectorAll(".cards")];
    const broken = [...this.scene.querySelectorAll(".column > .repeat")].filter((line) => line.clientWidth > 0 && isBroken(line)).length;
    return this.lack + broken + this.scene.querySelectorAll(".ring[data-open]").length + rows.reduce((sum, cards) => sum + (getComputedStyle(cards).overflowX === "auto" ? hiddenWidth(cards) : Number(isRagged(cards))), 0);
  }

  /** @param {"rows" | "columns"} axis */
  span(axis) {
    const [top, left, bottom, right] = this.element.style.gridArea.split("/").map((line) => Number(line) - 1);
    const [start, end] = axis === "rows" ? [top, bottom] : [left, right];
    return { start, end, places: (bottom - top) * (right - left) };
  }

  /** @param {number} level @param {Size} room */
  show(level, { width, height }) {
    const share = level / LEVELS;
    const largest = this.scene.querySelector(":is(.group, .repeat) > .cards:not(.small, .columns, .seat *)") ? LARGEST_GROUP : LARGEST;
    const scale = SMALLEST + share * (Math.max(1, Math.min(width / SMALL_PIXELS, largest)) - SMALLEST);
    this.level = level;
    this.element.style.setProperty("--fit", scale.toFixed(3));
    this.element.style.setProperty("--height", `${Math.floor(height * share)}px`);
    this.element.toggleAttribute("data-tight", scale < 1 || (level < LEVELS && height < SMALL_PIXELS));
    this.element.toggleAttribute("data-least", level === 0);
  }

  /** One that overflows scrolls, by keyboard too. */
  markOverflow() {
    const overflows = this.fitted.content > this.size.height + 1;
    if (overflows === this.element.hasAttribute("data-overflowing")) return;
    if (this.element.toggleAttribute("data-overflowing")) this.element.tabIndex = 0;
    else this.element.removeAttribute("tabindex");
  }
}
