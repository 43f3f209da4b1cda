/** @import { Client, Grant, User } from "../sdk/index.js" */
/** @import { Child } from "./ui/dom.js" */
import { Api, connect } from "../sdk/index.js";
import { atRoom, opensOn, putHallBehind, roomPath } from "./address.js";
import { clearAlert, followAlerts, renewAlerts } from "./alerts.js";
import { finishWithProvider, isBackFromProvider } from "./provider.js";
import { bannedScreen } from "./screens/banned.js";
import { enterScreen } from "./screens/enter.js";
import { formerGuestScreen } from "./screens/former-guest.js";
import { offerModeration } from "./screens/moderate.js";
import { resetScreen } from "./screens/reset.js";
import { Seats } from "./seats.js";
import { SERVER } from "./server.js";
import { Surface } from "./surface.js";
import { answerOtherTabs, askOtherTabs, browserToken, forgetToken, keepToken, tabToken } from "./tokens.js";
import { Attempt } from "./ui/attempt.js";
import { offerBlocks } from "./ui/blocks.js";
import { language, t, translations } from "./ui/language.js";
import { sentence } from "./ui/words.js";
import { renewWebhook } from "./webhook.js";

/**
 * @typedef {object} Visit One stay on a screen.
 * @property {App} app
 * @property {Client & { user: User }} client
 * @property {string} param The part of the address after the screen's name.
 * @property {(cleanUp: () => void) => void} onLeave
 */
/** @typedef {(visit: Visit) => () => Child} Screen Begins a visit, and returns its view. */

const SHOWN_ELSEWHERE = ["game_failed", "unauthorized", "banned", "sign_in_off"];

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
export class App extends Surface {
  api = Object.assign(new Api(SERVER), { language });
  seats = new Seats(this.api, () => {});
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
  /** Whether the token is a guest's, where guests have been turned off. */
  #formerGuest = false;
  /** @type {(() => void)[]} */
  #cleanUps = [];

  /** @param {Element} root @param {(app: App) => Child} shell @param {(app: App) => () => Child} entry @param {Record<string, Screen>} screens */
  constructor(root, shell, entry, screens) {
    super(root, () => shell(this));
    this.#entry = entry;
    this.#screens = new Map(Object.entries(screens));
  }

  async start() {
    const signedIn = isBackFromProvider() && (await finishWithProvider(this));
    putHallBehind();
    followAlerts();
    addEventListener("hashchange", () => this.#visit());
    addEventListener("online", () => this.client?.wake());
    // A page that is kept for the Back button would keep its socket, and seem to be online.
    addEventListener("pagehide", () => this.client?.close());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    document.addEventListener("visibilitychange", () => document.hidden || this.client?.wake());
    answerOtherTabs((token) => (token === this.api.token && this.client?.status !== "closed" ? this.client?.user?.name : undefined));
    if (signedIn) return;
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
    this.#formerGuest = false;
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
    this.#formerGuest = false;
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
    client.on("room", ({ room }) => {
      const seen = client.notices.find(({ kind, room_id }) => kind === "begun" && room_id === room.id && atRoom(room.id));
      if (seen) this.report(client.dismiss(seen));
    });
    client.on("error", ({ code, message }) => SHOWN_ELSEWHERE.includes(code) || this.toast(sentence(message), "error"));
    client.on("error", ({ code }) => {
      if (code !== "sign_in_off") return;
      client.close(); // before the server does, which would have the token forgotten
      this.client = null;
      this.#formerGuest = true;
      this.#visit();
    });
    client.on("left", ({ reason, room_id }) => {
      const told = client.notices.some((notice) => notice.room_id === room_id && (notice.kind === "called_off" || notice.kind === "expired"));
      if (!told) this.toast(WHY_LEFT[reason]);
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
    const stop = client.on("welcome", ({ room_id }) => {
      stop();
      offerBlocks(this);
      offerModeration(this);
      renewAlerts(this);
      renewWebhook(this);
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
    if (this.busy || Attempt.running > 0) return false;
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
    else if (name === "enter") this.screen = enterScreen(this);
    else if (!visit) this.screen = this.#formerGuest ? formerGuestScreen(this) : this.#entry(this);
    else if (client.closeReason === "banned") this.screen = bannedScreen(visit);
    else if (!client.user) return;
    else if (!screen) this.go("");
    else this.screen = screen(visit);
    scrollTo(0, 0);
  }
}
