// The drawing of a grid, for the widget and for the control that picks a cell.
/** @import { Cell } from "../../sdk/index.js" */
/** @import { Child, Props } from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";

/** @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Square
 * @property {string} says What is on it, for screen readers.
 * @property {string} [name]
 * @property {Child} [content]
 * @property {boolean} [open] Whether it may be chosen now.
 * @property {boolean} [hinted] Whether to show that.
 * @property {boolean} [chosen]
 * @property {boolean} [entry] Whether the Tab key stops here, before all others.
 * @property {"from" | "to"} [last]
 * @property {Props} [props]
 */

/** @param {KeyboardEvent} event @param {number} way -1 on a flipped grid. */
function moveFocus(event, way) {
  const move = ARROWS[event.key];
  if (!move) return;
  event.preventDefault();
  const from = /** @type {HTMLElement} */ (event.target).dataset;
  const selector = `[data-x="${Number(from.x) + way * move[0]}"][data-y="${Number(from.y) + way * move[1]}"]`;
  /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.currentTarget).querySelector(selector))?.focus();
}

/**
 * One tab stop, with arrow keys inside.
 * @param {{ label: string, width: number, height: number, look?: string, flipped?: boolean, aspect?: number }} grid
 * @param {(cell: Cell) => Square} squareAt
 */
export function drawCells({ label, width, height, look = "squares", flipped = false, aspect = 1 }, squareAt) {
  const count = (/** @type {number} */ length) => Array.from({ length }, (_, index) => (flipped ? length - index : index + 1));
  const rows = count(height).map((y) => count(width).map((x) => ({ x, y, ...squareAt({ x, y }) })));
  const all = rows.flat();
  const stop = all.find(({ entry }) => entry) ?? all.find(({ chosen }) => chosen) ?? all.find(({ last }) => last === "to") ?? all.find(({ hinted }) => hinted) ??
    rows[Math.ceil(height / 2) - 1][Math.ceil(width / 2) - 1];

  /** @param {Cell & Square} square */
  function drawSquare(square) {
    const { x, y, name, says, content, open, hinted, chosen, last, props } = square;
    return h("button.cell", {
      type: "button", key: x, role: "gridcell", tabindex: square === stop ? 0 : -1, "data-x": x, "data-y": y, "data-name": name,
      "aria-label": `${name ?? t("Column {x}, row {y}", { x, y })}: ${says}${last ? t(", last move") : ""}`,
      "aria-disabled": !open, "aria-selected": Boolean(chosen), "data-last": last, "data-hint": Boolean(hinted), "data-dark": (x + y) % 2 === 1,
      ...props,
    }, content);
  }

  const onkeydown = (/** @type {KeyboardEvent} */ event) => moveFocus(event, flipped ? -1 : 1);
  return h("div.board", { role: "grid", "aria-label": label, class: look, style: { "--columns": width, "--rows": height, "--aspect": aspect }, onkeydown },
    rows.map((row) => h("div.board-row", { key: row[0].y, role: "row" }, row.map(drawSquare))));
}
