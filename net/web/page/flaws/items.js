// Finds the items of a board that later ones hide. Pieces stand on spaces, so only what is all but gone counts.
/** @import { Box } from "./pieces.js" */
import { common, thickness } from "./pieces.js";

/** What a player looks for. A bare shape may be only the ground for others. */
const SOUGHT = "text, image, .face, .emblem";
const PAINT = ".body:not(.bare), image";
// An item under this share of another's width stands on it, and leaves its rim in view.
const STANDING_SHARE = 0.8;
const SAMPLES = [0.2, 0.5, 0.8].flatMap((x) => [0.2, 0.5, 0.8].map((y) => ({ x, y })));

/** @typedef {{ item: Element, box: Box }} Drawn */

/** Whether a shape is painted at a point of the screen. A picture is taken to fill its box. @param {Element} paint @param {DOMPoint} point */
function isAt(paint, point) {
  const { left, top, right, bottom } = paint.getBoundingClientRect();
  if (point.x < left || point.x > right || point.y < top || point.y > bottom) return false;
  return !(paint instanceof SVGGeometryElement) || paint.isPointInFill(point.matrixTransform(paint.getScreenCTM()?.inverse()));
}

/** @param {Box} box */
const samplesIn = ({ left, top, right, bottom }) => SAMPLES.map(({ x, y }) => new DOMPoint(left + x * (right - left), top + y * (bottom - top)));

/** Its width as the rules give it, before its face grew. @param {Drawn} drawn */
function givenWidth({ item, box }) {
  const face = item.querySelector(".growing");
  return (box.right - box.left) / ((face && parseFloat(getComputedStyle(face).scale)) || 1);
}

/** The item that lies on the middle of a part, if others hide all of it. @param {Element} part @param {Drawn[]} later @param {(other: Drawn) => unknown} mayCover */
function coverOf(part, later, mayCover) {
  const box = part.getBoundingClientRect();
  const paints = later.filter((other) => thickness(common(box, other.box)) > 0 && !mayCover(other)).flatMap(({ item }) => [...item.querySelectorAll(PAINT)]);
  const covers = paints.length === 0 ? [] : samplesIn(box).map((point) => paints.find((paint) => isAt(paint, point)));
  return covers.every(Boolean) ? covers[covers.length >> 1]?.closest(".item") : undefined;
}

/** @param {Element} root @returns {[Element, Element][]} Each item, or essential text of a face, with the item that covers it. */
export function coveredItems(root) {
  return [...root.querySelectorAll(".map > svg")].flatMap((map) => {
    const items = [...map.querySelectorAll(".item:not([data-ghost], .named)")].map((item) => ({ item, box: item.getBoundingClientRect() }));
    return items.flatMap(({ item }, index) => {
      if (!item.matches(".standing, [data-spot]") && !item.querySelector(SOUGHT)) return [];
      const stack = item.getAttribute("data-stack"); // it fans out
      const later = items.slice(index + 1).filter((other) => stack === null || other.item.getAttribute("data-stack") !== stack);
      const isPiece = (/** @type {Drawn} */ other) => other.item.querySelector(".face") && givenWidth(other) < STANDING_SHARE * givenWidth(items[index]);
      const parts = [item.querySelector(PAINT) ?? item, ...item.querySelectorAll(".face .layer-text:not(.detail, .detail *, .in-brief *)")];
      return parts.flatMap((part, n) => {
        const cover = coverOf(part, later, n === 0 ? isPiece : () => false);
        return cover ? [/** @type {[Element, Element]} */ ([n === 0 ? item : part, cover])] : [];
      });
    });
  });
}
