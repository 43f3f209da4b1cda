/** @import { Room } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { markEntered, roomPath } from "../address.js";
import { ownPageAddress } from "../own-page.js";
import { DeviceTable, isShared, movesOf } from "../table/device.js";
import { serverPlays } from "../ui/bots.js";
import { Chat, roomChannels } from "../ui/chat.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { languagePicker } from "../ui/languages.js";
import { badge, button, iconButton } from "../ui/parts.js";
import { turnLength } from "../ui/words.js";
import { challenge, opponents } from "./challenge.js";
import { commentButton } from "./comment.js";
import { confirmFirst, wayOut } from "./common.js";
import { display } from "./display.js";
import { door } from "./door.js";
import { suggestAccount } from "./guest.js";
import { helpButton } from "./help.js";
import { Missed } from "./recap.js";
import { roomName } from "./rooms.js";
import { backToTournament, pathAround } from "./tournament/words.js";
import { invitation, waitingRoom } from "./waiting.js";
import { whoIsAway } from "./vacation.js";
import { nextGame } from "./yours.js";

/** Whether a watcher could play: in a bot's place, or round a display in the next game. @param {Room} room */
const hasSeatToTake = (room) =>
  room.late_join || (room.display && room.seats.filter((seat) => !serverPlays(seat)).length + (room.next?.length ?? 0) < room.seat_count);

/** Leaves at once if that costs nothing, and else says what it costs. @param {Visit} visit @param {Room} room */
function askToLeave({ app, client }, room) {
  const leave = () => client.request("leave");
  const keepSeat = h("a.button", { href: "#/" }, t("Step out, and keep my seat"));
  if (room.kept_until && room.group && client.you.length > 0) {
    return confirmFirst(app, t("Leave this game?"), t("You cannot come back to your seat."), t("Leave"), leave, keepSeat);
  }
  if (room.state !== "playing" || client.you.length === 0 || client.game?.released) return app.once(leave);
  if (room.seats.every((seat) => serverPlays(seat) || (seat.shares ?? seat.seat) === client.you[0])) {
    return confirmFirst(app, t("Leave this game?"), t("It ends, and you cannot come back to it."), t("Leave"), leave, keepSeat);
  }
  const cost = room.rated ? t("Leaving counts as a loss, and can lower your rating.") : t("Leaving counts as a loss.");
  return confirmFirst(app, t("Leave this game?"), [cost, " ", t("You cannot come back to your seat.")], t("Leave and lose"), leave, keepSeat);
}

/** @param {Visit} visit @param {Room} room @param {Child} [tool] */
function heading(visit, room, tool) {
  const { app } = visit;
  const waiting = app.seats.waitingBeside(room.id).length;
  return h("header.heading",
    wayOut(waiting),
    h("div.grow", h("h1", room.title), h("bdi.muted", roomName(room)),
      room.turn_seconds && h("span.muted.pace", turnLength(room.turn_seconds))),
    room.rated && badge(t("Rated"), "accent"),
    tool,
    languagePicker(),
    helpButton(app, room.game),
    room.state !== "waiting" && iconButton("link", t("Invite watchers"), () => (app.dialog = { title: t("Invite watchers"), view: () => [invitation(visit, room), h("small.version", t("Version {version}", { version: room.version }))] })),
    button([icon("leave"), t("Leave")], () => askToLeave(visit, room), { class: "small" }));
}

/** Sends the player to the page that the game began with, if it has one of its own. @param {Visit} visit */
function handOverToOwnPage({ app, client, param, onLeave }) {
  const asking = new AbortController();
  let askedFor = "";
  function handOver() {
    const { room } = client;
    if (room?.id !== param || room.state !== "playing" || isShared(client)) return;
    const folder = room.folder ?? room.game;
    if (folder === askedFor) return;
    askedFor = folder;
    ownPageAddress(app.api, room, asking.signal).then((address) => {
      if (!address) return;
      app.handingOver = true; // the tab is hidden as it goes, and that page must find the player here
      location.replace(address);
    }).catch(() => {}); // every game can be played at the usual table
  }
  onLeave(() => asking.abort());
  onLeave(client.on("room", handOver));
  handOver();
}

/**
 * Keeps the connection on this room for as long as it is on screen. A daily game in a
 * hidden tab is not being looked at: its notices must be sent, and its recap kept.
 * @param {Visit} visit @param {() => boolean} isDailySeat @param {string} exit The path to go to once the user is out of it.
 */
