// Follows a piece out through the boxes that hold it, to learn whether a player can see all of it.
/** @import { Box, Piece } from "./pieces.js" */
import { common } from "./pieces.js";

const SLACK = 1.5;
/** These hold the whole game, or all that is asked. What they must scroll to is off the one screen. */
const SCREENS = ".stage, .viewport, .dock, .table";
/** A window that scrolls must be this large, or as large as what it shows. */
const LEAST_WINDOW = 24;
/** The latest lines give up their room to an ask, as the log has them too. */
const YIELDING = ".latest";

const AXES = /** @type {const} */ ([
  { start: "left", end: "right", overflow: "overflowX", scrolled: "scrollLeft", reversed: "row-reverse" },
  { start: "top", end: "bottom", overflow: "overflowY", scrolled: "scrollTop", reversed: "column-reverse" },
]);

/** @typedef {{ kind: "clipped" | "off screen", side: string, pixels: number }} Loss */

/** @param {Loss["kind"]} kind @param {Box} box @param {number} from @param {number} to @param {typeof AXES[number]} axis @returns {Loss | undefined} */
function beyond(kind, box, from, to, { start, end }) {
  const [before, after] = [from - box[start], box[end] - to];
  return Math.max(before, after) > SLACK ? { kind, side: before > after ? start : end, pixels: Math.max(before, after) } : undefined;
}

/** A table of figures that has been squeezed hides its columns for no reason. @param {Element} holder */
function isSqueezed(holder) {
  const area = holder.matches(".sheet") && holder.closest("[data-area], .aside, .stage");
  return Boolean(area && holder.scrollWidth < area.clientWidth - LEAST_WINDOW);
}

/** A view with no layout is a list of any length, and is meant to scroll. @param {Element} holder */
export const isPlain = (holder) => Boolean(holder.querySelector(":scope > .scene > .main > .box.plain"));

/** Names of players and rooms have any length, and end in dots. @param {Piece} piece @param {CSSStyleDeclaration} style */
const isShortened = ({ element }, { textOverflow }) => textOverflow === "ellipsis" && element.closest(".name, .heading");

/**
 * `seen` is the part that is in view now, and `loss` the first place where some of it is out of reach.
 * @param {Piece} piece @param {Box} screen @returns {{ seen: Box, loss?: Loss }}
 */
export function reach(piece, screen) {
  const { left, top, right, bottom } = piece.box;
  /** Where it would be once it was scrolled to. */
  const box = { left, top, right, bottom };
  let seen = { ...box };
  /** @type {Loss | undefined} */
  let loss;
  for (let holder = piece.node ? piece.element : piece.element.parentElement; holder && holder !== document.body; holder = holder.parentElement) {
    const style = getComputedStyle(holder);
    if (style.overflow !== "visible" && style.display !== "inline" && style.display !== "contents") {
      const frame = holder.getBoundingClientRect();
      for (const axis of AXES) {
        if (style[axis.overflow] === "visible") continue;
        const [from, to] = [frame[axis.start], frame[axis.end]];
        const scrolls = /auto|scroll/.test(style[axis.overflow]) && !(axis.start === "left" && isSqueezed(holder));
        if (holder.matches(SCREENS) && !isPlain(holder)) loss ??= beyond("off screen", box, from, to, axis);
        else if (scrolls && (holder.matches(YIELDING) || to - from + SLACK >= Math.min(LEAST_WINDOW, box[axis.end] - box[axis.start]))) {
          // No scrolling reaches what sticks out before the start.
          const origin = from - holder[axis.scrolled];
          if (style.flexDirection !== axis.reversed) loss ??= beyond("clipped", box, origin, Infinity, axis);
        } else if (!holder.matches(".map, .map > svg") && !isShortened(piece, style)) loss ??= beyond("clipped", box, from, to, axis);
        const size = Math.min(box[axis.end] - box[axis.start], to - from);
        box[axis.start] = Math.max(from, Math.min(box[axis.start], to - size));
        box[axis.end] = box[axis.start] + size;
        seen = common(seen, { ...seen, [axis.start]: from, [axis.end]: to });
      }
    }
    if (holder.matches(".table")) break;
  }
  for (const axis of AXES) loss ??= beyond("off screen", box, screen[axis.start], screen[axis.end], axis);
  return { seen: common(seen, screen), loss };
}
