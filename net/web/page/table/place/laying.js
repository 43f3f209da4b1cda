// What taps, drags and keys do to the pieces over one sheet.
/** @import { Cell } from "../../../sdk/index.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Offer } from "../offer.js" */
/** @import { Question } from "../question.js" */
/** @import { Scope } from "../types.js" */
/** @import { Placing } from "./placing.js" */
import { ARROWS } from "../cells.js";
import { sameCell } from "./placing.js";

/** @typedef {{ draft: Draft, placing: Placing, question?: Question }} Piece A game's option has no question. */

// It outlasts a drawing, so that the click that ends a drag is not taken for a tap.
let dragged = false;

/** A handler has its element drawn again, and so a drag moves its piece through this one. */
export const SLIDING = { onslide: (/** @type {() => void} */ work) => work() };

/** @param {Draft} draft @param {Question} [question] @returns {Piece} */
export const pieceOf = (draft, question) => ({ draft, placing: /** @type {Placing} */ (draft.placing), question });

/** Turns or flips a piece, or moves it to the cell that `change` returns. @param {Piece} piece @param {(placing: Placing) => Cell | void} change */
export function adjust({ draft, placing, question }, change) {
  if (question?.attempt.busy) return;
  const cell = change(placing) ?? placing.aim;
  if (question) question.choose(draft, cell);
  else draft.choose(cell);
}

export class Laying {
  /** @param {Piece[]} pieces */
  constructor(pieces) {
    this.pieces = pieces;
  }

  /**
   * The pieces that a widget shows, if any. Of the parts of a one_of, that is only the open one.
   * @param {Offer[]} offers Those that it may take. @param {Scope} scope
   */
  static claim(offers, scope) {
    // Each seat may have a sheet of the same size.
    const all = scope.seat === scope.me ? offers.filter(({ draft }) => draft.placing) : [];
    if (all.length === 0) return null;
    for (const offer of all) offer.onSheet = true;
    scope.taps.liveSpots++;
    const own = all.filter(({ question }) => question === all[0].question);
    const open = own.filter(({ draft, question }) => question.draft.taken.includes(draft));
    return new Laying((open.length > 0 ? open : own.slice(0, 1)).map(({ draft, question }) => pieceOf(draft, question)));
  }

  /** The one that taps and keys move. */
  get current() {
    return this.pieces.reduce((latest, piece) => (piece.placing.movedAt > latest.placing.movedAt ? piece : latest));
  }

  /** @param {Cell} cell */
  pieceAt(cell) {
    return [this.current, ...this.pieces].find(({ placing }) => placing.cells.some((each) => sameCell(each, cell)));
  }

  /** Brings the current piece to a cell, or takes up another that lies there. @param {Cell} cell */
  tap(cell) {
    const piece = this.pieceAt(cell) ?? this.current;
    if (!dragged) adjust(piece, ({ aim }) => (piece === this.current ? cell : aim));
    dragged = false;
  }

  /**
   * Follows a press until it ends. The pressed element needs `SLIDING` among its props.
   * @param {PointerEvent} down @param {(event: PointerEvent) => Cell} cellAt @param {boolean} anywhere Whether a drag may begin beside the piece.
   */
  press(down, cellAt, anywhere) {
    dragged = false;
    let over = cellAt(down);
    const grabbed = this.pieceAt(over);
    if (!down.isPrimary || down.button !== 0 || !(grabbed ?? anywhere)) return;
    const [piece, element, listening] = [grabbed ?? this.current, /** @type {any} */ (down.currentTarget), new AbortController()];
    const { x: right, y: below } = grabbed ? { x: piece.placing.handle.x - over.x, y: piece.placing.handle.y - over.y } : { x: 0, y: 0 };
    addEventListener("pointermove", (move) => {
      if (move.pointerId !== down.pointerId || sameCell(cellAt(move), over)) return;
      [over, dragged] = [cellAt(move), true];
      element.onslide?.(() => adjust(piece, () => ({ x: over.x + right, y: over.y + below })));
    }, { signal: listening.signal });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => listening.abort(), { signal: listening.signal });
  }

  /** The arrows, R and F. Says whether it took the key. @param {KeyboardEvent} event @param {number} [way] -1 on a flipped grid. */
  key(event, way = 1) {
    const step = event.shiftKey ? undefined : ARROWS[event.key];
    const letter = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (step) adjust(this.current, ({ handle }) => ({ x: handle.x + way * step[0], y: handle.y + way * step[1] }));
    else if (letter === "r") adjust(this.current, (placing) => placing.turn());
    else if (letter === "f") adjust(this.current, (placing) => placing.flip());
    else return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  /** Enter sends the answer, unless the piece is one of several fields. @param {KeyboardEvent} enter */
  confirm(enter) {
    const { draft, placing, question } = this.current;
    enter.preventDefault();
    enter.stopPropagation();
    return !enter.repeat && placing.fits && !draft.lineage.some(({ shape }) => shape.fields) ? question?.submit(draft) : undefined;
  }
}
