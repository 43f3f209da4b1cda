// The control of the sketch shape. Its styles are styles/sketch.css.
/** @import { Sketch } from "./sketch.js" */
import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { iconButton } from "../../ui/parts.js";
import { SIDE, inkOf, outlineOf, pathOf } from "./ink.js";
import { WIDTHS } from "./sketch.js";

const LOW_INK = 0.25;

/**
 * Follows one finger. While it moves, only its own stroke is drawn again, and not the table.
 * @param {Sketch} sketch @param {PointerEvent} down
 */
function follow(sketch, down) {
  if (sketch.wet || down.button !== 0) return undefined;
  const paper = /** @type {SVGSVGElement} */ (down.currentTarget);
  const line = /** @type {SVGPathElement} */ (paper.querySelector(".wet"));
  const lifted = new AbortController();
  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== down.pointerId || !sketch.wet) return;
    const { left, top, width, height } = paper.getBoundingClientRect();
    const passed = event.getCoalescedEvents?.() ?? []; // which a page on plain HTTP lacks
    for (const { clientX, clientY } of passed.length > 0 ? passed : [event]) sketch.extend([(clientX - left) / width, (clientY - top) / height]);
    line.setAttribute("d", outlineOf(sketch.wet));
  }
  sketch.begin();
  move(down);
  addEventListener("pointermove", move, { signal: lifted.signal });
  return new Promise((redraw) => {
    /** @param {PointerEvent} event */
    function lift(event) {
      if (event.pointerId !== down.pointerId) return;
      lifted.abort();
      sketch.lift();
      line.removeAttribute("d");
      redraw(undefined);
    }
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) addEventListener(type, lift, { signal: lifted.signal });
  });
}

/** @param {Sketch} sketch @param {string} label */
export function sketchPad(sketch, label) {
  const colors = { black: t("Black"), red: t("Red"), yellow: t("Yellow"), green: t("Green"), blue: t("Blue"), brown: t("Brown") };
  /** @param {string} name @param {boolean} chosen @param {() => unknown} onclick @param {string} color @param {string} size */
  const well = (name, chosen, onclick, color, size) =>
    h("button.well", { type: "button", title: name, "aria-label": name, "aria-pressed": chosen, onclick, style: { "--drop": inkOf(color), "--size": size } });
  const nib = (/** @type {string} */ name, /** @type {number} */ width, /** @type {string} */ size) => well(name, sketch.width === width, () => (sketch.width = width), sketch.color, size);
  const { inkLeft, strokes } = sketch;
  return h("div.pad",
    h("div.paper",
      h("svg.ink", { viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": label, onpointerdown: (/** @type {PointerEvent} */ down) => follow(sketch, down) },
        strokes.map(pathOf), h("path.wet", { fill: inkOf(sketch.wet?.color ?? sketch.color) })),
      strokes.length === 0 && !sketch.wet && h("span.invitation", t("Draw here")),
      inkLeft < LOW_INK && h("span.ink-left", { role: "status" }, inkLeft > 0 ? t("{n}% of the ink is left", { n: Math.ceil(inkLeft * 100) }) : t("The ink has run out"))),
    h("div.wells",
      Object.entries(colors).map(([color, name]) => well(name, sketch.color === color, () => (sketch.color = color), color, "100%")),
      nib(t("Thin line"), WIDTHS.thin, "26%"), nib(t("Thick line"), WIDTHS.thick, "56%")),
    h("div.edits",
      iconButton("undo", t("Undo"), () => sketch.undo(), { disabled: !sketch.canUndo }),
      iconButton("bin", t("Clear the drawing"), () => sketch.clear(), { disabled: strokes.length === 0 })));
}
