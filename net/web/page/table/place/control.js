// The dock's part of a place: Turn, Flip, and a sheet if the table shows none.
/** @import { Draft } from "../draft.js" */
/** @import { Offer } from "../offer.js" */
/** @import { Scope } from "../types.js" */
import { classes, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/language.js";
import { button } from "../../ui/parts.js";
import { drawCells } from "../cells.js";
import { overCells } from "./ghost.js";
import { adjust, Laying, pieceOf } from "./laying.js";

/** @param {Draft} draft @param {{ label: string, offer?: Offer, scope?: Scope | null, hinted: boolean }} around `hinted` says that the layout has its own hint. */
export function placeControl(draft, { label, offer, scope, hinted }) {
  const piece = pieceOf(draft, offer?.question);
  const laying = new Laying([piece]);
  const { fits, place: { width, height, turns, flips }, mayCover } = piece.placing;
  const withPiece = overCells(laying, scope);
  return [
    !offer?.onSheet && drawCells({ label, width, height }, (cell) => withPiece(cell, { says: mayCover(cell) ? t("empty") : t("not free") })),
    h("div.placer", { onkeydown: (/** @type {KeyboardEvent} */ event) => laying.key(event) },
      h("p.hint", { role: "status", class: classes({ misfit: !fits }) }, fits ? !hinted && t("Drag it, or tap a cell") : t("It does not fit here")),
      turns && button([icon("turn"), t("Turn")], () => adjust(piece, (placing) => placing.turn()), { key: "turn", title: `${t("Turn")} (R)`, "aria-keyshortcuts": "R" }),
      flips && button([icon("flip"), t("Flip")], () => adjust(piece, (placing) => placing.flip()), { key: "flip", title: `${t("Flip")} (F)`, "aria-keyshortcuts": "F" })),
  ];
}
