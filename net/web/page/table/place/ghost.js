// A piece that is being laid, as it is drawn over a grid or a board.
/** @import { Cell } from "../../../sdk/index.js" */
/** @import { Camera } from "../board/camera.js" */
/** @import { Square } from "../cells.js" */
/** @import { Offer } from "../offer.js" */
/** @import { Scope, Widget } from "../types.js" */
import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { everyWidget } from "../binding.js";
import { colorOf, paint } from "../colors.js";
import { Laying, SLIDING } from "./laying.js";
import { sameCell } from "./placing.js";

/** @typedef {Cell & { blocked: boolean, rim: string, props: object }} GhostSquare */

/** Each side of a square, the way to its neighbour there, and its line. @type {[number, number, string][]} */
const SIDES = [[0, -1, "M0 0h1"], [1, 0, "M1 0v1"], [0, 1, "M0 1h1"], [-1, 0, "M0 0v1"]];
const CROSS = "M.3 .3l.4 .4m0-.4l-.4 .4";

/** The squares of all pieces, those of the current one first. @param {Laying} laying @param {Scope | null} [scope] @returns {GhostSquare[]} */
function squaresOf({ pieces, current }, scope) {
  return [current, ...pieces.filter((piece) => piece !== current)].flatMap(({ draft, placing }) => {
    const { cells, fits } = placing;
    // It takes the colour of the choice that led to it.
    const colors = draft.lineage.map(({ shape, picked }) => shape.choices?.[picked[0]]?.value?.color);
    const color = scope ? colorOf(scope, colors.findLast(Boolean) ?? "") : undefined;
    return cells.map((cell) => {
      const blocked = !placing.mayCover(cell);
      const open = SIDES.filter(([right, down]) => !cells.some((other) => sameCell(other, { x: cell.x + right, y: cell.y + down })));
      const props = { "data-fits": fits, "data-blocked": blocked, "data-resting": placing !== current.placing, style: paint(color) };
      return { ...cell, blocked, rim: open.map(([, , line]) => line).join(""), props };
    });
  });
}

/** In a box of 1 by 1. @param {GhostSquare} square */
const drawSquare = ({ rim, blocked }) => [h("rect", { width: 1, height: 1 }), h("path.shade", { d: rim }), h("path.rim", { d: rim }), blocked && h("path.cross", { d: CROSS })];

/** The cell under a pointer, also beyond the edge. @param {Element} grid @param {number} way @param {PointerEvent} pointer @returns {Cell} */
function cellUnder(grid, way, { clientX, clientY }) {
  const first = /** @type {Element} */ (grid.querySelector('[data-x="1"][data-y="1"]'));
  const { x, y, width, height } = first.getBoundingClientRect();
  return { x: 1 + way * Math.floor((clientX - x) / width), y: 1 + way * Math.floor((clientY - y) / height) };
}

/**
 * Returns what adds the pieces to each square of a grid. A square that may be chosen for something else keeps its taps.
 * @param {Laying} laying @param {Scope | null} [scope] @param {boolean} [flipped]
 * @returns {(cell: Cell, square: Square) => Square}
 */
export function overCells(laying, scope, flipped = false) {
  const [squares, way, { handle, mayCover }] = [squaresOf(laying, scope), flipped ? -1 : 1, laying.current.placing];
  const gridOf = (/** @type {Event} */ event) => /** @type {Element} */ (/** @type {Element} */ (event.currentTarget).closest(".board"));
  return (cell, square) => {
    const ghost = squares.find((each) => sameCell(each, cell));
    const own = Boolean(ghost) || !square.props?.["data-spot"] || square.props["data-spot"] === "quiet";
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (event.key === "Enter" && own) return laying.confirm(event);
      if (!laying.key(event, way)) return undefined;
      const { x, y } = laying.current.placing.handle;
      return /** @type {HTMLElement | null} */ (gridOf(event).querySelector(`[data-x="${x}"][data-y="${y}"]`))?.focus();
    }
    if (!own) return { ...square, props: { ...square.props, onkeydown } };
    /** @param {PointerEvent} down */
    function onpointerdown(down) {
      const grid = gridOf(down);
      laying.press(down, (pointer) => cellUnder(grid, way, pointer), true);
    }
    return {
      ...square, open: true, hinted: false, entry: sameCell(cell, handle),
      says: [square.says, ghost && (ghost.blocked ? t("the piece does not fit here") : t("under the piece"))].filter(Boolean).join(", "),
      content: [square.content, ghost && h("svg.ghost", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true, class: flipped && "turned", ...ghost.props }, drawSquare(ghost))],
      props: {
        ...square.props, ...SLIDING, onkeydown, onpointerdown, onclick: () => laying.tap(cell),
        "data-spot": undefined, "data-movable": false, "data-lays": ghost ? "piece" : mayCover(cell) ? "free" : "barred",
      },
    };
  };
}

/** The same for a grid widget, which takes a place of its own size. @param {Offer[]} offers @param {Scope} scope @param {Cell} size @param {boolean} flipped */
export function overGrid(offers, scope, size, flipped) {
  const laying = Laying.claim(offers.filter(({ shape: { place } }) => place?.width === size.x && place.height === size.y), scope);
  return laying && overCells(laying, scope, flipped);
}

/**
 * On a board, a cell is a square of 1 by 1 with its centre at its x and y.
 * @param {Widget} widget @param {Scope} scope @param {Camera} camera
 */
export function overBoard(widget, scope, camera) {
  const grids = everyWidget(scope.room.layout?.widgets).filter(({ type }) => type === "grid");
  const { offers } = scope.taps.pile(widget, "");
  const laying = Laying.claim(offers.filter(({ name }) => widget.asks ?? !grids.some(({ asks }) => asks?.includes(name) ?? true)), scope);
  if (!laying) return null;
  const { width, height } = laying.current.placing.place;
  /** @param {PointerEvent} pointer */
  function cellAt(pointer) {
    const { x, y } = camera.pointAt(pointer);
    return { x: Math.round(x), y: Math.round(y) };
  }
  /** @param {PointerEvent} click */
  const onclick = (click) => {
    const isChoice = document.elementsFromPoint(click.x, click.y).some((element) => element.closest("[data-spot=open], [data-spot=aimed]"));
    if (camera.panned || (isChoice && !laying.pieceAt(cellAt(click)))) return;
    click.stopPropagation();
    laying.tap(cellAt(click));
  };
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Enter") return laying?.confirm(event);
    return laying?.key(event) && camera.reveal(laying.current.placing.handle);
  }
  const { x, y } = laying.current.placing.value;
  return {
    bounds: { left: 0.5, top: 0.5, right: width + 0.5, bottom: height + 0.5 },
    tag: h("g.laying", {
      role: "application", tabindex: 0, "aria-label": `${t("The piece")}: ${t("Column {x}, row {y}", { x, y })}`,
      ...SLIDING, onclick, onkeydown, onpointerdown: (/** @type {PointerEvent} */ down) => laying.press(down, cellAt, false),
    },
    h("rect.extent", { x: 0.5, y: 0.5, width, height }),
    squaresOf(laying, scope).reverse().map((square) =>
      h("g.ghost", { transform: `translate(${square.x - 0.5} ${square.y - 0.5})`, "data-movable": true, ...square.props }, drawSquare(square)))),
  };
}
