// The control for a bundle of counts, such as the goods of a trade.
/** @import { Shape } from "../../sdk/index.js" */
/** @import { Draft } from "./draft.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { iconButton } from "../ui/parts.js";
import { labelOf } from "./draft.js";

const MAX_COUNT = 999;

/** @param {Shape} shape */
export const isBundle = ({ fields = [] }) =>
  fields.length > 1 && fields.every(({ number }) => number?.step === 1 && Number.isInteger(number.min) && number.max - number.min <= MAX_COUNT);

/** @param {Draft} draft */
export function bundleControl(draft) {
  return h("div.bundle", [...draft.parts].map(([key, part]) => {
    const { min, max } = /** @type {NonNullable<Shape["number"]>} */ (part.shape.number);
    const [label, count] = [labelOf(part.shape), Number(part.typed)];
    const add = (/** @type {number} */ more) => (part.typed = String(Math.max(min, Math.min(Math.round(count) + more, Math.floor(max)))));
    return h("div.tally", { key, "data-key": key, "data-some": count !== 0 },
      h("span.label", label),
      iconButton("minus", t("Less {label}", { label }), () => add(-1), { disabled: count <= min }),
      h("input", {
        type: "number", required: true, min, max, "aria-label": label, value: part.typed, oninput: (/** @type {any} */ event) => (part.typed = event.target.value),
      }),
      iconButton("plus", t("More {label}", { label }), () => add(1), { disabled: count + 1 > max }));
  }));
}
