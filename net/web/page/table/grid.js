/** @import { Cell, Data } from "../../sdk/index.js" */
/** @import { Square } from "./cells.js" */
/** @import { Drawn } from "./face/draw.js" */
/** @import { PieceParts } from "./face/stock.js" */
/** @import { Spot } from "./taps.js" */
/** @import { Scope, Widget } from "./types.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { asList, asText, fill, holds, identityOf, isTable, lookUp, same, titleOf } from "./binding.js";
import { drawCells } from "./cells.js";
import { colorFrom, paint } from "./colors.js";
import { iconsOf, splitAtIcons } from "./emblems.js";
import { drawFace, opener } from "./face/draw.js";
import { drawingOf, extentOf, faceNamed, pictureUrl } from "./face/layers.js";
import * as stock from "./face/stock.js";
import { MARK_LETTERS } from "./lettering.js";
import { overGrid } from "./place/ghost.js";
import { FINGER_PIXELS } from "./taps.js";

/** More cells than this are neither readable nor quick to draw. */
export const MAX_CELLS = 10_000;

/** @typedef {PieceParts & { label: string, named?: Drawn }} Look */

/** @param {Data} value @param {Widget} widget @param {Scope} outer @returns {Look | undefined} */
function lookOf(value, { pieces, face }, outer) {
  const piece = pieces?.find((candidate) => same(candidate.value, value));
  if (piece) {
    const [image, stone] = [fill(outer, piece.image), colorFrom(outer, piece.color)];
    const text = image ? "" : (piece.text ?? (stone ? "" : asText(value)));
    return { label: piece.label ?? piece.text ?? stone?.name ?? asText(value), text, image: image && pictureUrl(outer, image), stone: image ? undefined : stone };
  }
  if (!value) return undefined;
  const named = faceNamed(outer, face);
  if (named) {
    const drawing = drawingOf({ shape: "square", ...named }, value, outer);
    return { label: drawing.label, text: "", named: drawFace(drawing) };
  }
  if (!isTable(face)) return { label: titleOf(value), text: titleOf(value) };
  const scope = { ...outer, cell: value };
  const [text, label, image, turn] = [face.text, face.label, face.image, face.turn].map((part) => fill(scope, part));
  const [stone, ground] = [colorFrom(scope, face.stone), colorFrom(scope, face.color)];
  return { label: label || text || titleOf(value), text, image: image && pictureUrl(scope, image), turn: Number(turn) || undefined, stone, ground };
}

/** @param {Data} value @param {Look} look @param {boolean} wordy @param {Scope} scope */
function drawPiece(value, look, wordy, scope) {
  if (!look.named && !look.text && !look.image && !look.stone) return null;
  const thing = identityOf(value);
  const face = look.named ?? drawFace(stock.piece(look, { tile: kindOf(value, look) === "tile", wordy, icons: iconsOf(scope.room) }));
  return h("span.piece", { key: thing, "data-thing": thing }, face.tag);
}

/** A tile fills its cell, and a plain stone has room for a mark. @param {Data} value @param {Look} look */
const kindOf = (value, { named, text, image, turn, stone, ground }) => (named || (image && (turn ?? ground ?? isTable(value))) ? "tile" : stone && !text ? "stone" : "piece");

/** An icon counts as one. @param {string} text @param {Scope} scope */
const lettersIn = (text, scope) => splitAtIcons(text, iconsOf(scope.room)).reduce((count, part, index) => count + (index % 2 ? 1 : [...part].length), 0);

/** A column's name as in a spreadsheet. @param {number} x @returns {string} */
const letters = (x) => (x > 26 ? letters(Math.floor((x - 1) / 26)) : "") + String.fromCharCode(97 + ((x - 1) % 26));

/** @param {Widget} widget @param {number} width @param {number} height */
function namesOf({ names, coordinates }, width, height) {
  if (!names && !coordinates) return undefined;
  return {
    columns: Array.from({ length: width }, (_, index) => String(names ? (names.columns[index] ?? "") : letters(index + 1))),
    rows: Array.from({ length: height }, (_, index) => String(names ? (names.rows[index] ?? "") : height - index)),
  };
}

/** What a cell is known by: its name, or its place. @param {Data} cell */
const keyOf = (cell) => (isTable(cell) ? `${cell.x},${cell.y}` : cell);

/** @param {Data} last @returns {Data[]} */
const movedOver = (last) => (last?.to ? [last.from, last.to] : asList(last)).map(keyOf);

/** For a grid that scrolls. @param {Element} mark */
const bringIntoView = (mark) => mark.scrollIntoView({ block: "nearest", inline: "nearest" });

