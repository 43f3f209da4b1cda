// Small labels on a board, which keep their size at any zoom: a stack's height, and the order of picks.
/** @import { Target } from "./aim.js" */
/** @import { Frame } from "./geometry.js" */
/** @import { Stacks } from "./stacks.js" */
import { h } from "../../ui/dom.js";
import { isCourse, isRegion, pointsOf } from "./geometry.js";

/** @param {string} kind @param {string} text @param {{ item: import("../../../sdk/index.js").Data, frame: Frame }} on @param {number} side -1 for the left. */
function pin(kind, text, { item, frame }, side) {
  const inset = isRegion(item) || item.shape === "line" ? 0 : item.shape === "circle" || item.shape === "hex" ? 0.35 : 0.48;
  const { x, y } = isCourse(item) ? pointsOf(item)[pointsOf(item).length >> 1] : frame;
  const width = 90 + 60 * text.length;
  const middle = inset > 0 ? (side * (width - 150)) / 2 : 0; // a long one grows away from its item
  return h("g.pin", { class: kind, style: { "--at": `translate(${x + side * inset * frame.w}px, ${y - inset * frame.h}px)` } },
    h("rect", { x: middle - width / 2, y: -75, width, height: 150, rx: 75 }), h("text", { x: middle }, text));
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
    stacks.all.map((stack) => pin("height", `×${stack.length}`, stack[stack.length - 1], 1)),
    [...picks.values()].map(({ on, orders }) => pin("pick", orders.sort((a, b) => a - b).join(","), on, -1)));
}
