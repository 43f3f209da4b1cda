/** @import * as Declared from "./index.js" */
/** @import { Ask, ClientEvents, Data, Requests } from "./index.js" */
import { Api, locate } from "./api.js";
import { applyStep, withRecent } from "./game.js";
import { Link, unreachable } from "./link.js";

/** The kinds of notice that can end while the client is offline. */
const MAY_BE_TAKEN_BACK = ["challenge", "table", "friend_request"];

/** @type {typeof Declared.connect} */
export function connect(server, token, options = {}) {
  const { translations } = options;
  const api = Object.assign(new Api(server, token), { language: translations?.language ?? "" });
  const url = locate(server, api.language ? `ws?lang=${api.language}` : "ws").href.replace(/^http/, "ws");
  const Socket = options.WebSocket ?? WebSocket;
  return new Client(api, () => /** @type {WebSocket} */ (new Socket(url)), translations);
}

/** @implements {Declared.Client} */
class Client {
  /** @type {Declared.Status} */
  status = "connecting";
  /** @type {Declared.CloseReason | null} */
  closeReason = null;
  stalled = false;
  /** @type {number | null} */
  protocol = null;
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
  /** @type {Declared.Device | null} */
  device = null;
  /** @type {Declared.ChatLine[]} */
  chatLines = [];
  /** @type {Declared.Notice[]} */
  notices = [];

  #api;
  /** From a room message, until the view that follows it. */
  #unseenMs = 0;
  /** The game time at which the user last looked, if they have come back. @type {number | null} */
  #seenUntil = null;
  #link;
  #translations;
  /** As the server sent them. @type {Declared.GameInfo[]} */
  #sentGames = [];
  /** @type {Set<{ type: string, listener: (event: Data) => void }>} */
  #listeners = new Set();

