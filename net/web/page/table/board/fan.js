// A stack, laid out so that each of its items can be read and chosen.
/** @import { Point } from "./geometry.js" */
/** @import { Target } from "./aim.js" */
/** @import { Placed } from "./stacks.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/language.js";
import { takeFocus } from "../../ui/parts.js";
import { LEGIBLE_PIXELS } from "../face/measure.js";
import { itemLabel } from "./item.js";

const LEAST_PIXELS = 56;
const MOST_PIXELS = 140;
const MAX_ITEMS = 200;
const GAP_PIXELS = 4;

/** Over the stack, as far as the board has room. @param {HTMLElement} tray @param {Point} at On the screen. */
function open(tray, at) {
  const board = /** @type {Element} */ (tray.parentElement).getBoundingClientRect();
  const within = (/** @type {number} */ middle, /** @type {number} */ size, /** @type {number} */ room) =>
    `${Math.max(GAP_PIXELS, Math.min(middle - size / 2, room - size - GAP_PIXELS))}px`;
  Object.assign(tray.style, { left: within(at.x - board.left, tray.offsetWidth, board.width), top: within(at.y - board.top, tray.offsetHeight, board.height) });
  takeFocus(tray.querySelector("button[data-spot]") ?? /** @type {HTMLElement} */ (tray.querySelector("button")));
}

/** @param {Placed} placed @param {Target | undefined} target @param {(target: Target) => unknown} choose */
function fanned({ key, item, frame, look, reading }, target, choose) {
  const { left, top, right, bottom } = frame.bounds;
  const { chosen = false, order = 0, live = false } = target?.spot ?? {};
  const label = look.label ?? itemLabel(item);
  const pixels = Math.max(LEAST_PIXELS, Math.min((look.least ?? 0) * LEGIBLE_PIXELS * frame.w, MOST_PIXELS));
  // A face goes by this to leave out what could not be read.
  const style = { "--legible": look.figure ? (LEGIBLE_PIXELS * (right - left)) / pixels : undefined };
  return h("button.fanned", {
    key, type: "button", "data-id": item.id, "data-spot": target && (live ? "open" : "quiet"), "aria-label": chosen && order ? `${label}, ${order}` : label,
    "aria-pressed": target && chosen, "aria-disabled": !target && !reading, onclick: (/** @type {PointerEvent} */ click) => (target ? choose(target) : reading?.open(click)),
  },
  h("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, width: pixels, height: (pixels * (bottom - top)) / (right - left), style, "aria-hidden": true },
    h("g.item", { class: look.class, style: look.style }, look.content)),
  item.label !== undefined && h("small", itemLabel(item)),
  chosen && h("span.order", order || icon("check")));
}

/**
 * The top item comes first.
 * @param {Placed[]} stack @param {Map<string, Target>} targets
 * @param {{ at: () => Point, choose: (target: Target) => unknown, close: () => unknown }} how
 */
export function fan(stack, targets, { at, choose, close }) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && (event.stopPropagation(), close());
  return h("div.popup-ground.fanning", { onkeydown, onclick: (/** @type {Event} */ click) => click.target === click.currentTarget && close() },
    h("div.popup.fanned-stack", { role: "group", "aria-label": t("A stack of {n}", { n: stack.length }), created: (/** @type {HTMLElement} */ tray) => open(tray, at()) },
      stack.slice(-MAX_ITEMS).reverse().map((placed) => fanned(placed, targets.get(placed.key), choose))));
}
