/** @import { Cell, Data, Fork, Part, Shape } from "../../sdk/index.js" */
import { humanized } from "../ui/words.js";

/** @typedef {number | Fork} Option One thing to choose: the index of a choice, or a cell. */

/** @param {Shape} shape */
export const takesValue = (shape) => Boolean(shape.choices ?? shape.number ?? shape.text ?? shape.cell ?? shape.fields ?? shape.one_of);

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
    const preset = shape.staged ? undefined : given;
    this.shape = shape;
    this.parent = parent;
    /** @type {Map<string, Draft>} */
    this.parts = new Map((shape.fields ?? shape.one_of ?? []).map((part) => {
      const own = shape.fields ? preset?.[part.key] : preset?.key === part.key ? preset.value : undefined;
      return [part.key, new Draft(part, own ?? part.default, this)];
    }));
    if (shape.choices) {
      for (const key of [preset].flat()) {
        const index = shape.choices.findIndex((choice, i) => choice.key === key && !this.picked.includes(i));
        if (index >= 0) this.picked.push(index);
      }
    }
    if (shape.number) this.typed = String(preset ?? shape.number.min);
    if (shape.text) this.typed = preset ?? "";
    if (shape.cell) this.cell = preset ?? null;
    if (shape.one_of) this.key = preset?.key ?? (shape.one_of.find(takesValue) ?? shape.one_of[0])?.key;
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

  /** The choices and cells of this stage, in all its parts. @returns {Draft[]} */
  get leaves() {
    return this.shape.choices || this.shape.cell ? [this] : [...this.parts.values()].flatMap((part) => part.leaves);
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

  /** Chooses an option, or unpicks it. @param {Option} option */
  choose(option) {
    const { pick } = this.shape;
    const stage = this.stageAfter(option);
    this.raise();
    this.next = stage ? new Draft(stage, /** @type {Partial<Part>} */ (stage).default, this) : null;
    if (typeof option !== "number") this.cell = { x: option.x, y: option.y };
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

  /** Whether every choice that is needed has been made. The browser checks what is typed. @returns {boolean} */
  get complete() {
    return this.taken.every(({ shape, picked, cell }) => (shape.choices ? picked.length >= (shape.pick?.min ?? 1) : !shape.cell || cell !== null));
  }

  /** The answer as it is sent. @returns {Data} */
  get value() {
    const { next, shape } = this;
    if (!shape.staged) return this.#ownValue;
    return [this.#ownValue, ...(!next ? [] : next.shape.staged ? next.value : [next.value])];
  }

  /** @returns {Data} */
  get #ownValue() {
    const { choices, pick, number, text, cell, fields, one_of } = this.shape;
    if (choices) {
      const keys = this.picked.map((index) => choices[index].key);
      return pick ? keys : keys[0];
    }
    if (number) return Number(this.typed);
    if (text) return this.typed;
    if (cell) return this.cell;
    if (fields) return Object.fromEntries([...this.parts].map(([key, part]) => [key, part.value]));
    return one_of && { key: this.key, value: this.part(this.key).value };
  }
}
