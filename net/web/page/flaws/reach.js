// Follows a piece out through the boxes that hold it, to learn whether a player can see all of it.
/** @import { Box, Piece } from "./pieces.js" */

const SLACK = 1.5;
/** These hold the whole game, or all that is asked. What they must scroll to is off the one screen. */
const SCREENS = ".stage, .viewport, .dock, .table";
/** A window that scrolls must be this large, or as large as what it shows. */
const LEAST_WINDOW = 24;
/** These must fit their window whole. */
const CHOICES = ".target, .choices > .button";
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

/** Whether it hides what nobody would scroll sideways for: columns, what a seat has, or part of a table that has room. @param {Element} holder */
function isSqueezed(holder) {
  if (holder.matches(".seat .cards, .cards.columns, .choices")) return true;
  const area = holder.matches(".sheet") && holder.closest("[data-area], .aside, .stage");
  return Boolean(area && holder.scrollWidth < area.clientWidth - LEAST_WINDOW);
}

/** A view with no layout is a list of any length, and is meant to scroll. @param {Element} holder */
export const isPlain = (holder) => Boolean(holder.querySelector(":scope > .scene > .main > .box.plain"));

/**
 * @typedef {object} Edges How a box treats what sticks out of it along one axis.
 * @property {Element} holder
 * @property {typeof AXES[number]} axis
 * @property {number} from
 * @property {number} to
 * @property {"screen" | "scroller" | "camera" | "dots" | "cut"} kind
 * @property {number} origin Where a scroller's content begins. No scrolling reaches what lies before that.
 */

/** @param {Element} holder @returns {Edges[]} */
function edgesOf(holder) {
  const style = getComputedStyle(holder);
  if (style.overflow === "visible" || style.display === "inline" || style.display === "contents") return [];
  const frame = holder.getBoundingClientRect();
  /** @param {typeof AXES[number]} axis @returns {Edges["kind"]} */
  function kindOf(axis) {
    if (holder.matches(SCREENS) && !isPlain(holder)) return "screen";
    if (holder.matches(".map, .map > svg")) return "camera";
    if (/auto|scroll/.test(style[axis.overflow]) && !(axis.start === "left" && isSqueezed(holder))) return "scroller";
    return style.textOverflow === "ellipsis" ? "dots" : "cut";
  }
  return AXES.filter((axis) => style[axis.overflow] !== "visible").map((axis) => ({
    holder, axis, from: frame[axis.start], to: frame[axis.end], kind: kindOf(axis),
    origin: style.flexDirection === axis.reversed ? -Infinity : frame[axis.start] - holder[axis.scrolled],
  }));
}

/** @param {Piece} piece @param {Box} box @param {Edges} edges */
function lossAt({ element }, box, { holder, axis, from, to, kind, origin }) {
  if (kind === "screen") return beyond("off screen", box, from, to, axis);
  // Names of players and rooms have any length.
  if (kind === "camera" || (kind === "dots" && element.closest(".name, .heading"))) return undefined;
  const needed = Math.min(element.matches(CHOICES) ? Infinity : LEAST_WINDOW, box[axis.end] - box[axis.start]);
  const scrolls = kind === "scroller" && (to - from + SLACK >= needed || holder.matches(YIELDING));
  return scrolls ? beyond("clipped", box, origin, Infinity, axis) : beyond("clipped", box, from, to, axis);
}

/**
 * Adds to each piece the part that is `seen` now, and as `loss` the first place where some of it is out of reach.
 * @param {Piece[]} pieces @returns {(Piece & { seen: Box, loss?: Loss })[]}
 */
export function reach(pieces) {
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  /** @type {Map<Element, Edges[]>} From the inside out. */
  const known = new Map([[document.body, AXES.map((axis) => ({ holder: document.body, axis, from: 0, to: screen[axis.end], kind: "screen", origin: 0 }))]]);
  /** @param {Element} holder @returns {Edges[]} */
  function edgesRound(holder) {
    const edges = known.get(holder) ?? [...edgesOf(holder), ...edgesRound(holder.parentElement ?? document.body)];
    known.set(holder, edges);
    return edges;
  }

  return pieces.map((piece) => {
    const { left, top, right, bottom } = piece.box;
    /** Where it would be once it was scrolled to, and what is in view without that. */
    const [box, seen] = [{ left, top, right, bottom }, { left, top, right, bottom }];
    /** @type {Loss | undefined} */
    let loss;
    for (const edges of edgesRound(piece.node ? piece.element : (piece.element.parentElement ?? document.body))) {
      const { axis: { start, end }, from, to } = edges;
      loss ??= lossAt(piece, box, edges);
      const size = Math.min(box[end] - box[start], to - from);
      box[start] = Math.max(from, Math.min(box[start], to - size));
      box[end] = box[start] + size;
      [seen[start], seen[end]] = [Math.max(seen[start], from), Math.min(seen[end], to)];
    }
    return { ...piece, seen, loss };
  });
}
