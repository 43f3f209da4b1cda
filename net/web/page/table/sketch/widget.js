/** @import { Stroke } from "../../../sdk/index.js" */
/** @import { Scope, Widget } from "../types.js" */
import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { fill, lookUp } from "../binding.js";
import { drawSketch, strokesIn } from "./ink.js";

/** @param {Stroke[]} strokes @param {string} label @param {string} [size] */
export function paperWith(strokes, label, size) {
  // With a new key, another drawing appears stroke by stroke, and one that has only grown does not begin again.
  const key = String(strokes[0]?.points.slice(0, 8));
  return h("div.sketch", { key, class: size, role: "img", "aria-label": label || t("A drawing") }, drawSketch(strokes));
}

/** @param {Widget} widget @param {Scope} scope */
export function sketchWidget(widget, scope) {
  const strokes = strokesIn(lookUp(scope, widget.path));
  return strokes && paperWith(strokes, fill(scope, widget.label), widget.size);
}
