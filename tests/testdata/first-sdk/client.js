/** @import * as Declared from "./index.js" */
/** @import { Ask, ClientEvents, Data, Requests } from "./index.js" */
import { locate } from "./api.js";
import { applyStep, withRecent } from "./game.js";
import { Link, unreachable } from "./link.js";

/** @type {typeof Declared.connect} */
export function connect(server, token, options = {}) {
  const url = locate(server, "ws").href.replace(/^http/, "ws");
  const Socket = options.WebSocket ?? WebSocket;
  return new Client(token, () => /** @type {WebSocket} */ (new Socket(url)));
}

/** @implements {Declared.Client} */
class Client {
  /** @type {Declared.Status} */
  status = "connecting";
  /** @type {Declared.CloseReason | null} */
  closeReason = null;
  /** @type {Declared.User | null} */
  user = null;
  /** @type {Declared.GameInfo[]} */
  games = [];
  /** @type {string | null} */
  queue = null;
  /** @type {Declared.Room | null} */
  room = null;
  /** @type {number[]} */
  you = [];
  /** @type {Declared.Game | null} */
  game = null;
  /** @type {Declared.ChatLine[]} */
  chatLines = [];

  #link;
  /** @type {Set<{ type: string, listener: (event: Data) => void }>} */
  #listeners = new Set();

  /** @param {string} token @param {() => WebSocket} dial */
  constructor(token, dial) {
    this.#link = new Link(token, {
      dial,
      onMessage: (message) => this.#receive(message),
      onDrop: (status, reason) => {
        this.closeReason = reason;
        this.queue = null; // nobody offline is matched
        this.#setStatus(status);
        this.#emit("change");
      },
    });
  }

  /** @template {keyof ClientEvents} T @param {T} type @param {(event: ClientEvents[T]) => void} listener */
  on(type, listener) {
    const entry = { type, listener };
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** @param {() => unknown} holds */
  async until(holds) {
    while (!holds()) {
      if (this.status === "closed") throw unreachable(this.closeReason);
      await new Promise((resolve) => {
        const stop = this.on("change", () => resolve(stop()));
      });
    }
  }

  /** @template {keyof Requests} T @param {T} type @param {Requests[T][0]} [fields] @returns {Promise<Requests[T][1]>} */
  async request(type, fields) {
    const reply = await this.#link.request({ ...fields, type });
    if (type === "queue" || type === "unqueue") {
      // A match may have come before the reply.
      this.queue = (!this.room && /** @type {{ game?: string }} */ (fields)?.game) || null;
      this.#emit("change");
    }
    return reply;
  }

  /** @param {Ask} ask @param {Data} value */
  answer(ask, value) {
    return this.request("answer", { ask: ask.id, value });
  }

  /** @param {Ask} ask */
  pass(ask) {
    return this.request("answer", { ask: ask.id, pass: true });
  }

  /** @param {string} name @param {Data} [value] */
  act(name, value) {
    return this.request("act", { name, value });
  }

  /** @param {string} text @param {string} [channel] */
  chat(text, channel) {
    return this.request("chat", { text, channel });
  }

  wake() {
    this.#link.wake();
  }

  close() {
    this.#link.close();
  }

  /** @param {string} type @param {Data} [event] */
  #emit(type, event) {
    for (const entry of [...this.#listeners]) if (entry.type === type) entry.listener(event);
  }

  /** @param {Declared.Status} status */
  #setStatus(status) {
    if (status !== this.status) this.#emit("status", (this.status = status));
  }

  /** @param {Declared.Room | null} room @param {number[]} you */
  #place(room, you) {
    if (room?.id !== this.room?.id) this.chatLines = [];
    if (room?.game_id !== this.room?.game_id) this.game = null;
    if (room) this.queue = null;
    this.room = room;
    this.you = you;
  }

  /** @param {Declared.Step} step */
  #step(step) {
    const known = step.view ? [] : (this.game?.asks ?? []);
    const game = (this.game = applyStep(this.game, step));
    for (const event of step.events ?? []) this.#emit("event", event);
    for (const ask of game.asks) if (!known.some(({ id }) => id === ask.id)) this.#emit("ask", ask);
  }

  /** @param {Data} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        this.user = message.user;
        this.games = message.games;
        this.queue = message.queue ?? null;
        if (message.room_id !== this.room?.id && this.room) this.#place(null, []);
        this.#setStatus("online");
        break;
      case "games":
        this.games = message.games;
        break;
      case "room":
        this.#place(message.room, message.you);
        break;
      case "left":
        this.#place(null, []);
        break;
      case "step":
        this.#step(message);
        break;
      case "chat":
        this.chatLines = withRecent(this.chatLines, [message]);
        break;
    }
    this.#emit(message.type, message);
    this.#emit("change");
  }
}
