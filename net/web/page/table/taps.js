// What a tap on the table means. Widgets say what they show, and know nothing of asks.
/** @import { Child, Props } from "../ui/dom.js" */
/** @import { Draft, Option } from "./draft.js" */
/** @import { Aim, Offer, Thing } from "./offer.js" */
/** @import { Widget } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { fingerprint } from "./binding.js";

// Below this size a finger often lands on the wrong thing.
export const FINGER_PIXELS = 32;

/** @typedef {{ offer: Offer, option: Option }} Meaning */
/** @typedef {(meanings: Meaning[], anchor: Element) => void} AskWhich */

/** @param {Meaning} meaning */
const isChosen = ({ offer, option }) => offer.draft.has(option);

/** A thing on the table that a tap would choose. */
export class Spot {
  #meanings;
  #askWhich;

  /** @param {Meaning[]} meanings @param {AskWhich} askWhich */
  constructor(meanings, askWhich) {
    const rank = Math.max(...meanings.map(({ offer }) => offer.rank));
    this.#meanings = meanings.filter(({ offer }) => offer.rank === rank);
    this.#askWhich = askWhich;
    const [{ offer, option }] = this.#meanings;
    const picked = meanings.find(isChosen);
    this.chosen = Boolean(picked);
    this.order = picked?.offer.draft.orderOf(picked.option) ?? 0;
    /** Whether it is one of several that may be picked. */
    this.several = (offer.shape.pick?.max ?? 1) > 1;
    /** Whether it is among what the player is now asked for, and not of an earlier stage. */
    this.live = offer.live;
    this.rank = rank;
    /** Whether a tap on it sends the answer. */
    this.final = offer.whole || (offer.live && offer.draft.single && !offer.draft.stageAfter(option));
    /** The label of the part that it stands for with all of its widget. */
    this.part = offer.whole ? offer.label : undefined;
    /** Whether it stands out from others that cannot be chosen. */
    this.listed = !offer.shape.cell || Boolean(offer.shape.cell.only);
    /** Whether it is where something that was chosen before would go. */
    this.aimed = offer.live && offer.draft.lineage.some(({ next }) => next);
    this.movable = this.#meanings.length === 1 && !this.aimed && Boolean(offer.draft.stageAfter(option));
  }

  /** @param {Element} anchor @param {boolean} [unsure] Whether the finger may have meant something else. */
  tap(anchor, unsure = false) {
    const [{ offer, option }, another] = this.#meanings;
    if (!this.live && (this.chosen || another || !offer.draft.stageAfter(option))) return offer.question.backTo(offer.draft);
    if (another || (offer.vague && offer.draft.single && offer.claimants(option) > 1)) return this.#askWhich(this.#meanings, anchor);
    return offer.question.choose(offer.draft, option, { anchor, unsure });
  }

  /** Says that it has been tapped but not yet chosen, which the dock shows. @param {Omit<Aim, "final">} aim */
  aim(aim) {
    this.#meanings[0].offer.aim = { ...aim, final: this.final };
  }

  /** What makes an element this spot. drag.js calls `ongrab` and `onland`. @returns {Props} */
  get props() {
    return {
      "data-spot": this.live ? (this.aimed ? "aimed" : "open") : "quiet", "data-movable": this.movable,
      ongrab: (/** @type {Element} */ element) => this.chosen || this.tap(element),
      onland: (/** @type {Element} */ element) => this.tap(element),
    };
  }

  /** A button that covers a card or a seat. @param {string} thing What it is called. @returns {Child} */
  target(thing) {
    const label = this.part ?? thing;
    const onclick = (/** @type {any} */ click) => this.tap(click.currentTarget);
    return h("button.target", { type: "button", "aria-label": this.chosen && this.order ? `${label}, ${this.order}` : label, "aria-pressed": this.chosen, onclick, ...this.props },
      this.chosen && h("span.order", this.order || icon("check")));
  }
}

