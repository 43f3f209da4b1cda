/** @import { Cell, Place, Placement } from "../../../sdk/index.js" */
import { mayCover, placedCells, placements } from "../../../sdk/place.js";

/** @param {Cell} a @param {Cell} b */
export const sameCell = (a, b) => a.x === b.x && a.y === b.y;

/** @param {Cell} a @param {Cell} b */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The first of those that cost least. @template T @param {T[]} items @param {(item: T) => number} cost @returns {T | undefined} */
function cheapest(items, cost) {
  const costs = items.map(cost);
  return items[costs.indexOf(costs.reduce((least, each) => Math.min(least, each), Infinity))];
}

const UNTURNED = { x: 0, y: 0, turn: 0, flip: false };

/** Where a piece lies while the player moves it. It is held by its middle square, round which it turns. */
export class Placing {
  /** Where the held square is wanted. The piece stays on the sheet, so it may be short of that. @type {Cell} */
  aim;
  /** When it was last moved, as a tap on a sheet with several pieces moves the latest. */
  movedAt = 0;
  #turn = 0;
  #flip = false;
  /** The index of the held square. */
  #held;

  /** @param {Place} place @param {Placement} [preset] @param {Placing[]} [others] Those on the same sheet, which it begins clear of. */
  constructor(place, preset, others = []) {
    this.place = place;
    this.mayCover = mayCover(place);
    const squares = placedCells(place, UNTURNED);
    const middle = { x: (place.piece[0].length - 1) / 2, y: (place.piece.length - 1) / 2 };
    this.#held = squares.indexOf(/** @type {Cell} */ (cheapest(squares, (square) => apart(square, middle))));
    const start = preset ?? this.#opening(others.flatMap(({ cells }) => cells));
    [this.#turn, this.#flip] = [start.turn, start.flip];
    this.aim = placedCells(place, start)[this.#held];
  }

  /** The fit that is nearest the middle, in the first way up that has one. @param {Cell[]} taken @returns {Placement} */
  #opening(taken) {
    const { place } = this;
    /** @type {Placement[]} */
    const fits = [];
    for (const at of placements(place)) {
      if (fits.length > 0 && (at.turn !== fits[0].turn || at.flip !== fits[0].flip)) break;
      fits.push(at);
    }
    const squares = placedCells(place, { ...fits[0], x: 0, y: 0 });
    const middle = { x: (place.width + 1) / 2 - squares[this.#held].x, y: (place.height + 1) / 2 - squares[this.#held].y };
    const overlaps = (/** @type {Cell} */ at) => taken.some((cell) => squares.some(({ x, y }) => sameCell(cell, { x: at.x + x, y: at.y + y })));
    return cheapest(fits, (at) => apart(at, middle) + (overlaps(at) ? place.width + place.height : 0)) ?? { ...UNTURNED, x: 1, y: 1 };
  }

  /** The answer. @returns {Placement} */
  get value() {
    const way = { turn: this.#turn, flip: this.#flip };
    const squares = placedCells(this.place, { ...UNTURNED, ...way });
    const corner = (/** @type {"x" | "y"} */ axis, /** @type {number} */ size) =>
      Math.max(1, Math.min(this.aim[axis] - squares[this.#held][axis], size - Math.max(...squares.map((square) => square[axis]))));
    return { x: corner("x", this.place.width), y: corner("y", this.place.height), ...way };
  }

  get cells() {
    return placedCells(this.place, this.value);
  }

  /** The cell under the held square. */
  get handle() {
    return this.cells[this.#held];
  }

  get fits() {
    return this.cells.every(this.mayCover);
  }

  /** @param {Cell} cell */
  moveTo({ x, y }) {
    [this.aim, this.movedAt] = [{ x, y }, performance.now()];
  }

  turn() {
    if (this.place.turns) this.#turn = (this.#turn + 90) % 360;
  }

  /** Mirrors it as it is seen. An answer flips before it turns, so its turn is reversed. */
  flip() {
    if (this.place.flips) [this.#turn, this.#flip] = [(360 - this.#turn) % 360, !this.#flip];
  }
}
