/** @import { Data } from "../../sdk/index.js" */
/** @import { Scope, Widget } from "./types.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { forReaders } from "../ui/parts.js";
import { asList, asText, fill, fingerprint, isTable, lookUp } from "./binding.js";
import { colorFrom, colorOf, paint } from "./colors.js";
import { lettering } from "./lettering.js";

const MAX_DICE = 60;
/** For each face, the places of its pips among nine. @type {Record<string, number[] | undefined>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** @param {Widget} widget @param {Scope} scope */
export function diceWidget(widget, scope) {
  const dice = asList(lookUp(scope, widget.path)).slice(0, MAX_DICE);
  if (dice.length === 0) return null;
  const spotFor = scope.taps.pile({ asks: widget.asks ?? [] }, t("Choose a die"));
  const roll = asText(lookUp(scope, widget.roll));

  /** @param {Data} die @param {number} index */
  function drawDie(die, index) {
    const { value, color, held } = isTable(die) ? die : /** @type {Data} */ ({ value: die });
    const text = asText(value);
    const pips = typeof value === "number" && (widget.sides ?? 6) <= 6 ? PIPS[value] : undefined;
    const label = held ? t("Die: {text}, held", { text }) : t("Die: {text}", { text });
    const style = { ...paint(color === undefined ? colorFrom(scope, widget.color) : colorOf(scope, color)), ...lettering(text), "--order": index };
    // A new key makes a new element, which tumbles in.
    return h("li.die", { key: index, "data-held": Boolean(held), style },
      h("span.pips", { key: `${roll} ${fingerprint(value ?? "")}`, "aria-hidden": true },
        pips?.map((place) => h("i", { style: { "grid-area": `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}` } })) ?? h("b", text)),
      spotFor({ values: [die] })?.target(label) ?? forReaders(label));
  }

  return h("ul.dice", { class: widget.size, "aria-label": fill(scope, widget.label) || t("Dice") }, dice.map(drawDie));
}
