/** @import { Client, Grant, User } from "../sdk/index.js" */
/** @import { Child } from "./ui/dom.js" */
import { Api, Refusal, connect } from "../sdk/index.js";
import { atRoom, opensOn, putHallBehind, roomPath } from "./address.js";
import { clearAlert, followAlerts, renewAlerts } from "./alerts.js";
import { bannedScreen } from "./screens/banned.js";
import { resetScreen } from "./screens/reset.js";
import { Seats } from "./seats.js";
import { TapGuard } from "./table/guard.js";
import { SERVER } from "./server.js";
import { answerOtherTabs, askOtherTabs, browserToken, forgetToken, keepToken, tabToken } from "./tokens.js";
import { Attempt } from "./ui/attempt.js";
import { mount } from "./ui/dom.js";
import { language, t, translations } from "./ui/language.js";
import { keepMutesFor } from "./ui/mutes.js";
import { sentence, whyRefused } from "./ui/words.js";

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
/** The controls after which something else may come under the finger. A table guards its own moves. */
const ONE_TAP = ":is(.button, a):not(.table *, .transport *), .outcome .button, .next";

/** @type {Record<string, string | undefined>} */
const WHY_LEFT = {
  kicked: t("You were removed from the room."),
  idle: t("You left the room, as nothing had happened for a long time."),
  expired: t("The room has closed, as its game was over."),
  closed: t("The room was closed."),
};

/** @param {Client} client */
const inDailySeat = ({ room, you }) => Boolean(room?.turn_seconds) && you.length > 0;

/** Who is signed in, and which screen they are on. */
export class App {
  api = Object.assign(new Api(SERVER), { language });
  /** @type {Client | null} */
  client = null;
  seats = new Seats(this.api, () => {});
  /** @type {Toast[]} */
  toasts = [];
  /** @type {{ title: string, view: () => Child } | null} */
  dialog = null;
  /** The name under which another tab of this browser plays. */
  otherTab = "";
  /** Whether the browser is on its way to a game's own page. */
  handingOver = false;
  /** Whether the user has asked for their token to be ended. */
  signingOut = false;
  screenName = "";
  /** @type {() => Child} */
  screen = () => null;

  #screens;
  #entry;
  /** @type {(() => void)[]} */
  #cleanUps = [];
  #busy = false;

  /** @param {Element} root @param {(app: App) => Child} shell @param {(app: App) => () => Child} entry @param {Record<string, Screen>} screens */
  constructor(root, shell, entry, screens) {
    this.#entry = entry;
    this.#screens = new Map(Object.entries(screens));
    this.redraw = mount(root, () => shell(this));
    const guard = new TapGuard(/** @type {HTMLElement} */ (root));
    root.addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest(ONE_TAP) && guard.arm(), true);
  }

  async start() {
    putHallBehind();
    followAlerts();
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
  keep({ token, user }) {
    keepToken(token, !user.guest);
  }

  /** @param {Grant} grant */
  signIn(grant) {
    this.keep(grant);
    this.connect(grant.token);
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
    const client = (this.client = connect(SERVER, token, { translations }));
    this.seats = new Seats(new Api(SERVER, token), this.redraw);
    this.seats.follow(client);
    this.#endVisit();
    client.on("change", this.redraw);
    client.on("notice", ({ text, level, notice_id, kind = "" }) => {
      if (!notice_id && kind !== "banned") this.toast(text, level, kind !== "queue_expired"); // the shell shows the others
      this.toasts = this.toasts.filter((toast) => toast.text !== WHY_LEFT[kind]); // the notice says it better
    });
    client.on("error", ({ code, message }) => SHOWN_ELSEWHERE.includes(code) || this.toast(sentence(message), "error"));
    client.on("left", ({ reason }) => {
      this.toast(WHY_LEFT[reason]);
      if (WHY_LEFT[reason]) void this.seats.stepOut(client); // which brings the hall's chat
    });
    client.on("status", (status) => {
      Attempt.online = status === "online";
      if (Attempt.online) this.toasts = this.toasts.filter(({ level }) => level !== "offline");
      if (client.closeReason === "banned") this.#visit();
      if (client.closeReason !== "bad_token" || this.signingOut) return;
      this.signOut();
      this.toast(t("You have been signed out."));
    });
    const stop = client.on("welcome", ({ room_id, user }) => {
      stop();
      keepMutesFor(user.id);
      renewAlerts(this);
      client.until(() => !room_id || client.room).then(() => this.#follow(client), () => {}); // the shell says why it closed
    });
  }

  /** Keeps the screen with the user, as they come to a room or its game begins. @param {Client} client */
  #follow(client) {
    let before = client.room;
    client.on("change", () => {
      const { room } = client;
      const moved = room?.id !== before?.id || room?.game_id !== before?.game_id;
      before = room;
      if (!room || !moved || atRoom(room.id)) return;
      if (!inDailySeat(client) || !this.#occupied()) return this.open(roomPath(room.id));
      void this.seats.stepOut(client);
      this.toast(t("Your daily game of {title} has begun. It is under “Your games”.", { title: room.title }), "info", true);
    });
    const { room } = client;
    const onHall = !location.hash.split("/")[1];
    if (room && onHall && opensOn(room)) this.open(roomPath(room.id));
    else this.#visit();
  }

  /** Whether the user is in the middle of something other than asking for a room. */
  #occupied() {
    if (this.#busy || Attempt.running > 0) return false;
    return this.screenName !== "" || Boolean(this.dialog) || [...document.querySelectorAll("input")].some(({ value }) => value);
  }

  /** Goes to a screen, from which Back returns to this one. @param {string} path */
  open(path) {
    history.pushState({}, "", `#/${path}`);
    this.#visit();
  }

  /** Goes to a screen in place of this one. @param {string} path */
  go(path) {
    history.replaceState({}, "", `#/${path}`);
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
    const visit = client && { app: this, client, param, onLeave: (/** @type {() => void} */ cleanUp) => void this.#cleanUps.push(cleanUp) };
    if (name === "room") void clearAlert(param);
    if (name !== "" && client?.room && inDailySeat(client) && !atRoom(client.room.id)) void this.seats.stepOut(client); // the hall does so itself
    if (name === "reset") this.screen = resetScreen(this, param);
    else if (!visit) this.screen = this.#entry(this);
    else if (client.closeReason === "banned") this.screen = bannedScreen(visit);
    else if (!client.user) return;
    else if (!screen) this.go("");
    else this.screen = screen(visit);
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

  /** Like report, but does nothing while the last such work is under way. @param {() => Promise<unknown>} work */
  async once(work) {
    if (this.#busy) return;
    this.#busy = true;
    await this.report(work()).finally(() => (this.#busy = false));
  }

  /** Shows a refusal that has no place of its own on the screen. @param {Promise<unknown>} work */
  async report(work) {
    try {
      await work;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.toast(whyRefused(error), error.code === "offline" ? "offline" : "error");
    }
    this.redraw();
  }
}
