/** @import { Cell, Data, Fork, Part, Shape } from "../../sdk/index.js" */
import { humanized } from "../ui/words.js";
import { Placing } from "./place/placing.js";
import { Sketch } from "./sketch/sketch.js";

/** @typedef {number | Fork} Option One thing to choose: the index of a choice, or a cell. */

/** @typedef {Exclude<keyof Shape, "pick" | "hidden" | "staged" | "confirm">} Kind The key that says which shape it is. */

/**
 * @template Settings
 * @typedef {object} Drafting How a draft holds the answer to one kind of shape.
 * @property {(draft: Draft, settings: Settings, preset: Data) => unknown} begin Fills a new draft, from an answer if there is one.
 * @property {(draft: Draft) => boolean} complete Whether its own choices are made. The browser checks what is typed.
 * @property {(draft: Draft, settings: Settings) => Data} value Its answer, without the stages that follow.
 */

/** @type {{ [K in Kind]: Drafting<NonNullable<Shape[K]>> }} */
const KINDS = {
  choices: {
    begin({ picked }, choices, preset) {
      for (const key of [preset].flat()) {
        const index = choices.findIndex((choice, i) => choice.key === key && !picked.includes(i));
        if (index >= 0) picked.push(index);
      }
    },
    complete: ({ picked, shape }) => picked.length >= (shape.pick?.min ?? 1),
    value({ picked, shape }, choices) {
      const keys = picked.map((index) => choices[index].key);
      return shape.pick ? keys : keys[0];
    },
  },
  number: {
    begin: (draft, { min }, preset) => (draft.typed = String(preset ?? min)),
    complete: () => true,
    value: ({ typed }) => Number(typed),
  },
  text: {
    begin: (draft, _, preset) => (draft.typed = preset ?? ""),
    complete: () => true,
    value: ({ typed }) => typed,
  },
  cell: {
    begin: (draft, _, preset) => (draft.cell = preset ?? null),
    complete: ({ cell }) => cell !== null,
    value: ({ cell }) => cell,
  },
  place: {
    begin(draft, place, preset) {
      const others = draft.parent?.shape.fields ? [...draft.parent.parts.values()].flatMap(({ placing }) => placing ?? []) : [];
      draft.placing = new Placing(place, preset, others);
    },
    complete: ({ placing }) => Boolean(placing?.fits),
    value: ({ placing }) => placing?.value,
  },
  sketch: {
    begin: (draft, limits, preset) => (draft.sketch = new Sketch(limits, preset)),
    complete: () => true,
    value: ({ sketch }) => sketch?.value,
  },
  fields: {
    begin: (draft, parts, preset) => addParts(draft, parts, (key) => preset?.[key]),
    complete: () => true,
    value: ({ parts }) => Object.fromEntries([...parts].map(([key, part]) => [key, part.value])),
  },
  one_of: {
    begin(draft, parts, preset) {
      addParts(draft, parts, (key) => (preset?.key === key ? preset.value : undefined));
      draft.key = preset?.key ?? (parts.find(takesValue) ?? parts[0])?.key;
    },
    complete: () => true,
    value: (draft) => ({ key: draft.key, value: draft.part(draft.key).value }),
  },
};

/** @param {Draft} draft @param {Part[]} parts @param {(key: string) => Data} presetOf */
function addParts(draft, parts, presetOf) {
  for (const part of parts) draft.parts.set(part.key, new Draft(part, presetOf(part.key) ?? part.default, draft));
}

/** @param {Shape} shape */
const kindOf = (shape) => /** @type {Kind[]} */ (Object.keys(KINDS)).find((kind) => shape[kind]);

/** @param {Shape} shape */
export const takesValue = (shape) => kindOf(shape) !== undefined;

/** @param {{ key?: string, label?: string }} part */
export const labelOf = (part) => part.label ?? humanized(part.key ?? "");

/** An answer in the making: a tree with a draft for each part, and for each stage that has been reached. */
export class Draft {
  /** @type {number[]} Indexes of choices, in the order picked. */
  picked = [];
  /** What is in the input of a number or a text. */
  typed = "";
  /** @type {Cell | null} */
  cell = null;
  /** @type {Placing | null} */
  placing = null;
  /** @type {Sketch | null} */
  sketch = null;
  /** @type {Map<string, Draft>} Those of fields or a one_of, by key. */
  parts = new Map();
  /** The open part of a one_of. */
  key = "";
  /** @type {Draft | null} The stage that the choice has led to. */
  next = null;
  /** @type {Map<Option, string>} What the table calls the options that it shows. */
  captions = new Map();

