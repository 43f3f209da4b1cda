/** @import { SavedTest, State } from "./types.js" */
import { renewAssets } from "../page/ui/parts.js";
import { Refusal } from "../sdk/index.js";

const RETRY_MS = 500;
const TOAST_MS = 10_000;

/** What a message was about. @param {State | null} state */
const subjectOf = (state) => JSON.stringify([state?.game_id, state?.play?.rules.version, state?.play?.seed, state?.problems.some(({ kind }) => kind === "load")]);

const wantedGame = () => new URLSearchParams(location.hash.slice(1)).get("game") ?? "";

/** The server's bench, as this tab knows it. The URL's fragment names the game. */
export class Bench {
  /** @type {State | null} */
  state = null;
  receivedAt = 0;
  online = false;
  /** @type {{ text: string, tone?: string } | null} The outcome of the last thing asked for. */
  toast = null;
  /** @type {(() => import("../page/ui/dom.js").Child) | null} */
  dialog = null;
  /** @type {Set<string>} The paths of the variables that are open. */
  expanded = new Set();

  #changed;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #expiry;
  #lastId = 0;
  #wanted = "";
  /** @type {Map<number, (reply: { error?: string, texts?: unknown, saved?: SavedTest }) => void>} */
  #waiting = new Map();
  /** @type {number | null} The step that the cursor is on its way to. */
  #target = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** Looks at the game that the URL now names. Nothing of the last one stays. */
  turn() {
    this.dialog = null;
    this.expanded.clear();
    this.connect();
    this.say(null);
  }

  /** @param {Bench["toast"]} toast */
  say(toast) {
    clearTimeout(this.#expiry);
    if (toast) this.#expiry = setTimeout(() => this.say(null), TOAST_MS);
    this.toast = toast;
    this.#changed();
  }

  connect() {
    this.#disconnect();
    const url = new URL("ws", location.href.replace(/^http/, "ws"));
    url.searchParams.set("game", (this.#wanted = wantedGame()));
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => this.expanded.size > 0 && this.do("expand", { paths: [...this.expanded] });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => {
      this.#disconnect();
      this.online = false;
      this.#retry = setTimeout(() => this.connect(), RETRY_MS);
      this.#changed();
    };
  }

  #disconnect() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    for (const settle of this.#waiting.values()) settle({ error: "the connection was lost" });
    this.#waiting.clear();
  }

  /** @param {{ state?: State, id?: number, error?: string, saved?: SavedTest }} message */
  #receive(message) {
    if (message.state) {
      if (!this.online || subjectOf(message.state) !== subjectOf(this.state)) this.say(null);
      Object.assign(this, { state: message.state, receivedAt: Date.now(), online: true });
      const hash = `#${new URLSearchParams({ game: message.state.game_id })}`;
      renewAssets(message.state.assets);
      // The folder may have been renamed. But a URL that has just changed is about to be followed.
      if (this.#wanted === wantedGame() && this.#wanted !== message.state.game_id) {
        history.replaceState(null, "", hash);
        this.#wanted = message.state.game_id;
      }
    }
    this.#waiting.get(message.id ?? 0)?.(message);
    this.#waiting.delete(message.id ?? 0);
    this.#changed();
  }

  /** Rejects with a Refusal. @param {string} type @param {object} [fields] @returns {Promise<SavedTest | undefined>} */
  request(type, fields) {
    this.say(null);
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Refusal("offline", "moonhall dev is not running");
      this.#waiting.set(++this.#lastId, ({ error, texts, saved }) => (error ? reject(Object.assign(new Refusal("invalid", error), { texts })) : resolve(saved)));
      this.#socket.send(JSON.stringify({ type, id: this.#lastId, ...fields }));
    });
  }

  /** Like request, but shows a refusal. @param {string} type @param {object} [fields] */
  do(type, fields) {
    return this.request(type, fields).catch((refusal) => {
      this.say({ text: refusal.message, tone: "error" });
      return undefined;
    });
  }

  get cursor() {
    return this.#target ?? this.state?.play?.cursor ?? 0;
  }

  /** Only one seek is under way at a time, so that dragging queues up no replays. @param {number} step */
  async seek(step) {
    const busy = this.#target !== null;
    this.#target = Math.max(0, Math.min(step, this.state?.play?.last ?? 0));
    if (busy) return;
    for (let sent; sent !== this.#target;) await this.do("seek", { step: (sent = this.#target) });
    this.#target = null;
    this.#changed();
  }

  /** @param {string} path */
  toggle(path) {
    if (!this.expanded.delete(path)) this.expanded.add(path);
    return this.do("expand", { paths: [...this.expanded] });
  }
}
