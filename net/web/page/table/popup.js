// Small menus that open on the table, beside what was tapped.
/** @import { Child } from "../ui/dom.js" */
/** @import { AtTable } from "./controls.js" */
/** @import { Meaning } from "./taps.js" */
/** @import { Scope } from "./types.js" */
import { h, hasTag } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button, takeFocus } from "../ui/parts.js";
import { choiceButton, optionText } from "./controls.js";
import { Taps } from "./taps.js";

const GAP_PIXELS = 6;
const MAX_PICTURES = 8;
// No widget has this number.
const POPUP_PILE = -1;

/** Below the anchor, or else above it, and always within the stage. @param {HTMLElement} menu @param {Element} anchor */
function place(menu, anchor) {
  if (!menu.offsetParent) return;
  const [stage, at] = [menu.offsetParent.getBoundingClientRect(), anchor.getBoundingClientRect()];
  const within = (/** @type {number} */ wanted, /** @type {number} */ most) => `${Math.max(GAP_PIXELS, Math.min(wanted, most - GAP_PIXELS))}px`;
  const below = at.top + at.height / 2 < (Math.max(stage.top, 0) + Math.min(stage.bottom, innerHeight)) / 2;
  menu.style.left = within(at.left + (at.width - menu.offsetWidth) / 2 - stage.left, stage.width - menu.offsetWidth);
  menu.style.top = within((below ? at.bottom + GAP_PIXELS : at.top - GAP_PIXELS - menu.offsetHeight) - stage.top, stage.height - menu.offsetHeight);
}

/** @param {HTMLElement} menu @param {Element} anchor */
function open(menu, anchor) {
  place(menu, anchor);
  new ResizeObserver(() => place(menu, anchor)).observe(/** @type {Element} */ (menu.parentElement));
  takeFocus(/** @type {HTMLElement} */ (menu.querySelector("button")));
}

/** @param {string} label @param {Element} anchor @param {() => unknown} dismiss @param {Child} items */
function popup(label, anchor, dismiss, items) {
  // The keyboard goes on from where it was.
  const onclick = () => takeFocus(/** @type {HTMLElement} */ (anchor));
  return h("div.popup-ground", { key: label, onclick: (/** @type {Event} */ click) => click.target === click.currentTarget && dismiss() },
    h("div.popup", { class: !hasTag(items, "likeness") && "listed", role: "group", "aria-label": label, onclick, created: (/** @type {HTMLElement} */ menu) => open(menu, anchor) }, items));
}

/** Asks which of some things a tap meant. @param {{ meanings: Meaning[], anchor: Element }} tap @param {() => void} close */
export function whichMenu({ meanings, anchor }, close) {
  return popup(t("What do you mean?"), anchor, close, meanings.map(({ offer: { label, question, draft }, option }) =>
    button(typeof option === "number" && draft.kind ? `${label}: ${optionText(draft, option)}` : label, () => {
      close();
      return question.choose(draft, option, { anchor });
    })));
}

/** A stage of a few pictures, such as a promotion, opens where the last was tapped. @param {AtTable} table */
export function pictureMenu(table) {
  const offer = table.offers.find(({ question, draft, shape: { choices = [] }, claimedAs }) =>
    question.anchor?.isConnected && !question.confirming && draft === question.stage && draft.parent && draft.single && !claimedAs &&
    choices.length <= MAX_PICTURES && choices.some(({ image }) => image));
  if (!offer) return null;
  const { question, draft, unclaimed } = offer;
  const anchor = /** @type {Element} */ (question.anchor);
  for (const index of unclaimed) offer.claim(POPUP_PILE, index, t("Choose one"));
  return popup(question.prompt, anchor, () => question.back(),
    unclaimed.map((index) => choiceButton(draft, index, () => question.choose(draft, index, { anchor }), table)));
}

/** A card that is large enough to read, or what was folded away. @param {Child} content @param {() => unknown} close */
export function reader(content, close) {
  const onclick = (/** @type {Event} */ click) => (click.stopPropagation(), close());
  return h("div.popup-ground.reading", { key: "reader", role: "dialog", "aria-label": t("A closer look"), onclick }, content, button(t("Close"), onclick, { class: "small", created: takeFocus }));
}

/**
 * For `scope.read`: widgets that answer nothing, in a box. A card among them opens over it.
 * @param {(scope: Scope) => Child} draw @returns {(scope: Scope) => Child}
 */
export function browsing(draw) {
  /** @type {((scope: Scope) => Child) | null} */
  let opened = null;
  return (outer) => {
    /** @type {Scope} */
    const scope = { ...outer, passing: true, unfolded: true, taps: new Taps(), read: (inner) => (opened = inner) };
    return [h("div.box", draw(scope)), opened && reader(opened(scope), () => (opened = null))];
  };
}