/** @param {Widget} widget @param {Scope} scope @param {Data[]} rows */
export function gridWidget(widget, scope, rows = asList(lookUp(scope, widget.path))) {
  const height = rows.length;
  const width = rows.reduce((widest, row) => Math.max(widest, asList(row).length), 0);
  if (width === 0 || width * height > MAX_CELLS) return null;
  const flipped = Boolean(widget.flip && holds(scope, widget.flip));
  const names = namesOf(widget, width, height);
  const spotFor = scope.taps.pile(widget, widget.style === "checks" ? t("Choose a square") : t("Choose a place on the board"));
  const last = movedOver(lookUp(scope, widget.last));
  const marks = (widget.marks ?? []).map(({ path, color, label }) =>
    ({ cells: asList(lookUp(scope, path)).map(keyOf), color: colorFrom(scope, color), label: fill(scope, label) }));
  const shown = new Set(scope.passing ? [] : scope.marks?.map(keyOf));
  const isCell = (/** @type {Data} */ key) => /^\d+,\d+$/.test(key) || names?.columns.some((column) => names.rows.some((row) => column + row === key));
  const end = last.findLastIndex(isCell);
  /** @type {Spot | undefined} The piece in hand, which a tap on nothing puts down. */
  let held;
  const looks = rows.map((row) => asList(row).map((value) => lookOf(value, widget, scope)));
  const wordy = looks.some((row) => row.some((look) => look?.text && lettersIn(look.text, scope) > MARK_LETTERS));

  /** @param {Cell} cell @returns {Square} */
  function squareAt(cell) {
    const { x, y } = cell;
    const value = asList(rows[y - 1])[x - 1];
    const name = names && names.columns[x - 1] + names.rows[y - 1];
    const isHere = (/** @type {Data} */ key) => key === `${x},${y}` || (name !== undefined && key === name);
    const look = looks[y - 1][x - 1];
    const piece = look && drawPiece(value, look, wordy, scope);
    const named = look?.named;
    const reading = named?.detailed ? opener(() => named, scope) : undefined;
    const mark = marks.find(({ cells }) => cells.some(isHere));
    const spot = spotFor({ cell, size: { x: width, y: height }, values: name ? [name] : [], what: piece && names ? t("Choose a piece") : undefined });
    const step = last.findLastIndex(isHere);
    if (spot?.chosen && spot.movable) held ??= spot;
    /** @param {PointerEvent & { currentTarget: HTMLElement }} click */
    function onclick(click) {
      const tapped = spot ?? held;
      return tapped ? tapped.tap(click.currentTarget, click.pointerType === "touch" && click.currentTarget.offsetWidth < FINGER_PIXELS) : reading?.open(click);
    }
    return {
      name, says: [look?.label ?? t("empty"), mark?.label].filter(Boolean).join(", "),
      open: Boolean(spot), hinted: spot?.live && spot.listed, chosen: spot?.chosen, last: step < 0 ? undefined : step === end ? "to" : "from",
      props: { ...spot?.props, ...reading?.props, onclick, "data-filled": piece && kindOf(value, look), style: { "--ground": look?.ground?.body } },
      content: [
        mark && h("span.glow", { style: paint(mark.color) }),
        widget.coordinates && x === (flipped ? width : 1) && h("span.rank", { "data-text": names?.rows[y - 1] }),
        widget.coordinates && y === (flipped ? 1 : height) && h("span.file", { "data-text": names?.columns[x - 1] }),
        piece,
        (shown.has(`${x},${y}`) || shown.has(name)) && h("span.marked", { key: "marked", created: bringIntoView }),
        spot?.order ? h("span.order", spot.order) : null,
      ],
    };
  }

  const face = faceNamed(scope, widget.face);
  const aspect = face ? extentOf(face).w / extentOf(face).h : wordy ? stock.WORDY_ASPECT : 1;
  const look = `${widget.style ?? "squares"}${wordy ? " wordy" : ""}`;
  const withPiece = overGrid(spotFor.offers, scope, { x: width, y: height }, flipped);
  const cells = drawCells({ label: fill(scope, widget.label) || t("Board"), width, height, look, flipped, aspect },
    withPiece ? (cell) => withPiece(cell, squareAt(cell)) : squareAt);
  if (!face) return cells;
  const need = looks.flat().reduce((most, each) => Math.max(most, each?.named?.least ?? 0), 0);
  return h("div.board-frame", { class: need > 0 && "lettered", style: { "--need": `${need}px` } }, cells);
}
