// A control for each shape. They change a draft, and send nothing.
/** @import { Choice, Shape } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Draft, Option } from "./draft.js" */
/** @import { Offer } from "./offer.js" */
import { classes, h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { assetUrl, button, field, tabs } from "../ui/parts.js";
import { span } from "../ui/words.js";
import { isTable, titleOf } from "./binding.js";
import { bundleControl, isBundle } from "./bundle.js";
import { drawCells } from "./cells.js";
import { labelOf, takesValue } from "./draft.js";
import { scalarText } from "./values.js";

// A wider range, or a larger grid, is easier typed than pointed at.
const MAX_SLIDER_STEPS = 100_000;
const MAX_PICKER_SIDE = 30;

/** @typedef {{ folder: string, offers: Offer[] }} AtTable Whose pictures to use, and what the table has claimed. */

/** @param {Shape} shape @param {Choice} choice */
export function choiceText(shape, { key, label, value = key }) {
  if (label) return label;
  if (shape.hidden) return `Face-down ${key}`;
  return isTable(value) ? titleOf(value) : scalarText(value);
}

/** @param {Draft} draft @param {Option} option */
export function optionText({ shape, captions }, option) {
  if (typeof option !== "number") return t("Column {x}, row {y}", { x: option.x, y: option.y });
  const choice = /** @type {Choice[]} */ (shape.choices)[option];
  return choice.label ?? captions.get(option) ?? choiceText(shape, choice);
}

/** What has been chosen or typed in a draft itself, without its parts. @param {Draft} draft */
export const chosenText = (draft) => (draft.cell ? [draft.cell] : draft.picked).map((option) => optionText(draft, option)).join(", ") || draft.typed;

/** @param {{ min: number, max: number }} pick */
export const pickHint = ({ min, max }) => (min === 0 ? t("Pick up to {max}", { max }) : t("Pick {n}", { n: span({ min, max }) }));

/** @param {Draft} draft @param {number} index @param {() => unknown} choose @param {string} [folder] */
export function choiceButton(draft, index, choose, folder) {
  const image = draft.shape.choices?.[index].image;
  const [text, order] = [optionText(draft, index), draft.orderOf(index)];
  const content = [folder && image && h("img.likeness", { src: assetUrl(folder, image), alt: "" }), text, order > 0 && h("span.order", order)];
  return button(content, choose, { key: index, class: image && "pictured", "aria-pressed": draft.has(index) });
}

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
function cellControl(draft, { width, height, only }, label) {
  if (Math.max(width, height) <= MAX_PICKER_SIDE) {
    return drawCells({ label, width, height }, (cell) => {
      const option = only ? only.find(({ x, y }) => x === cell.x && y === cell.y) : cell;
      return { says: t("empty"), open: Boolean(option), hinted: Boolean(only && option), chosen: draft.has(cell), props: { onclick: option && (() => draft.choose(option)) } };
    });
  }
  if (only && draft.shape.staged) {
    return h("div.choices", only.map((cell) => button(optionText(draft, cell), () => draft.choose(cell), { "aria-pressed": draft.has(cell) })));
  }
  const cell = (draft.cell ??= { ...(only?.[0] ?? { x: 1, y: 1 }) });
  /** @param {string} name @param {"x" | "y"} axis @param {number} max */
  const input = (name, axis, max) => field(name, {
    type: "number", required: true, min: 1, max, value: cell[axis] || "", oninput: (/** @type {any} */ event) => (cell[axis] = Number(event.target.value)),
  });
  return h("div.inline", input(t("Column"), "x", width), input(t("Row"), "y", height));
}

/** @param {Draft} draft @param {string} label @param {{ slider?: boolean, table?: AtTable }} [style] @returns {Child} */
export function control(draft, label, { slider = false, table } = {}) {
  const { shape } = draft;
  const offer = table?.offers.find((each) => each.draft === draft);
  const tapped = offer?.claimedAs && h("p.hint", chosenText(draft) ? h("b", chosenText(draft)) : offer.claimedAs);
  if (shape.number) return numberControl(draft, shape.number, label, slider);
  if (shape.text) return h("input", { "aria-label": label, maxlength: shape.text.max, autocomplete: "off", ...typing(draft) });
  if (shape.cell) return tapped || cellControl(draft, shape.cell, label);
  if (shape.choices) {
    const rest = offer?.unclaimed ?? [...shape.choices.keys()];
    return [tapped, rest.length > 0 && h("div.choices", rest.map((index) => choiceButton(draft, index, () => draft.choose(index), table?.folder)))];
  }
  if (shape.one_of) {
    const open = draft.part(draft.key);
    return [
      tabs(label, shape.one_of.map((part) => [part.key, labelOf(part)]), draft.key, (key) => (draft.key = key)),
      takesValue(open.shape) && control(open, label, { table }),
    ];
  }
  if (table && isBundle(shape)) return bundleControl(draft);
  return h("div.fields", { class: Number(shape.fields?.length) > 2 && "many" }, shape.fields?.map((part) =>
    h("fieldset.field", { key: part.key, "data-key": part.key, class: classes({ wide: !part.number, counts: isBundle(part) }) },
      h("legend.label", labelOf(part), part.pick && h("small", pickHint(part.pick))),
      control(draft.part(part.key), labelOf(part), { table }))));
}
