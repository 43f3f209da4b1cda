/** @import { Client, Notice } from "../../sdk/index.js" */
/** @import { App } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { atRoom, roomPath } from "../address.js";
import { site } from "../site.js";
import { h, hasTag } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { languagePicker } from "../ui/languages.js";
import { avatar, button, forReaders, iconButton, personName } from "../ui/parts.js";
import { dateTime } from "../ui/words.js";
import { brand } from "./brand.js";
import { layers, markTable, themeButton } from "./layers.js";
import { isStaff } from "./moderate.js";

const NOTICES_AT_ONCE = 3;
const OF_FRIENDS = ["friend_request", "friend"];
/** @type {Record<string, number>} The order of the kinds. Calls to a seat lapse, so older news must not hide them. */
const RANKS = { table: -2, challenge: -1, friend_request: 1, friend: 1, announcement: 2 };

/** How many games wait for the user. The one that they look at is known before the list is. @param {App} app @param {Client} client */
const turnsWaiting = (app, { room, game }) => app.seats.waitingBeside(room?.id).length + (game?.asks.length ? 1 : 0);

/** @param {App} app @param {Client} client */
function header(app, client) {
  const { user } = client;
  /** @param {string} path @param {Child} label @param {boolean} current */
  const link = (path, label, current) => h("a", { href: `#/${path}`, "aria-current": current && "page" }, label);
  const on = app.screenName;
  const waiting = turnsWaiting(app, client);
  return h("header.masthead",
    brand(),
    user && client.closeReason !== "banned" && h("nav", { "aria-label": t("Main") },
      link("", [t("Hall"), waiting > 0 && h("span.turns", { title: t("Games that wait for you: {waiting}", { waiting }) }, waiting)], on === ""),
      link("leaders", t("Leaderboard"), on === "leaders"),
      link(`user/${user.id}`, t("Profile"), location.hash === `#/user/${user.id}`),
      link("friends", t("Friends"), on === "friends"),
      isStaff(user) && link("moderation", t("Moderation"), on === "moderation"),
      user.admin && link("admin", t("Admin"), on === "admin")),
    languagePicker(),
    themeButton(),
    user && client.closeReason !== "banned" && h("a.me", { href: "#/account" }, forReaders(t("Your account")), avatar(user), personName(user.name)));
}

/** @param {App} app @param {Client} client */
function stopped(app, { closeReason }) {
  if (closeReason === "closed" || closeReason === "bad_token") return null;
  if (closeReason === "banned") return app.screen();
  return h("section.panel.notice", { role: "alert" },
    h("h1", t("You are playing somewhere else")),
    h("p", t("{site} was opened under your name in another tab or on another device, so this tab has stopped.", { site: site.name })),
    h("div.moves",
      button(t("Play here instead"), () => app.connect(app.api.token), { class: "primary" }),
      button(t("Be someone else here"), () => app.disconnect())));
}

/** @param {Notice} notice */
function whereToAnswer({ kind, room_id = "" }) {
  if (kind === "challenge" || kind === "table" || kind === "begun") return `#/${roomPath(room_id)}`;
  return kind === "friend_request" ? "#/friends" : "";
}

/** A challenge is worded here, where its game's title is known in the player's language. @param {App} app @param {Notice} notice */
function wordsOf({ seats }, { kind, room_id, text }) {
  const held = kind === "challenge" && seats.games.find((game) => game.room_id === room_id);
  if (!held || !held.challenger) return text;
  return t("{name} challenges you to a game of “{title}”.", { name: held.seats[held.challenger - 1].name, title: held.title });
}

/** Whether it is news of a room other than the one on screen, which may have the same name. @param {Client} client @param {Notice} notice */
const isFromElsewhere = ({ room }, notice) => Boolean(room && atRoom(room.id) && notice.room_id && notice.room_id !== room.id && !whereToAnswer(notice));

/**
 * What other players send waits while the user plays, so that nobody can disturb their table, and so does news
 * of another room. A challenge waits only for a live game.
 * @param {Client} client @param {Notice} notice
 */
function isTimely(client, notice) {
  const { room, you } = client;
  if (room?.state === "playing" && isFromElsewhere(client, notice)) return false;
  const playing = room?.state === "playing" && you.length > 0 && atRoom(room.id);
  const waits = OF_FRIENDS.includes(notice.kind ?? "") || (notice.kind === "challenge" && !room?.turn_seconds);
  return !(playing && waits) && !(location.hash && whereToAnswer(notice) === location.hash);
}

/** News of a new game is worth nothing once that is over. @param {App} app @param {Notice} notice */
const isStale = ({ seats }, { kind, room_id }) => kind === "begun" && !seats.games.some((game) => game.room_id === room_id && game.state === "playing");

/** The server sends these again on every return, until they are dismissed. @param {App} app @param {Client} client */
function storedNotices(app, client) {
  const rank = (/** @type {Notice} */ notice) => RANKS[notice.kind ?? ""] ?? 0;
  const all = client.notices.filter((notice) => isTimely(client, notice) && !isStale(app, notice)).sort((a, b) => rank(a) - rank(b));
  const atOnce = document.body.dataset.table ? 1 : NOTICES_AT_ONCE;
  const more = all.length > atOnce && t("{n} more after this", { n: all.length - atOnce });
  return all.slice(0, atOnce).map((notice, index) => {
    const details = [notice.kind === "announcement" && notice.by, notice.at && dateTime(notice.at), index === atOnce - 1 && more];
    return h("p.toast", { key: notice.notice_id, class: notice.level },
      h("span", isFromElsewhere(client, notice) && h("small.elsewhere", t("Earlier, in another room")), wordsOf(app, notice), h("small", details.filter(Boolean).join(" · "))),
      whereToAnswer(notice) && h("a.button.primary.small", { href: whereToAnswer(notice) }, t("Open")),
      iconButton("close", t("Dismiss"), () => app.report(client.dismiss(notice))));
  });
}

/** What is round every screen. @param {App} app */
export function shell(app) {
  const { client } = app;
  const closed = client?.status === "closed";
  const waiting = client && !closed ? turnsWaiting(app, client) : 0;
  document.title = [waiting > 0 && t("({waiting}) Your turn", { waiting }), client?.room?.title, site.name].filter(Boolean).join(" · ");
  const screen = client && closed ? stopped(app, client) : app.screen();
  markTable(screen, client);
  const trouble = client?.status === "reconnecting" ? t("Connection lost. Reconnecting…") : client?.stalled && t("The server is not answering…");
  const bare = hasTag(screen, "display");
  return [
    client && !bare && header(app, client),
    h("div.connection", { role: "status" }, trouble && h("p", h("span.spinner"), trouble)),
    h("div.bulletins", { role: "status" }, client && !closed && !bare && storedNotices(app, client)),
    h("main", { key: location.hash, "data-screen": client ? app.screenName : "entry" }, screen),
    layers(app, !closed || client.closeReason === "banned"),
  ];
}
