// Styles fit text to a card or a cell by these measures, so that no word is broken.

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
// A line may break at a space, or at any character of a script that has none.
const WORDS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;
/** A longer text needs more room than a rank or a stone does. */
export const MARK_LETTERS = 3;
const MAX_REMEMBERED = 5000;

/** @type {Map<string, { "--word": number, "--line": number }>} */
const measured = new Map();

/** The widths in em of a text's longest word and of all of it, in bold, as style properties. @param {string} text */
export function lettering(text) {
  let measures = measured.get(text);
  if (!measures) {
    if (measured.size % MAX_REMEMBERED === 0) {
      measured.clear();
      ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
    }
    const width = (/** @type {string} */ words) => Math.max(1, Math.ceil(ruler.measureText(words).width)) / 100;
    measures = { "--word": (text.match(WORDS) ?? []).reduce((widest, word) => Math.max(widest, width(word)), 0.01), "--line": width(text) };
    measured.set(text, measures);
  }
  return measures;
}