  /** @param {Api} api @param {() => WebSocket} dial @param {Declared.Translations} [translations] */
  constructor(api, dial, translations) {
    this.#translations = translations;
    this.#api = api;
    this.#link = new Link(api.token, {
      dial,
      translate: (message) => this.#translate(message),
      onMessage: (message) => this.#receive(message),
      isInPlay: () => this.room?.state === "playing" && !this.room.turn_seconds && !globalThis.document?.hidden,
      onStall: (stalled) => {
        const before = this.stalled;
        this.stalled = stalled && this.status === "online";
        if (this.stalled !== before) this.#emit("change");
      },
      onDrop: (status, reason) => {
        this.stalled = false;
        this.closeReason = reason;
        this.queue = null; // the next welcome says whether the wait goes on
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
    const { game = this.queue, turn_seconds: daily } = /** @type {Declared.Requests["unqueue"][0]} */ (fields ?? {});
    if (!daily && (type === "queue" || (type === "unqueue" && game === this.queue))) {
      // A match may have come before the reply.
      this.queue = type === "queue" && !this.room ? game : null;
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

  undo() {
    return this.request("undo");
  }

  /** @param {string} text @param {string} [channel] */
  chat(text, channel) {
    return this.request("chat", { text, channel });
  }

  async myGames() {
    const mine = await this.#api.myGames();
    return { ...mine, games: mine.games.map((entry) => this.#translations?.of(entry.game).room(entry) ?? entry) };
  }

  /** @param {number} [lastSeen] */
  async recap(lastSeen) {
    const { game } = this;
    const since = lastSeen && game ? Math.max(0, game.now - (game.receivedAt - lastSeen) / 1000) : this.#seenUntil;
    if (since === null) return null;
    const sent = await this.#api.get(`replays/${this.room?.game_id}`, { since: String(since) });
    const [first, ...steps] = sent.steps.map((/** @type {Declared.Step} */ step) => this.#translations?.of(sent.game).step(step) ?? step);
    return steps.length > 0 ? { before: applyStep(null, first), steps } : null;
  }

  /** @param {Declared.Notice} notice */
  async dismiss({ notice_id }) {
    this.notices = this.notices.filter((notice) => notice.notice_id !== notice_id);
    this.#emit("change");
    if (notice_id) await this.request("dismiss", { notice_id });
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
    if (room?.game_id !== this.room?.game_id) {
      this.game = this.device = this.#seenUntil = null;
      this.#unseenMs = 0;
    }
    if (room) this.queue = null;
    this.room = room;
    this.you = you;
  }

  /** @param {Declared.Step} step */
  #step(step) {
    if (step.view && this.#unseenMs) {
      this.#seenUntil = step.now - this.#unseenMs / 1000;
      this.#unseenMs = 0;
    }
    const known = step.view ? [] : (this.game?.asks ?? []);
    const game = (this.game = applyStep(this.game, step));
    for (const event of step.events ?? []) this.#emit("event", event);
    for (const ask of game.asks) if (!known.some(({ id }) => id === ask.id)) this.#emit("ask", ask);
  }

  /** Merges by id, as returned lines may overlap those that came live. @param {Declared.ChatLine[]} lines */
  #hear(lines) {
    const byId = new Map([...this.chatLines, ...lines].map((line) => [line.line_id, line]));
    this.chatLines = withRecent([], [...byId.values()].sort((a, b) => (a.line_id < b.line_id ? -1 : 1)));
  }

  /** @param {Data} message */
  #translate(message) {
    const all = this.#translations;
    if (!all) return message;
    if (message.type === "room") return { ...message, room: all.of(message.room.game).room(message.room) };
    if (message.type === "step" || message.type === "error") return all.of(this.room?.game).step(message);
    if (message.type !== "welcome" && message.type !== "games") return message;
    this.#sentGames = message.games;
    if (this.#sentGames.some(({ id, edition }) => edition !== all.editions[id])) this.#retranslate(all);
    return { ...message, games: this.#sentGames.map((game) => all.of(game.id).room(game)) };
  }

  /** A game in view that reads differently now takes a new connection, which brings its whole view. @param {Declared.Translations} all */
  async #retranslate(all) {
    const inView = () => JSON.stringify(all.games[this.room?.game ?? ""]);
    const before = { ...all.games };
    await all.load().catch(() => {}); // the next welcome tries again
    this.games = this.#sentGames.map((game) => all.of(game.id).room(game));
    if (inView() !== JSON.stringify(before[this.room?.game ?? ""])) this.#link.renew();
    this.#emit("change");
  }

  /** @param {Data} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        this.protocol = message.protocol;
        this.user = message.user;
        this.games = message.games;
        this.queue = message.queue ?? null;
        this.notices = this.notices.filter(({ kind = "" }) => !MAY_BE_TAKEN_BACK.includes(kind)); // those that still hold come again
        if (message.room_id !== this.room?.id && this.room) this.#place(null, []);
        this.#setStatus("online");
        break;
      case "games":
        this.games = message.games;
        break;
      case "room":
        this.#place(message.room, message.you);
        this.#unseenMs = message.unseen_ms ?? this.#unseenMs;
        break;
      case "left":
        this.#place(null, []);
        break;
      case "step":
        this.#step(message);
        break;
      case "device":
        this.device = message;
        break;
      case "chat":
        this.#hear([message]);
        break;
      case "recent_chat":
        this.#hear(message.lines);
        break;
      case "chat_removed":
        this.chatLines = this.chatLines.filter(({ line_id }) => !message.line_ids.includes(line_id));
        break;
      case "relation":
        if (message.relation === "blocked") this.chatLines = this.chatLines.filter(({ user_id }) => user_id !== message.user_id);
        break;
      case "dismissed":
        this.notices = this.notices.filter(({ notice_id }) => notice_id !== message.notice_id);
        break;
      case "notice":
        if (this.notices.some(({ notice_id }) => notice_id === message.notice_id)) return;
        if (message.notice_id) this.notices = [...this.notices, message];
        break;
    }
    this.#emit(message.type, message);
    this.#emit("change");
  }
}
