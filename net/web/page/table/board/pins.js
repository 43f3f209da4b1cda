// Small labels on a board, which keep their size at any zoom: a stack's height, and the order of picks.
/** @import { Target } from "./aim.js" */
/** @import { Frame } from "./geometry.js" */
/** @import { Stacks } from "./stacks.js" */
import { h } from "../../ui/dom.js";
import { isCourse, isRegion, pointsOf } from "./geometry.js";
import { sizeClass } from "./spacing.js";

// In hundredths of the letters' size.
const HEIGHT = 120;
const LETTER = 60;
const OUTSET = 20;

/** @param {string} kind @param {string} text @param {{ item: import("../../../sdk/index.js").Data, frame: Frame }} on @param {number} side -1 for the left. */
function pin(kind, text, { item, frame }, side) {
  const inset = isRegion(item) || item.shape === "line" ? 0 : item.shape === "circle" || item.shape === "hex" ? 0.35 : 0.48;
  const { x, y } = isCourse(item) ? pointsOf(item)[pointsOf(item).length >> 1] : frame;
  const width = HEIGHT + LETTER * (text.length - 1);
  const middle = inset > 0 ? side * (OUTSET + (width - HEIGHT) / 2) : 0; // a long one grows away from its item
  const growth = item.face === undefined ? {} : { "--least": `var(--least-${sizeClass(frame)}, 0)`, "--spare": `var(--spare-${sizeClass(frame)}, 1)` };
  return h("g.pin", { class: kind, style: { "--at": `translate(${x}px, ${y}px)`, "--right": `${side * inset * frame.w}px`, "--down": `${-inset * frame.h}px`, ...growth } },
    h("rect", { x: middle - width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: HEIGHT / 2 }), h("text", { x: middle }, text));
}

/** @param {Target[]} targets @param {Stacks} stacks */
export function pins(targets, stacks) {
  /** @type {Map<string, { on: Target | import("./stacks.js").Placed, orders: number[] }>} The picks in a stack share one. */
  const picks = new Map();
  for (const target of targets.filter(({ spot }) => spot.order > 0)) {
    const on = stacks.of(target.key)?.at(-1) ?? target;
    if (!picks.get(on.key)?.orders.push(target.spot.order)) picks.set(on.key, { on, orders: [target.spot.order] });
  }
  return h("g", { "aria-hidden": true },
    stacks.all.map((stack) => pin("height", `${stack.length}`, stack[stack.length - 1], 1)),
    [...picks.values()].map(({ on, orders }) => pin("pick", orders.sort((a, b) => a - b).join(","), on, -1)));
}
