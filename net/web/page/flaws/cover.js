// Finds what is drawn over something else.
/** @import { Box, Piece } from "./pieces.js" */
import { HEAD_SHARE } from "../table/face/measure.js";
import { common, thickness } from "./pieces.js";

/** These open over the table and close again, or stay in place while it moves under them. */
const OVERLAYS = ".popup-ground, .compact:not(.chatting) > .side, .showing, .bubble, .zoom, .cue, .order, [data-overflowing] .tablist";
/** Things that each need room of their own. */
const APART = ".plate, .board, .map, .banner, .words, .sheet, .counter, .badge, .card:not(.back), .die, iframe";
const TOUCHING_THINGS = 3;
const TOUCHING_SEATS = 1;
const TOUCHING_LINES = 1.5;

/** @typedef {Piece & { seen: Box }} Seen */

/** Whether it is in an essential text. A cascade promises only those at a card's top. @param {Element} element */
function isNeeded(element) {
  const [text, card] = [".layer-text:not(.detail)", ".cascade > .card"].map((selector) => element.closest(selector)?.getBoundingClientRect());
  return Boolean(text && (!card || text.y + text.height / 2 < card.y + card.height * HEAD_SHARE));
}

/**
 * Cards that are spread lie on each other, though not on a text that is needed, and so do the items of a board.
 * @param {Element} under @param {Element} over
 */
function isMeant(under, over) {
  if (under.closest(OVERLAYS) !== over.closest(OVERLAYS)) return true;
  // A repeat that can be chosen shares its place with the things in it.
  if ([under, over].some((each) => each.matches(".repeat > .target") && each.parentElement?.contains(each === under ? over : under))) return true;
  const heap = under.closest(isNeeded(under) ? ".map" : "[data-spread], .map");
  const one = (/** @type {Element} */ element) => element.closest(".card, .item");
  return Boolean(heap?.contains(over)) && (!one(under) || one(under) !== one(over));
}

/** Whether one element lies on another at a point. @param {Element} over @param {Element} under @param {number} x @param {number} y */
function liesOn(over, under, x, y) {
  const stack = document.elementsFromPoint(x, y);
  const own = stack.findIndex((each) => each.contains(under));
  // Where an element takes no taps itself, there is no telling its place among its holder's children.
  return own > 0 && stack.slice(0, own).includes(over) && !stack[own].contains(over);
}

/** The paint that hides a line, at its middle or an end. @param {Seen} line @param {Seen[]} boxes */
function paintOver({ element, seen: { left, top, right, bottom } }, boxes) {
  const [y, inset] = [(top + bottom) / 2, Math.min(bottom - top, right - left) / 2];
  const points = [left + inset, (left + right) / 2, right - inset];
  // To ask the browser is slow, so it is asked only where boxes meet.
  return boxes.find(({ seen, opaque, element: other }) => opaque && seen.top < y && y < seen.bottom && points.some((x) =>
    seen.left < x && x < seen.right && !other.contains(element) && !element.contains(other) && !isMeant(element, other) && liesOn(other, element, x, y)))?.element;
}

/** What would take a control's tap. A card's own buttons share it. @param {Seen} control */
function tapTaker({ element, seen: { left, top, right, bottom } }) {
  const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return hit && !hit.contains(element) && !(element.closest(".card") ?? element).contains(hit) && !isMeant(element, hit) ? hit : undefined;
}

/** Of each pair that overlaps, the earlier and then the later. @param {Seen[]} pieces @param {number} touching @returns {[Seen, Seen][]} */
const overlapping = (pieces, touching) => pieces.flatMap((under, index) => pieces.slice(index + 1)
  .filter((over) => thickness(common(under.seen, over.seen)) > touching && !isMeant(under.element, over.element))
  .map((over) => /** @type {[Seen, Seen]} */ ([under, over])));

/** @param {Seen[]} pieces @returns {[Seen, Pick<Piece, "element" | "node">][]} Each with what covers it. */
export function covered(pieces) {
  const inView = pieces.filter(({ seen }) => thickness(seen) > 2);
  const boxes = inView.filter(({ role }) => role !== "text");
  const things = boxes.filter(({ element }) => element.matches(APART));
  const seated = boxes.filter(({ element }) => element.matches(".seat :is(.plate, .card, .die, .picture)"));
  // The lines of one text, and a text on its side, have boxes that meet though their letters do not.
  const lines = inView.filter(({ role, seen, pixels = 0 }) => role === "text" && seen.bottom - seen.top < pixels);
  return [
    ...overlapping(things, TOUCHING_THINGS).filter(([under, over]) => !under.element.contains(over.element)),
    ...overlapping(seated, TOUCHING_SEATS).filter(([under, over]) => under.element.closest(".seat") !== over.element.closest(".seat")),
    ...overlapping(lines, TOUCHING_LINES).filter(([under, over]) => under.node !== over.node),
    ...inView.filter(({ role }) => role === "text" || role === "control").flatMap((piece) => {
      const element = piece.role === "text" ? paintOver(piece, boxes) : tapTaker(piece);
      return element ? [/** @type {[Seen, { element: Element }]} */ ([piece, { element }])] : [];
    }),
  ];
}
