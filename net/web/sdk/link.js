/** @import { CloseReason, Data, Status } from "./index.js" */
import { Refusal } from "./api.js";

const CONNECTING = 0; // a socket's readyState
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5_000;
// A browser cannot see the server's pings, so after a silence it sends its own.
const QUIET_MS = 20_000;
const QUIET_IN_PLAY_MS = 3_000;
// An answer that takes this long is reported, but the socket is kept for as long as PATIENCE_MS.
const STALL_MS = 2_000;
const PATIENCE_MS = 10_000;

/** @type {Record<number, CloseReason | undefined>} */
const FINAL_CLOSE_CODES = { 4001: "bad_token", 4002: "replaced", 4003: "banned" };

/** @param {CloseReason | null} reason */
export const unreachable = (reason) =>
  reason ? new Refusal(reason, `the connection has ended (${reason})`) : new Refusal("offline", "there is no connection to the server");

/**
 * @typedef {object} LinkOwner
 * @property {() => WebSocket} dial
 * @property {(message: Data) => Data} translate
 * @property {(message: Data) => void} onMessage For all but replies.
 * @property {() => boolean} isInPlay Whether someone is following a live game, and must soon hear of a silent server.
 * @property {(stalled: boolean) => void} onStall
 * @property {(status: Status, reason: CloseReason | null) => void} onDrop
 */

/** A socket that says hello, pairs replies with requests, and reopens itself. */
export class Link {
  #token;
  #owner;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {CloseReason | null} */
  #closeReason = null;
  /** @type {Map<number, { resolve: (reply: Data) => void, reject: (refusal: Error) => void }>} */
  #pending = new Map();
  /** @type {string[]} What waits for the socket to open. */
  #unsent = [];
  #lastId = 0;
  #failures = 0;
  /** Whether something has been sent since the server was last heard. */
  #awaiting = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {string} token @param {LinkOwner} owner */
  constructor(token, owner) {
    this.#token = token;
    this.#owner = owner;
    this.#open();
  }

  /** @param {object} message @returns {Promise<Data>} */
  request(message) {
    return new Promise((resolve, reject) => {
      if (!this.#socket) throw unreachable(this.#closeReason);
      const text = JSON.stringify({ ...message, id: ++this.#lastId });
      this.#pending.set(this.#lastId, { resolve, reject });
      if (this.#socket.readyState === CONNECTING) this.#unsent.push(text);
      else this.#socket.send(text);
      // The reply may be slow for a reason of its own, so a ping decides.
      if (!this.#awaiting) this.#after(STALL_MS / 2, () => this.#probe());
      this.#awaiting = true;
    });
  }

  wake() {
    if (this.#socket) this.#probe();
    else if (!this.#closeReason) this.#open();
  }

  renew() {
    if (this.#socket) this.#drop();
  }

  close() {
    if (!this.#closeReason) this.#drop("closed");
  }

  /** @param {number} milliseconds @param {() => void} action */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #open() {
    const socket = (this.#socket = this.#owner.dial());
    this.#unsent = [JSON.stringify({ type: "hello", token: this.#token })];
    socket.onopen = () => this.#unsent.splice(0).forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => this.#receive(this.#owner.translate(JSON.parse(data)));
    socket.onclose = ({ code }) => this.#drop(FINAL_CLOSE_CODES[code]);
    socket.onerror = () => {}; // a close follows, but Node would throw first
    this.#awaiting = true;
    this.#after(PATIENCE_MS, () => this.#drop());
  }

  #probe() {
    this.request({ type: "ping" }).catch(() => {}); // any message at all ends the wait
    this.#after(STALL_MS, () => {
      this.#after(PATIENCE_MS - STALL_MS, () => this.#drop());
      this.#owner.onStall(true);
    });
  }

  /** @param {Data} message */
  #receive(message) {
    this.#awaiting = false;
    this.#after(QUIET_IN_PLAY_MS, () => (this.#owner.isInPlay() ? this.#probe() : this.#after(QUIET_MS - QUIET_IN_PLAY_MS, () => this.#probe())));
    this.#owner.onStall(false);
    if (message.type === "welcome") this.#failures = 0;
    const request = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (!request) this.#owner.onMessage(message);
    else if (message.type === "ok") request.resolve(message);
    else request.reject(new Refusal(message.code, message.message));
  }

  /** @param {CloseReason | null} reason Null to try again. */
  #drop(reason = null) {
    const socket = this.#socket;
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    this.#socket = null;
    this.#closeReason = reason;
    clearTimeout(this.#timer);
    for (const request of this.#pending.values()) request.reject(unreachable(reason));
    this.#pending.clear();
    if (!reason) {
      // At random within the upper half, so that a restarted server is not stormed.
      const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      this.#after((longest * (1 + Math.random())) / 2, () => this.#open());
    }
    this.#owner.onDrop(reason ? "closed" : "reconnecting", reason);
  }
}
