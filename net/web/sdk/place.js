// The geometry of the shape `place`. wire/place.go has the server's, and a test holds the two together.
/** @import { Cell, Place, Placement } from "./index.js" */

/** @param {Place} place @param {Placement} placement @returns {Cell[]} */
export function placedCells({ piece }, { x, y, turn, flip }) {
  let squares = piece.flatMap((row, down) => [...row].flatMap((mark, across) => (mark === "#" ? { x: flip ? -across : across, y: down } : [])));
  for (let turned = 0; turned < turn; turned += 90) squares = squares.map((square) => ({ x: -square.y, y: square.x }));
  const [left, top] = [Math.min(...squares.map((square) => square.x)), Math.min(...squares.map((square) => square.y))];
  return squares.map((square) => ({ x: x + square.x - left, y: y + square.y - top }));
}

/** @param {Place} place @returns {(cell: Cell) => boolean} */
export function mayCover({ width, height, free }) {
  const listed = free && new Set(free.map(({ x, y }) => y * width + x));
  return ({ x, y }) => x >= 1 && x <= width && y >= 1 && y <= height && (listed?.has(y * width + x) ?? true);
}

/** @param {Place} place @returns {Generator<Placement>} */
export function* placements(place) {
  const isFree = mayCover(place);
  for (const flip of place.flips ? [false, true] : [false]) {
    for (const turn of place.turns ? [0, 90, 180, 270] : [0]) {
      const squares = placedCells(place, { x: 0, y: 0, turn, flip });
      for (let y = 1; y <= place.height; y++) {
        for (let x = 1; x <= place.width; x++) if (squares.every((square) => isFree({ x: x + square.x, y: y + square.y }))) yield { x, y, turn, flip };
      }
    }
  }
}
