// The game of ../games/cards. With synced state, a StateView keeps each hand secret.
import { Room } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";

const SEATS = 8;
const HAND = 10;
const ROUNDS = 8;
const TURN_MS = 60_000;

const Player = schema({ score: t.uint8(), played: t.uint8(), hand: t.array("uint8").view() }, "Player");
const State = schema({ players: t.array(Player), turn: t.uint8(), winner: t.uint8() }, "CardsState");

/** @typedef {import("@colyseus/core").Client} Client */
/** @typedef {{ score: number, played: number, hand: { [slot: number]: number } }} Seat */
/** @typedef {{ players: { [index: number]: Seat } & Iterable<Seat>, turn: number, winner: number }} Game */

/** @type {(values: number[]) => number} */
const placeOfHighest = (values) => values.indexOf(Math.max(...values));

export class PlainRoom extends Room {
  maxClients = SEATS;
  /** @type {Game} */
  game = { players: Array.from({ length: SEATS }, () => ({ score: 0, played: 0, hand: new Array(HAND).fill(0) })), turn: 0, winner: 0 };
  /** @type {number[]} */
  deck = [];
  /** @type {Set<Client>} */
  wantRematch = new Set();
  /** @type {import("@colyseus/core").Delayed | undefined} */
  deadline;

  onCreate() {
    this.deal();
    this.onMessage("move", (client, slot) => this.move(client, slot));
    this.onMessage("rematch", (client) => this.rematch(client));
  }

  /** @param {Client} client */
  onJoin(client) {
    this.showHand(client);
  }

  deal() {
    const deck = (this.deck = Array.from({ length: SEATS * (HAND + ROUNDS) }, (_, i) => i + 1));
    for (let i = deck.length - 1; i > 0; i--) {
      const j = Math.floor(Math.random() * (i + 1));
      [deck[i], deck[j]] = [deck[j], deck[i]];
    }
    for (const player of this.game.players) {
      player.score = player.played = 0;
      for (let slot = 0; slot < HAND; slot++) player.hand[slot] = deck.pop() ?? 0;
    }
    Object.assign(this.game, { turn: 0, winner: 0 });
  }

  /** @type {(client: Client, slot: number) => void} */
  move(client, slot) {
    const { game } = this;
    if (game.winner || this.clients.indexOf(client) !== game.turn || !Number.isInteger(slot) || slot < 0 || slot >= HAND) {
      client.send("refused");
      return;
    }
    const player = game.players[game.turn];
    [player.played, player.hand[slot]] = [player.hand[slot], this.deck.pop() ?? 0];
    game.turn = (game.turn + 1) % SEATS;
    if (game.turn === 0) game.players[placeOfHighest([...game.players].map(({ played }) => played))].score++;
    if (this.deck.length === 0) game.winner = 1 + placeOfHighest([...game.players].map(({ score }) => score));
    this.deadline?.clear();
    if (!game.winner) this.deadline = this.clock.setTimeout(() => this.move(this.clients[game.turn], 0), TURN_MS);
    this.tell(player.played, client, player.hand[slot]);
  }

  /** @param {Client} client */
  rematch(client) {
    if (!this.game.winner || this.wantRematch.add(client).size < SEATS) return;
    this.wantRematch.clear();
    this.deal();
    for (const each of this.clients) this.showHand(each);
    this.tell(0, client, 0);
  }

  /** @param {Client} client */
  showHand(client) {
    client.send("hand", this.game.players[this.clients.indexOf(client)].hand);
  }

  /** @type {(played: number, mover: Client, drawn: number) => void} */
  tell(played, mover, drawn) {
    const { turn, winner, players } = this.game;
    const news = { played, turn, winner, scores: turn === 0 ? [...players].map(({ score }) => score) : null };
    this.broadcast("moved", news, { except: mover });
    mover.send("moved", { ...news, drawn });
  }
}

export class SyncedRoom extends PlainRoom {
  onCreate() {
    const state = new State({ turn: 0, winner: 0 });
    for (let seat = 0; seat < SEATS; seat++) {
      state.players.push(new Player());
      state.players[seat].hand.push(...new Array(HAND).fill(0));
    }
    this.state = this.game = state;
    super.onCreate();
    this.broadcastPatch(); // to nobody, or the driver would take the deal for a move
  }

  /** @param {Client} client */
  showHand(client) {
    if (client.view) return;
    client.view = new StateView();
    client.view.add(/** @type {InstanceType<typeof Player>} */ (this.game.players[this.clients.indexOf(client)]));
  }

  tell() {} // the next patch does
}
