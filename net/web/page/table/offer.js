/** @import { Cell, Choice, Data } from "../../sdk/index.js" */
/** @import { Draft } from "./draft.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { same } from "./binding.js";

// Below this size a finger often lands on the wrong cell.
const FINGER_PIXELS = 32;

/**
 * What a click can answer of an ask. Widgets claim what they draw, and the dock
 * has controls for the rest. Each drawing makes its offers anew.
 */
export class Offer {
  /** @type {Set<number>} */
  claimed = new Set();
  /** What the claimed things are, such as "a card". */
  claimedAs = "";

  /** @param {string} name Of the ask. @param {Draft} whole @param {(value: Data) => Promise<unknown>} send */
  constructor(name, whole, send) {
    this.name = name;
    /** The whole, or its open part if it is a one_of. */
    this.draft = whole.parts.get(whole.key) ?? whole;
    this.shape = this.draft.shape;
    this.submit = () => send(whole.value);
  }

  /**
   * Claims the first choice that fits, and returns its index or -1.
   * @param {string} what @param {(choice: Choice, index: number) => boolean} fits
   */
  claim(what, fits) {
    const index = this.shape.choices?.findIndex(fits) ?? -1;
    if (index >= 0) {
      this.claimed.add(index);
      this.claimedAs = what;
    }
    return index;
  }

  /** @param {number} index */
  choose(index) {
    this.draft.toggle(index);
    return this.shape.pick ? undefined : this.submit();
  }

  /** @param {Cell} cell @param {PointerEvent} click */
  chooseCell(cell, click) {
    const unsure = click.pointerType === "touch" && /** @type {HTMLElement} */ (click.currentTarget).offsetWidth < FINGER_PIXELS;
    const again = same(this.draft.cell, cell);
    this.draft.cell = cell;
    if (unsure && !again) return undefined;
    return this.submit().finally(() => (this.draft.cell = null));
  }

  /** A button that covers the card or seat that stands for a choice. @param {number} index @param {string} label */
  target(index, label) {
    const picked = this.shape.pick && this.draft.picked.includes(index);
    return h("button.target", { type: "button", "aria-label": label, "aria-pressed": picked, onclick: () => this.choose(index) },
      picked && icon("check"));
  }
}
