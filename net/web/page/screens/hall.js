/** @import { GameInfo } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
import { Chat } from "../ui/chat.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t, tParts } from "../ui/language.js";
import { button, forReaders } from "../ui/parts.js";
import { span } from "../ui/words.js";
import { pageLinks } from "./brand.js";
import { cover, titleOf } from "./common.js";
import { helpButton } from "./help.js";
import { roomList } from "./rooms.js";
import { botLevelPicker, createRoom, playAlone, playBots, playDaily, playOnTV, quickMatch } from "./setup.js";
import { yourTournaments } from "./tournament/list.js";
import { yourGames } from "./yours.js";

/** @param {GameInfo} game */
function credits({ author, release, license }) {
  const stated = [author && t("By {author}", { author }), release && t("Version {release}", { release }), license].filter(Boolean);
  return stated.length > 0 && h("small.credits", stated.map((part, i) => [i > 0 && " · ", h("bdi", part)]));
}

/** @param {Visit} visit @param {GameInfo} game */
function tile(visit, game) {
  return h("article.panel.tile", { key: game.id, "data-game": game.id, "aria-label": game.title },
    cover(game),
    h("div.blurb",
      h("header", h("h2", game.title), h("span.muted.seating", icon("people"), span(game.players), forReaders(t("{n|player|players}", { n: game.players.max }))), helpButton(visit.app, game.id)),
      h("p.muted", game.description), credits(game)),
    h("div.ways",
      button([icon("plus"), t("New room")], () => createRoom(visit, game), { class: "primary" }),
      game.players.min === 1 && button([icon("play"), t("Play alone")], () => visit.app.once(() => playAlone(visit.client, game))),
      game.players.max > 1 && [
        button([icon("bolt"), t("Quick match")], () => quickMatch(visit, game)),
        button([icon("bot"), t("Play bots")], () => visit.app.once(() => playBots(visit.client, game))),
        game.daily && button([icon("clock"), t("Daily")], () => playDaily(visit, game)),
        button([icon("tv"), t("Play on a TV")], () => visit.app.once(() => playOnTV(visit.client, game))),
      ]));
}

/** Takes the connection out of its room. A seat is kept, unless its live game is over. @param {Visit} visit */
export function stepOut({ app, client }) {
  const { room } = client;
  if (!room) return;
  const spent = !room.turn_seconds && (room.state === "finished" || room.state === "failed");
  if (spent) client.request("leave").catch(() => {}); // it is tried again after the next welcome
  else void app.seats.stepOut(client);
}

/** @type {Screen} */
export function hallScreen(visit) {
  const { app, client } = visit;
  const chat = new Chat((text, channel) => client.chat(text, channel));
  stepOut(visit);
  visit.onLeave(client.on("welcome", () => stepOut(visit)));
  const rooms = roomList(visit);
  const tournaments = yourTournaments(visit);
  return () => [
    yourGames(visit),
    tournaments(),
    h("div.heading", h("h1", t("Choose a game")), h("a.button.small", { href: "#/tournaments" }, icon("trophy"), t("Tournaments")), client.games.some((game) => game.bot_levels) && botLevelPicker()),
    client.queue && h("div.panel.queue", { role: "status" },
      h("span.spinner"), h("p", tParts("Finding players for {game}…", { game: h("b", titleOf(client, client.queue)) })),
      button(t("Cancel"), () => app.once(() => client.request("unqueue")))),
    h("div.tiles", client.games.map((game) => tile(visit, game))),
    h("div.split", rooms(), chat.view(client.room ? [] : client.chatLines, [{ name: "hall", write: true }])),
    pageLinks(),
  ];
}
