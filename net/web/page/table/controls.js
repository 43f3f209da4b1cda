// A control for each shape. They change a draft, and send nothing.
/** @import { Choice, Data, Shape } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Draft, Kind, Option } from "./draft.js" */
/** @import { Control } from "./layout.js" */
/** @import { Offer } from "./offer.js" */
/** @import { Scope } from "./types.js" */
import { classes, h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { assetUrl, button, field, iconButton, tabs } from "../ui/parts.js";
import { quoted } from "../ui/quoting.js";
import { span } from "../ui/words.js";
import { fill, isTable, titleOf } from "./binding.js";
import { bundleControl, isBundle } from "./bundle.js";
import { drawCells } from "./cells.js";
import { labelOf } from "./draft.js";
import { iconsOf } from "./emblems.js";
import { drawFace, opener } from "./face/draw.js";
import { drawingOf, faceNamed } from "./face/layers.js";
import { Lettering } from "./lettering.js";
import { placeControl } from "./place/control.js";
import { sketchPad } from "./sketch/pad.js";
import { scalarText } from "./values.js";

// A wider range, or a larger grid, is easier typed than pointed at.
const MAX_SLIDER_STEPS = 100_000;
const MAX_PICKER_SIDE = 30;
const MANY_CHOICES = 12;
// The size of a label's letters, what a button adds to its width, and the widths of buttons in an even grid.
const LABEL_PIXELS = 15;
const BUTTON_RIM_PIXELS = 6;
const BUTTON_PIXELS = 42;
const SHORT_LABEL_PIXELS = 100;

/** @typedef {{ folder: string, offers: Offer[], scope?: Scope | null, ask?: string }} AtTable Whose pictures and faces to use, and what the table has claimed. */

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
  if (choice.seat && choice.label) return quoted(choice.label);
  return choice.label ?? captions.get(option) ?? choiceText(shape, choice);
}

/** What has been chosen or typed in a draft itself, without its parts. @param {Draft} draft */
export const chosenText = (draft) => (draft.cell ? [draft.cell] : draft.picked).map((option) => optionText(draft, option)).join(", ") || quoted(draft.typed);

/** @param {{ min: number, max: number }} pick */
export const pickHint = ({ min, max }) => (min === 0 ? t("Pick up to {max}", { max }) : t("Pick {n}", { n: span({ min, max }) }));

/** The layout's entry for a part of an ask: that of the longest name that fits. @param {Draft} draft @param {AtTable} [table] @returns {Control} */
function controlFor(draft, table) {
  const controls = table?.scope?.room.layout?.controls ?? {};
  const ask = table?.ask ?? table?.offers.find((offer) => offer.draft === draft)?.question.name ?? "";
  const keys = draft.lineage.flatMap(({ shape }) => shape.key ?? []);
  const names = [ask, ...keys.flatMap((key, end) => [key, [ask, ...keys.slice(0, end + 1)].join(".")])];
  return controls[names.findLast((name) => Object.hasOwn(controls, name)) ?? ""] ?? {};
}

/** What a draft holds, with choices as their values. Undefined while it holds nothing. @param {Draft} draft @returns {Data} */
function valueSoFar(draft) {
  const { shape, picked, typed } = draft;
  if (shape.fields) return Object.fromEntries([...draft.parts].map(([key, part]) => [key, valueSoFar(part)]));
  if (!shape.choices) return draft.cell ?? draft.placing?.value ?? (typed === "" ? undefined : shape.number ? Number(typed) : quoted(typed));
  const values = picked.map((index) => shape.choices?.[index].value ?? shape.choices?.[index].key);
  return shape.pick ? values : values[0];
}

/** The layout's own words for a draft, if it has any. @param {"button" | "hint"} key @param {Draft} draft @param {AtTable} [table] */
export function wording(key, draft, table) {
  const text = controlFor(draft, table)[key];
  if (text === undefined || !table?.scope) return undefined;
  return fill({ ...table.scope, it: valueSoFar(draft), label: chosenText(draft) || undefined, count: draft.picked.length }, text);
}

/** @param {Draft} draft @param {number} index @param {AtTable} [table] */
function faceOfChoice(draft, index, table) {
  const { key, value = key } = /** @type {Choice[]} */ (draft.shape.choices)[index];
  const face = table?.scope && !draft.shape.hidden && faceNamed(table.scope, controlFor(draft, table).face);
  if (!face || !table?.scope) return undefined;
  const label = optionText(draft, index);
  return drawFace(drawingOf(face, value, { ...table.scope, label }, draft.shape.choices?.[index].label ?? (isTable(value) ? undefined : label)));
}

/** @param {Draft} draft @param {number} index @param {() => unknown} choose @param {AtTable} [table] */
export function choiceButton(draft, index, choose, table) {
  const [image, face, order] = [draft.shape.choices?.[index].image, faceOfChoice(draft, index, table), draft.orderOf(index)];
  const [props, numbered] = [{ key: index, "aria-pressed": draft.has(index) }, order > 0 && h("span.order", order)];
  if (face && table?.scope) {
    const style = { "--aspect": face.aspect, "--need": `${face.least + 2}px`, "--broad": Math.max(1, face.aspect).toFixed(3) };
    const reading = face.detailed ? opener(() => face, table.scope) : undefined;
    return button([h("span.fitted", face.tag), numbered], choose, { ...props, ...reading?.props, class: "faced", style, "aria-label": face.label });
  }
  const picture = table && image && h("img.likeness", { src: assetUrl(table.folder, image), alt: "" });
  return button([picture, optionText(draft, index), numbered], choose, { ...props, class: image && "pictured" });
}

