/** @import { Cell, Data, Part, Shape } from "../../sdk/index.js" */
import { humanized } from "../ui/words.js";

/** @param {Shape} shape */
export const takesValue = (shape) => Boolean(shape.choices ?? shape.number ?? shape.text ?? shape.cell ?? shape.fields ?? shape.one_of);

/** @param {Part} part */
export const labelOf = (part) => part.label ?? humanized(part.key);

/** An answer in the making. */
export class Draft {
  /** @type {number[]} Indexes of choices, in the order picked. */
  picked = [];
  /** What is in the input of a number or a text. */
  typed = "";
  /** @type {Cell | null} */
  cell = null;
  /** The open part of a one_of. */
  key = "";

  /** @param {Shape} shape @param {Data} [preset] An answer to begin from. */
  constructor(shape, preset) {
    this.shape = shape;
    /** @type {Map<string, Draft>} */
    this.parts = new Map((shape.fields ?? shape.one_of ?? []).map((part) => {
      const given = shape.fields ? preset?.[part.key] : preset?.key === part.key ? preset.value : undefined;
      return [part.key, new Draft(part, given ?? part.default)];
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

  /** @param {number} index */
  toggle(index) {
    const { pick } = this.shape;
    if (pick && this.picked.includes(index)) this.picked = this.picked.filter((other) => other !== index);
    else if (!pick || pick.max === 1) this.picked = [index];
    else if (this.picked.length < pick.max) this.picked.push(index);
  }

  /** Whether every choice that is needed has been made. The browser checks what is typed. @returns {boolean} */
  get complete() {
    const { choices, pick, cell, fields, one_of } = this.shape;
    if (choices) return this.picked.length >= (pick?.min ?? 1);
    if (cell) return this.cell !== null;
    if (fields) return [...this.parts.values()].every((part) => part.complete);
    return one_of ? this.part(this.key).complete : true;
  }

  /** The answer as it is sent. @returns {Data} */
  get value() {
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
