// Prints seeded random games of chess as chess.js sees them, one JSON line each.
// Usage: node chess_oracle.js GAMES
import { Chess } from "chess.js";
import process from "node:process";

let state = 10; // its first ten games show all five endings
const random = (count) => (state = (state * 48271) % 2147483647) % count;
const name = (square) => "abcdefgh"[square % 16] + (8 - Math.floor(square / 16));

function ending(chess) {
  if (chess.isCheckmate()) return "checkmate";
  if (chess.isStalemate()) return "stalemate";
  if (chess.isInsufficientMaterial()) return "insufficient material";
  if (chess.isThreefoldRepetition()) return "threefold repetition";
  return chess.isDrawByFiftyMoves() ? "fifty moves" : "";
}

for (let game = 0; game < Number(process.argv[2]); game++) {
  const chess = new Chess();
  const plies = [];
  while (!chess.isGameOver()) {
    // The public moves() lists the same, but writes two FENs for each and takes twenty times as long.
    const legal = chess._moves().map((move) => [name(move.from), name(move.to), move.promotion ?? []].flat());
    const move = legal[random(legal.length)];
    const { san } = chess.move({ from: move[0], to: move[1], promotion: move[2] });
    plies.push({ legal: legal.map((stages) => stages.join("")).sort(), move, san, check: chess.inCheck() });
  }
  const board = chess.board().map((rank) => rank.map((piece) => (piece ? piece.color + piece.type.toUpperCase() : "")));
  console.log(JSON.stringify({ plies, board, ending: ending(chess) }));
}
