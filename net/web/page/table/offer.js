/** @import { Cell, Data, Fork } from "../../sdk/index.js" */
/** @import { Draft, Option } from "./draft.js" */
/** @import { Question } from "./question.js" */
import { fingerprint } from "./binding.js";
import { labelOf } from "./draft.js";

/**
 * One list of choices or of cells, or a part with no value, that taps on the table can answer. Piles, which are
 * widgets as drawn, claim what they show, and the dock has controls for the rest.
 * Each drawing makes its offers anew.
 */
export class Offer {
  /** @type {Aim | null} */
  aim = null;
  /** The hint for what is claimed, such as "Choose a card". */
  claimedAs = "";
  /** Whether a widget shows the piece of a place. */
  onSheet = false;
  /** @type {Map<number, Set<Option>>} By pile. */
  #claims = new Map();
  /** @type {Set<number>} Piles that only happen to show some of the choices. */
  #strangers = new Set();
  /** @type {Map<string, number[]>} Indexes by the fingerprint of a choice or a cell. */
  #indexes = new Map();

  /**
   * @param {Question} question @param {Draft} draft
   * @param {Set<string>} names All that the layout's widgets have in `asks`.
   * @param {{ rank: number, live: boolean }} standing Of two offers, the higher rank takes a tap. One that is not live is of an earlier stage.
   */
  constructor(question, draft, names, { rank, live }) {
    const { shape, lineage } = draft;
    this.question = question;
    this.draft = draft;
    this.shape = shape;
    this.rank = rank;
    this.live = live;
    const keys = [question.name, ...lineage.flatMap((each) => each.shape.key ?? [])];
    const name = keys.map((_, end) => keys.slice(0, end + 1).join(".")).findLast((path) => names.has(path));
    /** What a widget must have in its `asks` to take this. */
    this.name = name ?? question.name;
    /** Whether it takes no value, and the layout names this very part. All of a widget then stands for it. */
    this.whole = !draft.kind && this.name === keys.join(".");
    const part = lineage.findLast(({ parent }) => parent?.parts.size);
    /** What choosing from it means, for a player to tell it from another. */
    this.label = part ? labelOf(part.shape) : question.title;
    /** Whether it is a part that the layout does not tell from the others. */
    this.vague = Boolean(part) && this.name === question.name;

    const prints = shape.cell?.only?.map(({ x, y }) => `${x},${y}`) ??
      shape.choices?.map(({ key, value = key, seat }, index) => (shape.hidden ? `back ${index}` : seat ? `seat ${seat}` : fingerprint(value)));
    prints?.forEach((print, index) => this.#indexes.get(print)?.push(index) ?? this.#indexes.set(print, [index]));
  }

  /** Equal things in a pile stand for different choices. @param {number} pile @param {string} print */
  #find(pile, print) {
    return this.shape.choices && this.#indexes.get(print)?.find((index) => !this.#claims.get(pile)?.has(index));
  }

  /** The option that a thing stands for, if any. @param {number} pile @param {Thing} thing @returns {Option | undefined} */
  optionFor(pile, { values = [], prints = values.map(fingerprint), seat, back, cell, size }) {
    if (this.#strangers.has(pile)) return undefined;
    if (this.whole) return 0;
    const grid = this.shape.cell;
    if (grid) {
      if (!cell || grid.width !== size?.x || grid.height !== size.y) return undefined;
      return grid.only ? grid.only[this.#indexes.get(`${cell.x},${cell.y}`)?.[0] ?? -1] : /** @type {Fork} */ (cell);
    }
    if (seat) return this.#find(pile, `seat ${seat}`);
    if (back !== undefined) return this.#find(pile, `back ${back}`);
    return prints.map((print) => this.#find(pile, print)).find((index) => index !== undefined);
  }

  /** @param {number} pile @param {Option} option @param {string} what */
  claim(pile, option, what) {
    if (!this.#claims.get(pile)?.add(option)) this.#claims.set(pile, new Set([option]));
    this.claimedAs = what;
  }

  /** How many piles show an option. @param {Option} option */
  claimants(option) {
    return [...this.#claims.values()].filter((claimed) => claimed.has(option)).length;
  }

  /** A grid claims all its cells at once. @param {number[]} piles @param {Option} option */
  isClaimedBy(piles, option) {
    return piles.some((pile) => (this.shape.cell ? this.#claims.has(pile) : this.#claims.get(pile)?.has(option)));
  }

  /** The indexes of the choices that no pile shows. */
  get unclaimed() {
    return [...(this.shape.choices?.keys() ?? [])].filter((index) => this.claimants(index) === 0);
  }

  /**
   * Where one pile shows all the choices, they are that pile's: the Silver in the market
   * is not the one in the hand. Says whether that takes a claim away from another.
   */
  shedStrangers() {
    const counts = [...this.#claims].map(([pile, claimed]) => ({ pile, whole: claimed.size === this.shape.choices?.length }));
    if (counts.some(({ whole }) => whole)) this.#strangers = new Set(counts.filter(({ whole }) => !whole).map(({ pile }) => pile));
    return this.#strangers.size > 0;
  }

  forgetClaims() {
    this.#claims.clear();
  }
}

/**
 * A thing on the table that waits to be confirmed.
 * @typedef {object} Aim
 * @property {string} label
 * @property {boolean} final Whether choosing it sends the answer.
 * @property {() => unknown} choose
 * @property {() => unknown} [turn] Goes on to its next way of lying there.
 * @property {() => unknown} [cancel] Missing where there is nothing else to aim at.
 */

/**
 * What a widget shows at one spot.
 * @typedef {object} Thing
 * @property {Data[]} [values] It stands for a choice that equals one of these.
 * @property {string[]} [prints] Their fingerprints, where those are at hand.
 * @property {Data} [caption] What the player knows it as.
 * @property {boolean} [nameless] Whether that is only its id.
 * @property {string} [what] In place of its pile's, such as "Choose a piece".
 * @property {number} [seat]
 * @property {number} [back] The position of a face-down card, from 0.
 * @property {Cell} [cell]
 * @property {Cell} [size] Of the cell's grid.
 */