/** The offers of one drawing. */
export class Taps {
  /** How many things have been drawn so far that can be chosen now. */
  liveSpots = 0;
  /** @type {string[]} The names of the asks whose answers the dock shows. */
  sent = [];
  /** @type {Map<string, string>} What the table calls the things that those may hold, by fingerprint. It is "" for one with only an id. */
  captions = new Map();
  #piles = 0;
  /** @type {number[]} Piles whose choices those that are being drawn leave to them. */
  #favoured = [];
  #askWhich;

  /** @param {Offer[]} [offers] @param {AskWhich} [askWhich] @param {string[]} [asked] The names of the open asks. */
  constructor(offers = [], askWhich = () => {}, asked = []) {
    this.asked = asked;
    this.offers = offers;
    this.#askWhich = askWhich;
  }

  /** The parts that the player is now asked for. */
  get choosing() {
    return this.offers.filter(({ live }) => live).map(({ draft }) => draft);
  }

  /** Whether an ask, an action or a stage has opened. @param {Draft[]} earlier What `choosing` was. */
  isNewSince(earlier) {
    return this.choosing.some((draft) => !earlier.includes(draft));
  }

  /**
   * Begins a widget, and returns what finds the spot for each thing in it.
   * @param {Pick<Widget, "asks">} widget Without `asks`, it takes any. @param {string} what A hint, such as "Choose a card".
   * @param {{ whole?: boolean }} [may] Whether all its things may stand for a part with no value, while they have no choices to stand for.
   * @returns {((thing: Thing) => Spot | null) & { offers: Offer[], naming: boolean }} While it is `naming`, it wants each thing even with no offers.
   */
  pile({ asks }, what, { whole = false } = {}) {
    const pile = this.#piles++;
    const named = this.offers.filter(({ name }) => asks?.includes(name) ?? true);
    const takesWhole = whole && asks && !named.some(({ live, draft }) => live && draft.kind);
    const offers = named.filter((offer) => offer.draft.kind || (takesWhole && offer.whole));
    const naming = this.sent.some((name) => asks?.some((each) => each.split(".")[0] === name) ?? true);
    return Object.assign((/** @type {Thing} */ thing) => {
      if (naming) this.#noteCaption(thing);
      const meanings = offers.flatMap((offer) => {
        const option = offer.optionFor(pile, thing);
        if (option === undefined || offer.isClaimedBy(this.#favoured, option)) return [];
        offer.claim(pile, option, (!offer.draft.parent?.next && thing.what) || what);
        if (thing.caption !== undefined) offer.draft.captions.set(option, String(thing.caption));
        return { offer, option };
      });
      if (meanings.some(({ offer }) => offer.live)) this.liveSpots++;
      return meanings.length > 0 ? new Spot(meanings, this.#askWhich) : null;
    }, { offers, naming });
  }

  /** @param {Thing} thing */
  #noteCaption({ caption, nameless, values = [], prints = values.map(fingerprint) }) {
    if (caption !== undefined) for (const print of prints) this.captions.set(print, nameless ? "" : String(caption));
  }

  /** Draws some things and then others, which take only the choices that the first have left. @template T @param {() => T[]} first @param {() => T[]} others */
  favour(first, others) {
    const [from, outer] = [this.#piles, this.#favoured];
    const drawn = first();
    this.#favoured = [...outer, ...Array.from({ length: this.#piles - from }, (_, n) => from + n)];
    drawn.push(...others());
    this.#favoured = outer;
    return drawn;
  }

  /** Draws the table, and once more if the first time shows that a pile claimed too much. @template T @param {() => T} draw */
  settle(draw) {
    const drawn = draw();
    if (this.offers.filter((offer) => offer.shedStrangers()).length === 0) return drawn;
    this.#piles = 0;
    for (const offer of this.offers) offer.forgetClaims();
    return draw();
  }
}
