// Measures and breaks text, so that a face knows how large it can be before it is drawn.
/** @import { Icons } from "./emblems.js" */
import { withAmounts } from "./emblems.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
// A line may break at a space, or at any character of a script that has none, but not before its punctuation.
const WORDS = /\n|[^\S\n]+|[（「“]?[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}][，。、：；！？）」”]*|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;
/** A longer text needs more room than a rank or a stone does. */
export const MARK_LETTERS = 3;
/** In em, as faces.css has them. */
export const LINE_HEIGHT = 1.1;
export const ICON_WIDTH = 1.2;
// Small letters are a little wider than large ones that are scaled down.
const MARGIN = 1.03;
const HALVINGS = 12;
const MAX_REMEMBERED = 5000;

/** @typedef {{ text: string, width: number, icon?: string }} Word An icon follows its text. Its width is in em. */

/** @type {Map<string, number>} */
const widths = new Map();
let family = "";

/** In em. @param {string} text @param {boolean} [light] */
export function widthOf(text, light = false) {
  const key = `${light ? 400 : 700} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    if (widths.size >= MAX_REMEMBERED) widths.clear();
    family ||= getComputedStyle(document.body).fontFamily;
    ruler.font = `${light ? 400 : 700} 100px ${family}`;
    widths.set(key, (width = Math.max(1, ruler.measureText(text).width) / 100));
  }
  return width;
}

/** @param {Word[]} line */
export const lengthOf = (line) => line.reduce((sum, { width }) => sum + width, 0);

/** A text, as the words and spaces that it may be broken into. */
export class Lettering {
  /** @type {Word[]} */
  #words;

  /** @param {string} text @param {{ icons?: Icons, light?: boolean }} [how] */
  constructor(text, { icons, light } = {}) {
    this.#words = withAmounts(text, icons).flatMap(({ words, amount, name }) => [
      ...(words.match(WORDS) ?? []).map((word) => ({ text: word, width: widthOf(word.trim() || " ", light) })),
      ...(name ? [{ text: amount, icon: name, width: (amount ? widthOf(amount, light) : 0) + ICON_WIDTH }] : []),
    ]);
    /** The widths in em of its longest word, and of all of it on one line. */
    this.word = this.#words.reduce((widest, { width }) => Math.max(widest, width * MARGIN), 0.01);
    this.line = lengthOf(this.#words) * MARGIN;
  }

  /** @param {number} width In em. @returns {Word[][]} */
  lines(width) {
    /** @type {Word[][]} */
    const lines = [[]];
    /** @type {Word[]} */
    let space = [];
    for (const word of this.#words) {
      const line = lines[lines.length - 1];
      if (word.text === "\n") lines.push([]);
      else if (!word.icon && !word.text.trim()) space = [word];
      else {
        if (line.length === 0) line.push(word);
        else if ((lengthOf(line) + lengthOf(space) + word.width) * MARGIN > width) lines.push([word]);
        else line.push(...space, word);
        space = [];
      }
    }
    return lines;
  }

  /** The largest size at which it fits a box. @param {{ w: number, h: number }} box @param {number} [squeeze] The share to which its longest word may be narrowed. */
  largestIn({ w, h }, squeeze = 1) {
    const fits = (/** @type {number} */ size) => this.lines(Math.max(w / size, this.word)).length * LINE_HEIGHT * size <= h * 1.0001;
    let [low, high] = [0, Math.min(h / LINE_HEIGHT, w / this.word / squeeze)];
    if (!(high > 0) || fits(high)) return high;
    for (let n = 0; n < HALVINGS; n++) {
      const middle = (low + high) / 2;
      if (fits(middle)) low = middle;
      else high = middle;
    }
    return low;
  }
}
