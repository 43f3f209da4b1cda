/** @import { Cell, Data, Shape } from "../../sdk/index.js" */
/** @import { Piece, Scope, Widget } from "./types.js" */
import { h } from "../ui/dom.js";
import { assetUrl } from "../ui/parts.js";
import { asList, asText, fill, lookUp, same } from "./binding.js";

/** More cells than this are neither readable nor quick to draw. */
export const MAX_CELLS = 10_000;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Board
 * @property {string} label
 * @property {number} width
 * @property {number} height
 * @property {string} [style]
 * @property {(cell: Cell) => Piece | undefined} [pieceAt]
 * @property {Cell} [last]
 * @property {Cell | null} [chosen]
 * @property {Shape["cell"]} [open] The cells that may be chosen now.
 * @property {(cell: Cell, click: PointerEvent) => unknown} [choose]
 */

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const move = ARROWS[event.key];
  if (!move) return;
  event.preventDefault();
  const from = /** @type {HTMLElement} */ (event.target).dataset;
  const selector = `[data-x="${Number(from.x) + move[0]}"][data-y="${Number(from.y) + move[1]}"]`;
  /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.currentTarget).querySelector(selector))?.focus();
}

/** @param {Piece} piece */
function drawPiece({ value, color, text, image }) {
  if (image) return h("img.piece", { key: image, src: image, alt: "" });
  const words = text ?? (color ? "" : asText(value));
  return h("span.piece", { key: asText(value), class: color && "stone", "data-color": color, style: { "--letters": [...words].length } }, words);
}

/** One tab stop, with arrow keys inside. @param {Board} board */
export function drawBoard({ label, width, height, style = "squares", pieceAt, last, chosen, open, choose }) {
  const only = open?.only && new Set(open.only.map(({ x, y }) => `${x},${y}`));
  const onBoard = (/** @type {Cell | null} */ cell) => cell && cell.x >= 1 && cell.x <= width && cell.y >= 1 && cell.y <= height;
  const stop = [chosen ?? null, last ?? null, open?.only?.[0] ?? null].find(onBoard) ?? { x: Math.ceil(width / 2), y: Math.ceil(height / 2) };

  /** @param {Cell} cell */
  function drawCell(cell) {
    const { x, y } = cell;
    const piece = pieceAt?.(cell);
    const isHere = (/** @type {Cell | null | undefined} */ other) => other?.x === x && other.y === y;
    const legal = Boolean(open) && (!only || only.has(`${x},${y}`));
    const content = piece ? (piece.label ?? piece.text ?? piece.color ?? asText(piece.value)) : "empty";
    return h("button.cell", {
      type: "button", role: "gridcell", tabindex: isHere(stop) ? 0 : -1, "data-x": x, "data-y": y,
      "aria-label": `Column ${x}, row ${y}: ${content}${isHere(last) ? ", last move" : ""}`,
      "aria-disabled": !legal, "aria-selected": isHere(chosen), "data-last": isHere(last), "data-hint": legal && Boolean(only),
      onclick: legal ? (/** @type {PointerEvent} */ click) => choose?.(cell, click) : null,
    }, piece && drawPiece(piece));
  }

  return h("div.board", { role: "grid", "aria-label": label, class: style, style: { "--columns": width, "--rows": height }, onkeydown: moveFocus },
    Array.from({ length: height }, (_, row) =>
      h("div.board-row", { role: "row" }, Array.from({ length: width }, (_, column) => drawCell({ x: column + 1, y: row + 1 })))));
}

/** @param {Widget} widget @param {Scope} scope @param {Data[]} rows */
export function gridWidget(widget, scope, rows = asList(lookUp(scope, widget.path))) {
  const height = rows.length;
  const width = rows.reduce((widest, row) => Math.max(widest, asList(row).length), 0);
  if (width === 0 || width * height > MAX_CELLS) return null;
  const offer = scope.offers.find(({ name, shape }) =>
    shape.cell?.width === width && shape.cell?.height === height && (widget.asks?.includes(name) ?? true));
  if (offer) offer.claimedAs = "a place on the board";

  /** @param {Cell} cell @returns {Piece | undefined} */
  function pieceAt({ x, y }) {
    const value = asList(rows[y - 1])[x - 1];
    const piece = widget.pieces?.find((candidate) => same(candidate.value, value));
    if (!piece) return value ? { value } : undefined;
    const image = fill(scope, piece.image);
    return { ...piece, image: image && assetUrl(scope.room.folder ?? scope.room.game, image) };
  }

  return drawBoard({
    label: fill(scope, widget.label) || "Board", width, height, style: widget.style, pieceAt, last: lookUp(scope, widget.last),
    chosen: offer?.draft.cell, open: offer?.shape.cell, choose: (cell, click) => offer?.chooseCell(cell, click),
  });
}
