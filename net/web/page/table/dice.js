/** @import { Data } from "../../sdk/index.js" */
/** @import { Scope, Widget } from "./types.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { forReaders } from "../ui/parts.js";
import { asList, asText, captionOf, fill, fingerprint, isTable, lookUp } from "./binding.js";
import { colorFrom, colorOf } from "./colors.js";
import { iconsOf } from "./emblems.js";
import { drawFace, opener } from "./face/draw.js";
import { drawingOf, faceNamed } from "./face/layers.js";
import * as stock from "./face/stock.js";

const MAX_DICE = 60;

/** @param {Data} die @param {Widget} widget @param {Scope} scope */
function faceOf(die, widget, scope) {
  const { value, color: own } = isTable(die) ? die : /** @type {Data} */ ({ value: die });
  const color = own === undefined ? colorFrom(scope, widget.color) : colorOf(scope, own);
  const named = faceNamed(scope, widget.face);
  if (!named) return drawFace(stock.die(asText(value), { pips: typeof value === "number" && (widget.sides ?? 6) <= 6, color, icons: iconsOf(scope.room) }));
  const drawing = drawingOf(named, die, scope, asText(value));
  return drawFace({ ...drawing, color: drawing.color ?? color });
}

/** @param {Widget} widget @param {Scope} scope */
export function diceWidget(widget, scope) {
  const dice = asList(lookUp(scope, widget.path)).slice(0, MAX_DICE);
  if (dice.length === 0) return null;
  const spotFor = scope.taps.pile({ asks: widget.asks ?? [] }, t("Choose a die"), { whole: true });
  const roll = asText(lookUp(scope, widget.roll));
  const faces = dice.map((die) => faceOf(die, widget, scope));

  /** @param {Data} die @param {number} index */
  function drawDie(die, index) {
    const [face, held] = [faces[index], Boolean(die?.held)];
    const label = held ? t("Die: {text}, held", { text: face.label }) : t("Die: {text}", { text: face.label });
    const reading = face.detailed ? opener(() => face, scope) : undefined;
    // A new key makes a new element, which tumbles in.
    return h("li.die", { key: index, "data-held": held, style: { "--order": index, "aspect-ratio": face.aspect, "border-radius": face.radius }, ...reading?.props },
      h("span.pips", { key: `${roll} ${fingerprint((isTable(die) ? die.value : die) ?? "")}` }, face.tag),
      spotFor({ values: [die], caption: captionOf(die, face) })?.target(label) ?? (reading ? h("button.peek", { type: "button", "aria-label": label, onclick: reading.open }) : forReaders(label)));
  }

  const style = { "--need": `${Math.max(...faces.map(({ least }) => least))}px` };
  return h("ul.dice", { class: widget.size, style, "aria-label": fill(scope, widget.label) || t("Dice") }, dice.map(drawDie));
}
