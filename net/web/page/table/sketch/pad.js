// The control of the sketch shape. Its styles are styles/sketch.css.
/** @import { Sketch } from "./sketch.js" */
import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { iconButton } from "../../ui/parts.js";
import { SIDE, inkOf, outlineOf, pathOf } from "./ink.js";
import { WIDTHS } from "./sketch.js";

const LOW_INK = 0.25;
const WELLS_IN_A_ROW = 6;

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

/** @param {Sketch} sketch */
function whatIsLeft({ inkLeft, strokesLeft }) {
  if (inkLeft <= 0) return strokesLeft === 0 ? t("No more lines. Undo to draw again.") : t("The ink has run out");
  if (strokesLeft) return t("{n} {n|line|lines} left", { n: strokesLeft });
  return inkLeft < LOW_INK && t("{n}% of the ink is left", { n: Math.ceil(inkLeft * 100) });
}

/** @param {Sketch} sketch @param {string} label */
export function sketchPad(sketch, label) {
  /** @type {Record<string, string>} */
  const names = {
    black: t("Black"), red: t("Red"), yellow: t("Yellow"), green: t("Green"), blue: t("Blue"), brown: t("Brown"), white: t("White"),
    purple: t("Purple"), orange: t("Orange"), pink: t("Pink"), teal: t("Teal"), tan: t("Tan"), gray: t("Gray"), grey: t("Gray"),
  };
  /** @param {string} name @param {boolean} chosen @param {() => unknown} onclick @param {string} color @param {string} size */
  const well = (name, chosen, onclick, color, size) =>
    h("button.well", { type: "button", title: name, "aria-label": name, "aria-pressed": chosen, onclick, style: { "--drop": inkOf(color), "--size": size } });
  const nib = (/** @type {string} */ name, /** @type {number} */ width, /** @type {string} */ size) => well(name, sketch.width === width, () => (sketch.width = width), sketch.color, size);
  const { strokes, under, colors } = sketch;
  const left = whatIsLeft(sketch);
  return h("div.pad",
    h("div.paper",
      h("svg.ink", { viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": label, onpointerdown: (/** @type {PointerEvent} */ down) => follow(sketch, down) },
        under.length > 0 && h("g.under", under.map(pathOf)), strokes.map(pathOf), h("path.wet", { fill: inkOf(sketch.wet?.color ?? sketch.color) })),
      strokes.length + under.length === 0 && !sketch.wet && h("span.invitation", t("Draw here")),
      left && h("span.ink-left", { role: "status" }, left)),
    h("div.wells", { class: colors.length > WELLS_IN_A_ROW && "many" },
      colors.length > 1 && colors.map((color) => well(names[color] ?? color, sketch.color === color, () => (sketch.color = color), color, "100%")),
      nib(t("Thin line"), WIDTHS.thin, "26%"), nib(t("Thick line"), WIDTHS.thick, "56%")),
    h("div.edits",
      iconButton("undo", t("Undo"), () => sketch.undo(), { disabled: !sketch.canUndo }),
      iconButton("bin", t("Clear the drawing"), () => sketch.clear(), { disabled: strokes.length === 0 })));
}