/**
 * Buttons for some of a draft's choices. In `columns`, or when they are many and short, they form an even grid.
 * @param {Draft} draft @param {number[]} indexes @param {(index: number) => unknown} choose @param {AtTable} [table]
 */
export function choiceButtons(draft, indexes, choose, table) {
  if (indexes.length === 0) return null;
  const { columns } = controlFor(draft, table);
  const icons = table?.scope ? iconsOf(table.scope.room) : undefined;
  const needs = indexes.map((index) => faceOfChoice(draft, index, table)?.least ?? new Lettering(optionText(draft, index), { icons })[columns ? "word" : "line"] * LABEL_PIXELS);
  const need = needs.reduce((most, each) => Math.max(most, each), 0) + BUTTON_RIM_PIXELS;
  const many = indexes.length > MANY_CHOICES;
  const even = columns ?? (many && need <= SHORT_LABEL_PIXELS && !draft.shape.choices?.some(({ image }) => image));
  const style = { "--columns": columns, "--narrowest": `${Math.ceil(Math.max(need, columns ? 0 : BUTTON_PIXELS))}px` };
  return h("div.choices", { class: even && classes({ even, many, counted: columns }), style }, indexes.map((index) => choiceButton(draft, index, () => choose(index), table)));
}

/** @param {Draft} draft */
const typing = (draft) => ({ value: draft.typed, oninput: (/** @type {any} */ event) => (draft.typed = event.target.value) });

/** @param {Draft} draft @param {NonNullable<Shape["number"]>} range @param {string} label @param {boolean} slider */
function numberControl(draft, range, label, slider) {
  const props = { ...range, "aria-label": label, ...typing(draft) };
  const input = h("input", { type: "number", required: true, ...props });
  if (!slider) return h("div.number", input);
  // The input knows the steps, and adds fractions without an error of rounding.
  const step = (/** @type {number} */ by) => (/** @type {any} */ click) => {
    const element = click.currentTarget.parentElement.querySelector("input");
    element[by > 0 ? "stepUp" : "stepDown"]();
    draft.typed = element.value;
  };
  return h("div.number",
    (range.max - range.min) / range.step <= MAX_SLIDER_STEPS && h("input", { type: "range", ...props }),
    h("div.stepper",
      iconButton("minus", t("Less {label}", { label }), step(-1), { disabled: Number(draft.typed) <= range.min }),
      input,
      iconButton("plus", t("More {label}", { label }), step(1), { disabled: Number(draft.typed) >= range.max })));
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

/** What stands in for a control while the table takes the taps. @param {Draft} draft @param {Offer} [offer] */
const tappedHint = (draft, offer) => offer?.claimedAs && h("p.hint", chosenText(draft) ? h("b", chosenText(draft)) : draft.shape.pick ? t("Tap them on the table") : offer.claimedAs);

/** @typedef {{ label: string, slider: boolean, table?: AtTable, offer?: Offer }} Surroundings */

/** @type {{ [K in Kind]: (draft: Draft, settings: NonNullable<Shape[K]>, around: Surroundings) => Child }} */
const CONTROLS = {
  number: (draft, range, { label, slider }) => numberControl(draft, range, label, slider),
  text: (draft, { max }, { label }) => h("input", { "aria-label": label, maxlength: max, autocomplete: "off", ...typing(draft) }),
  cell: (draft, grid, { label, offer }) => tappedHint(draft, offer) || cellControl(draft, grid, label),
  place: (draft, _, { label, table, offer }) => placeControl(draft, { label, offer, scope: table?.scope, hinted: wording("hint", draft, table) !== undefined }),
  choices: (draft, choices, { table, offer }) =>
    [tappedHint(draft, offer), choiceButtons(draft, offer?.unclaimed ?? [...choices.keys()], (index) => draft.choose(index), table)],
  sketch: ({ sketch }, _, { label }) => sketch && sketchPad(sketch, label),
  one_of: (draft, parts, { label, table }) => [
    tabs(label, parts.map((part) => [part.key, labelOf(part)]), draft.key, (key) => (draft.key = key)),
    control(draft.part(draft.key), label, { table }),
  ],
  fields(draft, parts, { table }) {
    if (table && isBundle(draft.shape)) return bundleControl(draft);
    return h("div.fields", { class: parts.length > 2 && "many" }, parts.map((part) =>
      h("fieldset.field", { key: part.key, "data-key": part.key, class: classes({ wide: !part.number, counts: isBundle(part) }) },
        h("legend.label", labelOf(part), part.pick && h("small", pickHint(part.pick))),
        control(draft.part(part.key), labelOf(part), { table }))));
  },
};

/** @param {Draft} draft @param {string} label @param {{ slider?: boolean, table?: AtTable }} [style] @returns {Child} */
export function control(draft, label, { slider = false, table } = {}) {
  const offer = table?.offers.find((each) => each.draft === draft);
  return draft.kind && CONTROLS[draft.kind](draft, draft.settings, { label, slider, table, offer });
}
