// Finds what is drawn over something else.
/** @import { Box, Piece } from "./pieces.js" */
import { common, thickness } from "./pieces.js";

/** These open over the table and close again, or stay in place while it moves under them. */
const OVERLAYS = ".popup-ground, .compact > .side, .showing, .bubble, .aiming, .zoom, .order, [data-overflowing] .tablist";
/** Things that each need room of their own. */
const APART = ".plate, .board, .map, .banner, .words, .sheet, .counter, .badge, .card:not(.back), .die, iframe";
const TOUCHING_THINGS = 3;
const TOUCHING_LINES = 1.5;

/** @typedef {Piece & { seen: Box }} Seen */

/** Cards that are spread lie on each other, and so do the items of a board. @param {Element} under @param {Element} over */
function isMeant(under, over) {
  if (under.closest(OVERLAYS) !== over.closest(OVERLAYS)) return true;
  const heap = under.closest("[data-spread], .map");
  const one = (/** @type {Element} */ element) => element.closest(".card, .item");
  return Boolean(heap?.contains(over)) && (!one(under) || one(under) !== one(over));
}

/** @param {Element} element */
function isOpaque(element) {
  const { backgroundColor, opacity } = getComputedStyle(element);
  const alpha = Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1);
  return alpha * Number(opacity) > 0.5 || element.matches(".face, iframe");
}

/** What lies on an element at a point. @param {Element} element @param {number} x @param {number} y */
function above(element, x, y) {
  const stack = document.elementsFromPoint(x, y);
  const own = stack.findIndex((each) => each.contains(element));
  // Where the element itself takes no taps, there is no telling its place among its holder's children.
  return stack.slice(0, Math.max(0, own)).filter((each) => !stack[own].contains(each) && !isMeant(element, each));
}

/** @param {Seen} piece @returns {Element | undefined} */
function coverOf({ role, element, seen: { left, top, right, bottom } }) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  // A card's own buttons share it.
  if (role === "control") return above(element, x, y).find((other) => !element.closest(".card")?.contains(other));
  const inset = Math.min((bottom - top) / 2, (right - left) / 2);
  return [left + inset, x, right - inset].flatMap((at) => above(element, at, y)).find(isOpaque);
}

/** Of each pair that overlaps, the earlier and then the later. @param {Seen[]} pieces @param {number} touching @returns {[Seen, Seen][]} */
const overlapping = (pieces, touching) => pieces.flatMap((under, index) => pieces.slice(index + 1)
  .filter((over) => thickness(common(under.seen, over.seen)) > touching && !isMeant(under.element, over.element))
  .map((over) => /** @type {[Seen, Seen]} */ ([under, over])));

/** @param {Seen[]} pieces @returns {[Seen, Pick<Piece, "element" | "node">][]} Each with what covers it. */
export function covered(pieces) {
  const inView = pieces.filter(({ seen }) => thickness(seen) > 2);
  const things = inView.filter(({ role, element }) => role !== "text" && element.matches(APART));
  // The lines of one text, and a text on its side, have boxes that meet though their letters do not.
  const lines = inView.filter(({ role, seen, pixels = 0 }) => role === "text" && seen.bottom - seen.top < pixels);
  return [
    ...overlapping(things, TOUCHING_THINGS).filter(([under, over]) => !under.element.contains(over.element)),
    ...overlapping(lines, TOUCHING_LINES).filter(([under, over]) => under.node !== over.node),
    ...inView.filter(({ role }) => role !== "thing").flatMap((piece) => {
      const element = coverOf(piece);
      return element ? [/** @type {[Seen, { element: Element }]} */ ([piece, { element }])] : [];
    }),
  ];
}
