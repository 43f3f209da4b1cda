// Holds the SDK's geometry, and the page's piece in hand, against the trials on its input.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { Placing } from "../page/table/place/placing.js";
import { mayCover, placedCells, placements } from "../sdk/place.js";

const named = ({ x, y, turn, flip }) => `${x} ${y} ${turn} ${flip}`;
const outline = (cells) => cells.map(({ x, y }) => [x - cells[0].x, y - cells[0].y]);
let checked = 0;

for (const { place, trials } of await json(process.stdin)) {
  const legal = trials.filter((trial) => trial.legal).map(({ at }) => named(at));
  const about = JSON.stringify(place);
  assert.deepEqual([...placements(place)].map(named).sort(), legal.sort(), about);
  const isFree = mayCover(place);
  for (const { at, cells, legal: fits } of trials) {
    assert.equal(JSON.stringify(placedCells(place, at)), JSON.stringify(cells), about);
    if ((place.turns || !at.turn) && (place.flips || !at.flip)) assert.equal(cells.every(isFree), fits, about);
  }
  if (legal.length === 0) continue;

  const piece = new Placing(place);
  assert.ok(piece.fits, about);
  const reached = new Set();
  for (let way = 0; way < 8; way++) {
    const before = outline(piece.cells);
    if (way === 4) piece.flip();
    if (way === 4 && place.flips) assert.equal(String(outline(piece.cells)), String(before.map(([x, y]) => [-x, y])), about);
    piece.turn();
    for (let n = 0; n < place.width * place.height; n++) {
      piece.moveTo({ x: (n % place.width) + 1, y: Math.floor(n / place.width) + 1 });
      assert.equal(piece.fits, legal.includes(named(piece.value)), about);
      if (piece.fits) reached.add(named(piece.value));
    }
  }
  assert.equal(reached.size, legal.length, `taps do not reach every placement of ${about}`);
  checked++;
}
console.log(checked);
