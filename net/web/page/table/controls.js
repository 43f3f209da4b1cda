// A control for each shape. They change a draft, and send nothing.
/** @import { Choice, Shape } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Draft } from "./draft.js" */
import { h } from "../ui/dom.js";
import { button, field, tabs } from "../ui/parts.js";
import { span } from "../ui/words.js";
import { asText, isTable } from "./binding.js";
import { labelOf, takesValue } from "./draft.js";
import { drawBoard } from "./grid.js";
import { scalarText } from "./values.js";

// A wider range, or a larger grid, is easier typed than pointed at.
const MAX_SLIDER_STEPS = 100_000;
const MAX_PICKER_SIDE = 30;

/** @param {Shape} shape @param {Choice} choice */
export function choiceText(shape, { key, label, value = key }) {
  if (label) return label;
  if (shape.hidden) return `Face-down ${key}`;
  return isTable(value) ? asText(value.name ?? value.label ?? value.title ?? value) : scalarText(value);
}

/** @param {{ min: number, max: number }} pick */
export const pickHint = ({ min, max }) => (min === 0 ? `Pick up to ${max}` : `Pick ${span({ min, max })}`);

/** @param {Draft} draft */
const typing = (draft) => ({ value: draft.typed, oninput: (/** @type {any} */ event) => (draft.typed = event.target.value) });

/** @param {Draft} draft @param {NonNullable<Shape["number"]>} range @param {string} label @param {boolean} slider */
function numberControl(draft, range, label, slider) {
  const props = { ...range, "aria-label": label, ...typing(draft) };
  return h("div.number",
    slider && (range.max - range.min) / range.step <= MAX_SLIDER_STEPS && h("input", { type: "range", ...props }),
    h("input", { type: "number", required: true, ...props }));
}

/** @param {Draft} draft @param {NonNullable<Shape["cell"]>} grid @param {string} label */
function cellControl(draft, grid, label) {
  const { width, height, only } = grid;
  if (Math.max(width, height) <= MAX_PICKER_SIDE) {
    return drawBoard({ label, width, height, open: grid, chosen: draft.cell, choose: (cell) => (draft.cell = cell) });
  }
  const cell = (draft.cell ??= { ...(only?.[0] ?? { x: 1, y: 1 }) });
  /** @param {string} name @param {"x" | "y"} axis @param {number} max */
  const input = (name, axis, max) => field(name, {
    type: "number", required: true, min: 1, max, value: cell[axis] || "", oninput: (/** @type {any} */ event) => (cell[axis] = Number(event.target.value)),
  });
  return h("div.inline", input("Column", "x", width), input("Row", "y", height));
}

/** @param {Draft} draft @param {string} label @param {{ slider?: boolean }} [style] @returns {Child} */
export function control(draft, label, { slider = false } = {}) {
  const { shape } = draft;
  if (shape.number) return numberControl(draft, shape.number, label, slider);
  if (shape.text) return h("input", { "aria-label": label, maxlength: shape.text.max, autocomplete: "off", ...typing(draft) });
  if (shape.cell) return cellControl(draft, shape.cell, label);
  if (shape.choices) {
    return h("div.choices", shape.choices.map((choice, index) =>
      button(choiceText(shape, choice), () => draft.toggle(index), { "aria-pressed": draft.picked.includes(index) })));
  }
  if (shape.one_of) {
    const open = draft.part(draft.key);
    return [
      tabs(label, shape.one_of.map((part) => [part.key, labelOf(part)]), draft.key, (key) => (draft.key = key)),
      takesValue(open.shape) && control(open, label),
    ];
  }
  return h("div.fields", shape.fields?.map((part) =>
    h("fieldset.field", { key: part.key, "data-key": part.key, class: !part.number && "wide" },
      h("legend.label", labelOf(part), part.pick && h("small", pickHint(part.pick))),
      control(draft.part(part.key), labelOf(part)))));
}
