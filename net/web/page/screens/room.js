/** @import { Room } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
import { Table } from "../table/table.js";
import { Chat, roomChannels } from "../ui/chat.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { badge, button, iconButton } from "../ui/parts.js";
import { confirmFirst } from "./common.js";
import { door } from "./door.js";
import { roomName } from "./rooms.js";
import { invitation, waitingRoom } from "./waiting.js";

/** @param {Visit} visit @param {Room} room */
function heading(visit, room) {
  const { app, client } = visit;
  const leave = () => client.request("leave");
  const askToLeave = () => room.state === "playing" && client.you.length > 0
    ? confirmFirst(app, "Leave this game?", "You cannot come back to your seat. If others play on, a bot takes it.", "Leave", leave)
    : app.report(leave());
  return h("header.heading",
    h("div.grow", h("h1", room.title), h("bdi.muted", roomName(room)),
      h("small.muted.version", { title: "The version of the rules that this room plays" }, `Rules ${room.version}`)),
    room.rated && badge("Rated", "accent"),
    room.state !== "waiting" && iconButton("link", "Invite watchers", () => (app.dialog = { title: "Invite watchers", view: () => invitation(visit, room) })),
    button([icon("leave"), "Leave"], askToLeave, { class: "small" }));
}

/** @type {Screen} */
export function roomScreen(visit) {
  const { client, param } = visit;
  if (client.room?.id !== param) return door(visit);

  /** @param {string} text @param {string} channel */
  const say = (text, channel) => client.chat(text, channel);
  const chat = new Chat(say);
  const table = new Table({
    answer: (ask, value) => client.answer(ask, value),
    pass: (ask) => client.pass(ask),
    act: (name, value) => client.act(name, value),
    chat: say,
    rematch: () => client.request("rematch"),
    leave: () => client.request("leave"),
  });

  const asking = new AbortController();
  visit.onLeave(() => asking.abort());
  let askedFor = "";
  /** Sends the player to the page that the game began with, if it has one of its own. */
  function handOver() {
    const { room } = client;
    if (room?.state !== "playing") return;
    const folder = `games/${encodeURIComponent(room.folder ?? room.game)}/`;
    if (folder === askedFor) return;
    askedFor = folder;
    fetch(`${folder}page.json`, { signal: asking.signal }).then(async (response) => {
      if ((await response.json()).own) location.replace(`${folder}client/`);
    }).catch(() => {}); // every game can be played at the usual table
  }
  visit.onLeave(client.on("room", handOver));
  handOver();

  return () => {
    const { room, you, game, chatLines } = client;
    if (!room) return null;
    if (room.state === "waiting") return [heading(visit, room), waitingRoom(visit, room, chat.view(chatLines, roomChannels(you.length > 0)))];
    table.update({ room, you, game, chatLines });
    return [heading(visit, room), table.element];
  };
}