function keepLooking({ app, client, param, onLeave }, isDailySeat, exit) {
  let here = true;
  const ignore = () => {}; // it is looked at again after the next welcome
  async function settle() {
    if (client.status !== "online") return;
    const looking = client.room?.id === param;
    if (document.hidden && isDailySeat() && !app.handingOver) {
      if (looking) await app.seats.stepOut(client);
    } else if (!looking) {
      const held = await app.seats.holds(param);
      if (here && !held) app.go(exit);
      else if (here) await client.request("join", { room_id: param }).catch(ignore);
    }
  }
  document.addEventListener("visibilitychange", settle);
  onLeave(() => {
    here = false;
    document.removeEventListener("visibilitychange", settle);
  });
  onLeave(client.on("welcome", ({ room_id }) => room_id === param || settle()));
  onLeave(client.on("room", () => document.hidden && settle()));
  onLeave(client.on("left", ({ room_id, reason }) => room_id === param && (reason === "away" ? settle() : app.go(exit))));
  settle();
}

/** @param {Visit} visit @param {Room} first @returns {() => Child} */
function inside(visit, first) {
  const { app, client, param, onLeave } = visit;
  if (first.display === client.user.id) return display(visit, first);
  const missed = new Missed(visit);
  /** @type {import("../table/types.js").TableState & { room: Room }} The last that is known of this room. */
  let known = { room: first, you: client.you, game: null };

  /** @param {string} text @param {string} channel */
  const say = (text, channel) => client.chat(text, channel);
  /** @param {Promise<unknown>} move */
  const caughtUp = (move) => move.then(() => missed.clear());
  const chat = new Chat(say);
  const table = new DeviceTable({
    ...movesOf(client),
    challenge: first.group ? undefined : () => challenge(visit, opponents(visit, known.room), known.room),
    answer: (ask, value) => caughtUp(client.answer(ask, value)),
    pass: (ask) => caughtUp(client.pass(ask)),
    chat: say,
    rematch: first.group ? undefined : () => client.request("rematch").then(() => missed.clear()),
    leave: pathAround(first) ? undefined : () => client.request("leave"),
  }, app.redraw);
  const takeSeat = button(t("Take a seat"), () => app.once(() => client.request("join", { room_id: param })), { class: "primary small" });
  function onward() {
    const { room, you, game } = known;
    const over = room.state !== "playing";
    if (room.next?.some(({ user_id }) => user_id === client.user.id)) return h("p.up-next", { role: "status" }, t("You are in the next game."));
    const next = game && (you.length > 0 ? nextGame(visit, room) : hasSeatToTake(room) && takeSeat);
    return [you.length > 0 && commentButton(visit, room), next || ((over || you.length === 0) && backToTournament(room, over))];
  }

  markEntered();
  onLeave(() => { // word of a rematch has been read here, and is of no use elsewhere
    for (const notice of client.notices) if (notice.kind === "partner_left" && notice.room_id === param) client.dismiss(notice).catch(() => {});
  });
  handOverToOwnPage(visit);
  keepLooking(visit, () => Boolean(known.room.turn_seconds) && known.you.length > 0, pathAround(first));
  if (first.turn_seconds && first.state !== "finished" && client.you.length > 0) suggestAccount(visit, roomPath(param));

  return () => {
    if (client.room?.id === param) known = { room: client.room, you: client.you, game: client.game, device: client.device, chatLines: client.chatLines };
    const { room, you, chatLines = [] } = known;
    if (room.state === "waiting") return [heading(visit, room), waitingRoom(visit, room, chat.view(chatLines, roomChannels(you.length > 0)))];
    const { moment } = missed;
    table.update(moment
      ? { ...known, room: { ...room, state: "playing" }, game: moment, still: true }
      : { ...known, offline: client.status !== "online" || client.stalled, onward: onward() });
    const wentBack = room.went_back && h("p.went-back", t("This game went back to an earlier point, and is unrated."));
    const away = whoIsAway(room);
    return [heading(visit, room, table.passButton()), wentBack, away && h("p.away", away), missed.view(), table.element];
  };
}

/** @type {Screen} */
export function roomScreen(visit) {
  const { client, param, onLeave } = visit;
  if (client.room?.id === param) return inside(visit, client.room);
  /** @type {() => Child} */
  let view = door(visit);
  const stop = client.on("room", ({ room }) => {
    if (room.id !== param) return;
    stop();
    view = inside(visit, room);
  });
  onLeave(stop);
  return () => view();
}
