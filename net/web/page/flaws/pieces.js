// Measures what a table shows: each line of text, each thing and each control.

/** What must be whole, though it may hold no text. */
const THINGS = ".plate, .board, .map, .card, .face, .die, .counter, .banner, .words, .sheet, .picture, .sketch, .paper, .badge, iframe";
const CONTROLS = "button, input, select, .target";
/** What is for screen readers, or is gone in a moment. */
const UNSEEN = ".for-readers, .bubble, .showing, .cues";
/** A line's box has air above and below its letters, which may be cut or shared. */
const INK = 0.6;

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */
/**
 * @typedef {object} Piece
 * @property {"text" | "thing" | "control" | "patch"} role A patch is anything else that hides what is under it.
 * @property {Element} element For a text, the one that holds it.
 * @property {Box} box
 * @property {boolean} [opaque]
 * @property {Text} [node]
 * @property {number} [pixels] The size of a text, as it is drawn.
 */

/** How much an element's own transforms change its height. @param {CSSStyleDeclaration} style */
function stretchOf({ transform, scale }) {
  if (transform === "none" && scale === "none") return 1;
  const { c, d } = new DOMMatrix(transform);
  const [across, down = across] = scale.split(" ");
  return Math.hypot(c, d) * (scale === "none" ? 1 : Math.abs(parseFloat(down)));
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
function isOpaque(element, { backgroundColor, opacity }) {
  const alpha = Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1);
  return alpha * Number(opacity) > 0.5 || element.matches(".face, iframe");
}

/** @param {Text} node @param {Element} element @param {number} pixels @returns {Piece[]} */
function linesOf(node, element, pixels) {
  const range = new Range();
  range.setStart(node, node.data.search(/\S/));
  range.setEnd(node, node.data.trimEnd().length);
  return [...range.getClientRects()].filter(({ width }) => width > 0).map(({ left, top, right, bottom, height }) => {
    const air = height < 2 * pixels ? Math.max(0, height - INK * pixels) / 2 : 0; // a taller one is on its side
    return { role: "text", element, node, pixels, box: { left, top: top + air, right, bottom: bottom - air } };
  });
}

/** @param {Element} element @param {number} [outerScale] @returns {Piece[]} */
export function piecesOf(element, outerScale = 1) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0" || style.clipPath === "inset(50%)" || element.matches(UNSEEN)) return [];
  if (element instanceof SVGElement && !element.textContent?.trim()) return [];
  const matrix = element instanceof SVGGraphicsElement && element.getScreenCTM();
  const scale = matrix ? Math.hypot(matrix.c, matrix.d) : outerScale * stretchOf(style);
  const shown = style.visibility === "visible";
  const opaque = isOpaque(element, style);
  const role = element.matches(CONTROLS) ? "control" : element.matches(THINGS) ? "thing" : opaque && "patch";
  /** @type {Piece[]} */
  const own = role && shown && element.getClientRects().length > 0 ? [{ role, element, opaque, box: element.getBoundingClientRect() }] : [];
  return own.concat([...element.childNodes].flatMap((node) => {
    if (node instanceof Element) return piecesOf(node, scale);
    return shown && node instanceof Text && node.data.trim() ? linesOf(node, element, parseFloat(style.fontSize) * scale) : [];
  }));
}

/** @param {Box} a @param {Box} b @returns {Box} */
export const common = (a, b) =>
  ({ left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) });

/** The lesser of its width and height. @param {Box} box */
export const thickness = ({ left, top, right, bottom }) => Math.min(right - left, bottom - top);

/** @type {[string, string][]} */
const NOUNS = [
  [".plate", "seat"], [".board", "grid"], [".map", "board"], [".card", "card"], [".face", "face"], [".layer", "layer"], [".die", "die"], [".counter", "counter"], [".banner", "banner"],
  [".words, .badge", "text"], [".sheet", "table"], ["img", "picture"], ["iframe", "frame"], [".cell", "cell"], ["input, select", "field"], ["button, .target", "button"], [".dock", "ask"],
];

/** @param {string} noun @param {string} words */
function called(noun, words) {
  const letters = [...words.trim().replace(/\s+/g, " ")];
  return letters.length > 0 ? `the ${noun} "${letters.slice(0, 32).join("")}${letters.length > 32 ? "…" : ""}"` : `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/** Names it as a designer would know it. @param {Pick<Piece, "element" | "node">} piece */
export function nameOf({ element, node }) {
  if (node) return called("text", node.data);
  if (element.matches(".item")) return called("item", element.getAttribute("aria-label") ?? element.getAttribute("data-id") ?? "");
  if (element.matches(".item .layer-text")) return called("text", element.textContent ?? "");
  const known = element.closest(NOUNS.map(([selector]) => selector).join()) ?? element;
  const [, noun = "part"] = NOUNS.find(([selector]) => known.matches(selector)) ?? [];
  const words = element instanceof HTMLElement && !element.matches(".board, .map") ? element.innerText : "";
  return called(element === known || !words ? noun : "text", (element.matches(".plate") ? element.parentElement : element)?.getAttribute("aria-label") ?? words);
}
