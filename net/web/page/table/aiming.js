// The dock's words and buttons for a thing on the table that waits to be confirmed.
/** @import { Aim, Offer } from "./offer.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { button } from "../ui/parts.js";
import { labelOf } from "./draft.js";

/** @param {Aim} aim @param {Offer} offer */
export function aimHint({ label, final, turn }, { draft }) {
  const verb = draft.parent?.shape.one_of ? `${labelOf(draft.shape)}: ` : "";
  const turning = final ? t("Choose how it lies, and confirm") : t("Choose how it lies, and continue");
  return h("div.hints", { role: "status" }, h("p.hint", h("b", verb, label)), h("p.hint", turn ? turning : final && t("Not yet confirmed")));
}

/** Only what is sent is called confirmed, as a timeout would undo the rest. @param {Aim} aim */
export function aimButtons({ label, final, choose, turn, cancel }) {
  const [text, spoken] = final ? [t("Confirm"), t("Confirm: {label}", { label })] : [t("Continue"), t("Continue: {label}", { label })];
  return [
    cancel && button(t("Cancel"), cancel, { key: "drop aim" }),
    turn && button([icon("turn"), t("Turn")], turn, { key: "turn aim" }),
    button(text, choose, { key: "confirm aim", class: "primary", "aria-label": spoken }),
  ];
}
