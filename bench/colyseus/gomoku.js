import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";

const SIZE = 15;
const TURN_MS = 60_000;
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

const State = schema({
  board: t.array("uint8"),
  turn: t.uint8(),
  last: t.uint8(),
  winner: t.uint8(),
}, "State");

/** @typedef {import("@colyseus/core").Client} Client */
/** @typedef {{ board: { [index: number]: number }, turn: number, last: number, winner: number }} Game */

/** @type {(board: Game["board"], x: number, y: number, dx: number, dy: number) => number} */
function run(board, x, y, dx, dy) {
  const stone = board[y * SIZE + x];
  let count = 0;
  for (x += dx, y += dy; x >= 0 && x < SIZE && y >= 0 && y < SIZE && board[y * SIZE + x] === stone; x += dx, y += dy) count++;
  return count;
}

export class PlainRoom extends Room {
  maxClients = 2;
  /** @type {Game} */
  game = { board: new Array(SIZE * SIZE).fill(0), turn: 1, last: 0, winner: 0 };
  /** @type {Set<Client>} */
  wantRematch = new Set();
  /** @type {import("@colyseus/core").Delayed | undefined} */
  deadline;

  onCreate() {
    this.onMessage("move", (client, { x, y }) => this.move(client, x - 1, y - 1));
    this.onMessage("rematch", (client) => this.rematch(client));
  }

  /** @type {(client: Client, x: number, y: number) => void} */
  move(client, x, y) {
    const { game } = this;
    const seat = this.clients.indexOf(client) + 1;
    const onBoard = [x, y].every((n) => Number.isInteger(n) && n >= 0 && n < SIZE);
    if (game.winner || seat !== game.turn || !onBoard || game.board[y * SIZE + x]) {
      client.send("refused");
      return;
    }
    game.last = y * SIZE + x;
    game.board[game.last] = seat;
    game.turn = 3 - seat;
    if (DIRECTIONS.some(([dx, dy]) => run(game.board, x, y, dx, dy) + run(game.board, x, y, -dx, -dy) >= 4)) game.winner = seat;
    this.deadline?.clear();
    if (!game.winner) this.deadline = this.clock.setTimeout(() => { game.winner = seat; this.tell(); }, TURN_MS);
    this.tell();
  }

  /** @param {Client} client */
  rematch(client) {
    if (!this.game.winner || this.wantRematch.add(client).size < 2) return;
    this.wantRematch.clear();
    for (let i = 0; i < SIZE * SIZE; i++) this.game.board[i] = 0;
    Object.assign(this.game, { turn: 1, winner: 0 });
    this.tell();
  }

  tell() {
    const { last, turn, winner } = this.game;
    this.broadcast("moved", { last, turn, winner });
  }
}

export class SyncedRoom extends PlainRoom {
  onCreate() {
    const state = new State({ turn: 1, last: 0, winner: 0 });
    state.board.push(...new Array(SIZE * SIZE).fill(0));
    this.state = this.game = state;
    this.broadcastPatch(); // to nobody, or the driver would take the empty board for a move
    super.onCreate();
  }

  tell() {} // the next patch does
}