  /**
   * @param {Shape & Partial<Part> & { prompt?: string }} shape
   * @param {Data} [given] An answer to begin from. @param {Draft | null} [parent]
   */
  constructor(shape, given, parent = null) {
    this.shape = shape;
    this.parent = parent;
    /** Undefined if the shape takes no value. */
    this.kind = kindOf(shape);
    if (this.kind) KINDS[this.kind].begin(this, this.settings, shape.staged ? undefined : given);
  }

  /** What the shape has under its kind, such as a number's range. @returns {Data} */
  get settings() {
    return this.kind && this.shape[this.kind];
  }

  /** @param {string} key */
  part(key) {
    return /** @type {Draft} */ (this.parts.get(key));
  }

  /** From the whole answer down to this. @returns {Draft[]} */
  get lineage() {
    return [...(this.parent?.lineage ?? []), this];
  }

  /** This, and all below it that the answer is made of. @returns {Draft[]} */
  get taken() {
    const below = this.shape.one_of ? [this.part(this.key)] : this.next ? [this.next] : [...this.parts.values()];
    return [this, ...below.flatMap((draft) => draft.taken)];
  }

  /** The choices, cells and pieces of this stage, in all its parts. @returns {Draft[]} */
  get leaves() {
    return this.shape.choices || this.shape.cell || this.placing ? [this] : [...this.parts.values()].flatMap((part) => part.leaves);
  }

  /** The parts of this stage that take no value, such as "draw". @returns {Draft[]} */
  get bareParts() {
    return this.shape.one_of ? [...this.parts.values()].filter(({ kind }) => !kind) : [];
  }

  /** Whether one tap gives all that this stage needs. */
  get single() {
    return Boolean(this.shape.choices ?? this.shape.cell) && !this.shape.pick && !this.lineage.some(({ shape }) => shape.fields);
  }

  /** @param {Option} option */
  has(option) {
    return typeof option === "number" ? this.picked.includes(option) : this.cell?.x === option.x && this.cell.y === option.y;
  }

  /** @param {Option} option */
  stageAfter(option) {
    return (typeof option === "number" ? this.shape.choices?.[option] : option)?.next;
  }

  /** Makes the answer go through this, in each one_of above it. */
  raise() {
    const { parent, shape: { key = "" } } = this;
    if (parent?.shape.one_of && parent.key !== key) {
      parent.part(parent.key).clear();
      parent.key = key;
    }
    parent?.raise();
  }

  /** Chooses an option, unpicks it, or moves a piece there. @param {Option} option */
  choose(option) {
    const { pick } = this.shape;
    const stage = this.stageAfter(option);
    this.raise();
    this.next = stage ? new Draft(stage, /** @type {Partial<Part>} */ (stage).default, this) : null;
    if (typeof option !== "number" && this.placing) this.placing.moveTo(option);
    else if (typeof option !== "number") this.cell = { x: option.x, y: option.y };
    else if (pick && this.has(option)) this.picked = this.picked.filter((other) => other !== option);
    else if (!pick || pick.max === 1) this.picked = [option];
    else if (this.picked.length < pick.max) this.picked.push(option);
  }

  /** Forgets what was chosen, but not what was typed. */
  clear() {
    [this.picked, this.cell, this.next] = [[], null, null];
    for (const part of this.parts.values()) part.clear();
  }

  /** The place of a pick from 1, or 0 where there is no order to show. @param {Option} option */
  orderOf(option) {
    return (this.shape.pick?.max ?? 1) > 1 ? this.picked.indexOf(Number(option)) + 1 : 0;
  }

  /** Whether every choice that is needed has been made. @returns {boolean} */
  get complete() {
    return this.taken.every((draft) => !draft.kind || KINDS[draft.kind].complete(draft));
  }

  /** The answer as it is sent. @returns {Data} */
  get value() {
    const { next, shape } = this;
    if (!shape.staged) return this.#ownValue;
    return [this.#ownValue, ...(!next ? [] : next.shape.staged ? next.value : [next.value])];
  }

  /** @returns {Data} */
  get #ownValue() {
    return this.kind && KINDS[this.kind].value(this, this.settings);
  }
}
