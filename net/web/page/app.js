/** @import { Client, Grant, User } from "../sdk/index.js" */
/** @import { Child } from "./ui/dom.js" */
import { Api, Refusal, connect } from "../sdk/index.js";
import { SERVER, answerOtherTabs, askOtherTabs, browserToken, forgetToken, keepToken, tabToken } from "./tokens.js";
import { mount } from "./ui/dom.js";
import { sentence } from "./ui/words.js";

/**
 * @typedef {object} Visit One stay on a screen.
 * @property {App} app
 * @property {Client & { user: User }} client
 * @property {string} param The part of the address after the screen's name.
 * @property {(cleanUp: () => void) => void} onLeave
 */
/** @typedef {(visit: Visit) => () => Child} Screen Begins a visit, and returns its view. */
/** @typedef {{ text: string, level: string }} Toast */

const TOAST_MS = 6000;
const SHOWN_ELSEWHERE = ["game_failed", "unauthorized", "banned"];

/** @type {Record<string, string | undefined>} */
const WHY_LEFT = {
  kicked: "You were removed from the room.",
  idle: "You left the room, as nothing had happened for a long time.",
  expired: "The room has closed, as its game was over.",
  closed: "The room was closed.",
};

/** Who is signed in, and which screen they are on. */
export class App {
  api = new Api(SERVER);
  /** @type {Client | null} */
  client = null;
  /** @type {Toast[]} */
  toasts = [];
  /** @type {{ title: string, view: () => Child } | null} */
  dialog = null;
  /** The name under which another tab of this browser plays. */
  otherTab = "";
  screenName = "";
  /** @type {() => Child} */
  screen = () => null;

  #screens;
  #entry;
  /** @type {(() => void)[]} */
  #cleanUps = [];

  /** @param {Element} root @param {(app: App) => Child} shell @param {(app: App) => () => Child} entry @param {Record<string, Screen>} screens */
  constructor(root, shell, entry, screens) {
    this.#entry = entry;
    this.#screens = new Map(Object.entries(screens));
    this.redraw = mount(root, () => shell(this));
  }

  async start() {
    addEventListener("hashchange", () => this.#visit());
    addEventListener("online", () => this.client?.wake());
    // A page that is kept for the Back button would keep its socket, and seem to be online.
    addEventListener("pagehide", () => this.client?.close());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    document.addEventListener("visibilitychange", () => document.hidden || this.client?.wake());
    answerOtherTabs((token) => (token === this.api.token && this.client?.status !== "closed" ? this.client?.user?.name : undefined));
    const token = tabToken() ?? browserToken();
    if (token && !tabToken()) this.otherTab = await askOtherTabs(token);
    if (token && !this.otherTab) this.connect(token);
    else this.#visit();
  }

  /** @param {Grant} grant */
  signIn({ token, user }) {
    keepToken(token, !user.guest);
    this.connect(token);
  }

  /** Shows the entry screen. The token stays good. */
  disconnect() {
    this.client?.close();
    this.client = null;
    this.api.token = "";
    this.#visit();
  }

  signOut() {
    forgetToken(this.api.token);
    this.disconnect();
  }

  /** @param {string} token */
  connect(token) {
    this.client?.close();
    this.api.token = token;
    this.otherTab = "";
    keepToken(token, false);
    const client = (this.client = connect(SERVER, token));
    this.#endVisit();
    client.on("change", this.redraw);
    client.on("notice", ({ text, level }) => this.toast(text, level, true));
    client.on("error", ({ code, message }) => SHOWN_ELSEWHERE.includes(code) || this.toast(sentence(message), "error"));
    client.on("left", ({ reason }) => this.toast(WHY_LEFT[reason]));
    client.on("status", () => {
      if (client.closeReason !== "bad_token") return;
      this.signOut();
      this.toast("You have been signed out.");
    });
    const stop = client.on("welcome", ({ room_id }) => {
      stop();
      client.until(() => !room_id || client.room).then(() => this.#follow(client), () => {}); // the shell says why it closed
    });
  }

  /** Keeps the screen with the user, as they come to a room, begin a game or leave. @param {Client} client */
  #follow(client) {
    let before = client.room;
    client.on("change", () => {
      const { room } = client;
      const moved = room?.id !== before?.id || (room?.game_id !== before?.game_id && this.screenName !== "room");
      before = room;
      if (moved && (room || this.screenName === "room")) this.go(room ? `room/${room.id}` : "");
    });
    this.#visit();
  }

  /** Goes to a screen in place of this one. @param {string} path */
  go(path) {
    history.replaceState(null, "", `#/${path}`);
    this.#visit();
  }

  /** Closes this dialog, and not one that the user has opened by then. @param {Promise<unknown>} work */
  async closeDialogAfter(work) {
    const { dialog } = this;
    await work;
    if (this.dialog === dialog) this.dialog = null;
  }

  #endVisit() {
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
    this.dialog = null;
    this.screen = () => null;
    this.redraw();
  }

  #visit() {
    this.#endVisit();
    const client = /** @type {Visit["client"] | null} */ (this.client);
    const [name = "", param = ""] = location.hash.split("/").slice(1);
    const screen = this.#screens.get(name);
    this.screenName = name;
    if (!client) this.screen = this.#entry(this);
    else if (!client.user) return;
    else if (!screen) this.go("");
    else if (name === "" && client.room) this.go(`room/${client.room.id}`);
    else this.screen = screen({ app: this, client, param, onLeave: (cleanUp) => this.#cleanUps.push(cleanUp) });
    scrollTo(0, 0);
  }

  /** @param {string | undefined} text @param {string} [level] @param {boolean} [stays] Until it is dismissed. */
  toast(text, level = "info", stays = false) {
    if (!text) return;
    const toast = { text, level };
    this.toasts = [...this.toasts.filter((other) => other.text !== text).slice(-2), toast];
    if (!stays) setTimeout(() => this.dismiss(toast), TOAST_MS);
    this.redraw();
  }

  /** @param {Toast} toast */
  dismiss(toast) {
    this.toasts = this.toasts.filter((other) => other !== toast);
    this.redraw();
  }

  /** Shows a refusal that has no place of its own on the screen. @param {Promise<unknown>} work */
  async report(work) {
    try {
      await work;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.toast(sentence(error.message), "error");
    }
    this.redraw();
  }
}
