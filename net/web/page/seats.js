/** @import { Api, Client, MyGame, Queue } from "../sdk/index.js" */
import { Refusal } from "../sdk/index.js";
import { translations } from "./ui/language.js";

/** Allows for the time that messages take. A move told twice is better than one never told. */
const LAG_MS = 2000;

/** @typedef {MyGame & { deadline: number | null }} HeldSeat With its deadline on the clock of Date.now(). */

/** The seats and the places in queues that the user holds, kept up to date. */
export class Seats {
  /** @type {HeldSeat[]} Those that wait for the user come first. */
  games = [];
  /** @type {Queue[]} */
  queues = [];
  /**
   * When the user last saw each room to which they have come back, until its screen takes
   * that: the server also counts a connection that only passes by as a look.
   * @type {Map<string, number>}
   */
  lastSeen = new Map();

  #api;
  #onChange;
  /** @type {Promise<void>} */
  #fetching = Promise.resolve();
  #due = false;

  /** @param {Api} api @param {() => void} onChange */
  constructor(api, onChange) {
    this.#api = api;
    this.#onChange = onChange;
  }

  /** @param {Client} client */
  follow(client) {
    for (const type of /** @type {const} */ (["welcome", "my_games", "left"])) client.on(type, () => this.refresh());
    client.on("room", ({ room, unseen_ms }) => {
      if (unseen_ms && !this.lastSeen.has(room.id)) this.lastSeen.set(room.id, Date.now() - unseen_ms - LAG_MS);
    });
    // No news comes of the room that the user looks at.
    client.on("step", () => {
      const game = this.games.find(({ room_id }) => room_id === client.room?.id);
      if (game) game.your_turn = Boolean(client.game?.asks.length);
    });
  }

  /** Takes the connection out of its room. What the user has not seen there stays news. @param {Client} client */
  stepOut(client) {
    const lastSeen = this.lastSeen.get(client.room?.id ?? "");
    const unseen_ms = lastSeen && Math.max(1, Math.round(Date.now() - lastSeen - LAG_MS));
    return client.request("away", { unseen_ms }).catch(() => {}); // it is tried again after the next welcome
  }

  /** Resolves with the list as it was after this call. Calls that pile up share one request. */
  refresh() {
    if (!this.#due) this.#fetching = this.#fetching.then(() => this.#fetch());
    this.#due = true;
    return this.#fetching;
  }

  /** @param {string} roomId */
  async holds(roomId) {
    await this.refresh();
    return this.games.some(({ room_id }) => room_id === roomId);
  }

  /** The games that wait for the user, but for one. @param {string} [roomId] */
  waitingBeside(roomId) {
    return this.games.filter(({ room_id, your_turn }) => your_turn && room_id !== roomId);
  }

  async #fetch() {
    this.#due = false;
    try {
      const { games, queues } = await this.#api.myGames();
      this.games = games.map((game) => ({ ...translations.of(game.game).room(game), deadline: game.remaining_ms === null ? null : Date.now() + game.remaining_ms }));
      this.queues = queues;
      this.#onChange();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // the last list stays, until the next welcome or news
    }
  }
}
