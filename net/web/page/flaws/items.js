// Finds the items of a board that later ones hide. Pieces stand on spaces, so only what is all but gone counts.
/** @import { Box } from "./pieces.js" */
import { common, thickness } from "./pieces.js";

/** What a player looks for. A bare shape may be only the ground for others. */
const SOUGHT = "text, image, .face, .emblem";
const PAINT = ".body:not(.bare), image";
const SAMPLES = [0.2, 0.5, 0.8].flatMap((x) => [0.2, 0.5, 0.8].map((y) => ({ x, y })));

/** Whether a shape is painted at a point of the screen. A picture is taken to fill its box. @param {Element} paint @param {DOMPoint} point */
function isAt(paint, point) {
  const { left, top, right, bottom } = paint.getBoundingClientRect();
  if (point.x < left || point.x > right || point.y < top || point.y > bottom) return false;
  return !(paint instanceof SVGGeometryElement) || paint.isPointInFill(point.matrixTransform(paint.getScreenCTM()?.inverse()));
}

/** @param {Box} box */
const samplesIn = ({ left, top, right, bottom }) => SAMPLES.map(({ x, y }) => new DOMPoint(left + x * (right - left), top + y * (bottom - top)));

/** The item that lies on the middle of a part, if others hide all of it. @param {Element} part @param {{ item: Element, box: Box }[]} later */
function coverOf(part, later) {
  const box = part.getBoundingClientRect();
  const paints = later.filter((other) => thickness(common(box, other.box)) > 0).flatMap(({ item }) => [...item.querySelectorAll(PAINT)]);
  const covers = paints.length === 0 ? [] : samplesIn(box).map((point) => paints.find((paint) => isAt(paint, point)));
  return covers.every(Boolean) ? covers[covers.length >> 1]?.closest(".item") : undefined;
}

/** @param {Element} root @returns {[Element, Element][]} Each item, or essential text of a face, with the item that covers it. */
export function coveredItems(root) {
  return [...root.querySelectorAll(".map")].flatMap((map) => {
    const items = [...map.querySelectorAll(".item:not([data-ghost], .named)")].map((item) => ({ item, box: item.getBoundingClientRect() }));
    return items.flatMap(({ item }, index) => {
      if (!item.matches(".standing, [data-spot]") && !item.querySelector(SOUGHT)) return [];
      const later = items.slice(index + 1);
      const parts = [item.querySelector(PAINT) ?? item, ...item.querySelectorAll(".face .layer-text:not(.detail, .detail *, .in-brief *)")];
      return parts.flatMap((part, n) => {
        const cover = coverOf(part, later);
        return cover ? [/** @type {[Element, Element]} */ ([n === 0 ? item : part, cover])] : [];
      });
    });
  });
}
