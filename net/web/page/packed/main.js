// The page of a packed game: one game, on this device.
/** @import { Client, Room, User } from "../../sdk/index.js" */
/** @import { Sitting } from "../surface.js" */
import { connect } from "../../sdk/index.js";
import { confirmFirst } from "../screens/common.js";
import { helpButton } from "../screens/help.js";
import { layers, markTable, themeButton } from "../screens/layers.js";
import { lineup } from "../screens/waiting.js";
import { Surface } from "../surface.js";
import { DeviceTable, movesOf } from "../table/device.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { language, t, translations } from "../ui/language.js";
import { languagePicker } from "../ui/languages.js";
import { button, iconButton } from "../ui/parts.js";
import { saveFile } from "../ui/save.js";
import { GAME, Socket, ask, engine } from "./engine.js";
import { openApi } from "./server.js";
import { titleScreen } from "./title.js";
import { keepOffline } from "./updates.js";

const download = async () => saveFile(GAME, await ask("export"));

/** @param {Sitting} sitting @param {Room} room */
function askToLeave({ app, client }, room) {
  const leave = () => client.request("leave");
  if (room.state !== "playing") return app.once(leave);
  return confirmFirst(app, t("Leave this game?"), t("It ends, and you cannot come back to it."), t("Leave"), leave);
}

/** @param {Sitting} sitting @param {Room} room @param {DeviceTable} table */
function heading(sitting, room, table) {
  const { app } = sitting;
  return h("header.heading",
    h("div.grow", h("h1", room.title)),
    table.passButton(),
    languagePicker(),
    helpButton(app, room.game),
    room.state !== "waiting" && iconButton("download", t("Download this game, to send to its designer"), () => app.report(download())),
    button([icon("leave"), room.state === "waiting" ? t("Back") : t("New game")], () => askToLeave(sitting, room), { class: "small" }));
}

/** @param {string} title @param {string} text @param {string} verb */
const stopped = (title, text, verb) =>
  h("section.panel.notice", { role: "alert" }, h("h1", title), h("p", text), h("div.moves", button(verb, () => location.reload(), { class: "primary" })));

function start() {
  openApi.language = language;
  const client = /** @type {Client & { user: User }} */ (connect(location.href, "", { translations, WebSocket: Socket }));
  /** @type {Surface} */
  const app = Object.assign(new Surface(document.body, view), { client });
  const sitting = { app, client };
  const table = new DeviceTable({ ...movesOf(client), rematch: () => client.request("rematch") }, app.redraw);
  const title = titleScreen(sitting);
  const update = keepOffline(app.redraw);

  function screen() {
    const { room, games } = client;
    if (engine.replaced) return stopped(t("You are playing somewhere else"), t("This game is open in another tab."), t("Play here instead"));
    if (engine.failure) return stopped(t("The game has stopped"), engine.failure, t("Try again"));
    if (!room) return games[0] && [h("header.heading", h("div.grow"), languagePicker(), themeButton(), helpButton(app, GAME)), title(games[0])];
    if (room.state === "waiting") return [heading(sitting, room, table), lineup(sitting, room)];
    table.update({ room, you: client.you, game: client.game, device: client.device });
    return [heading(sitting, room, table), table.element];
  }

  function view() {
    if (update.ready && client.user && !client.room) location.reload();
    const shown = screen();
    markTable(shown, client);
    document.title = client.games[0]?.title ?? document.title;
    return [
      engine.unsaved && h("p.unsaved", { role: "status" }, t("This browser cannot save the game. It lasts until you close the page.")),
      h("main.packed", { "data-screen": client.room ? "room" : "title" }, shown),
      layers(app),
    ];
  }

  client.on("change", app.redraw);
  engine.addEventListener("change", app.redraw);
  document.addEventListener("visibilitychange", () => document.hidden || client.wake());
}

document.getElementById("splash")?.remove();
if (!document.getElementById("too-old")) start();
