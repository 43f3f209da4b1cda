/** @import { GameInfo } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
import { Chat } from "../ui/chat.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, forReaders } from "../ui/parts.js";
import { span } from "../ui/words.js";
import { cover, titleOf } from "./common.js";
import { roomList } from "./rooms.js";
import { createRoom, playBots, quickMatch } from "./setup.js";

/** @param {Visit} visit @param {GameInfo} game */
function tile(visit, game) {
  return h("article.panel.tile", { key: game.id, "data-game": game.id, "aria-label": game.title },
    cover(game),
    h("div.blurb",
      h("header", h("h2", game.title), h("span.muted.seating", icon("people"), span(game.players), forReaders("players"))),
      h("p.muted", game.description)),
    h("div.ways",
      button([icon("plus"), "New room"], () => createRoom(visit, game), { class: "primary" }),
      game.players.max > 1 && [
        button([icon("bolt"), "Quick match"], () => quickMatch(visit, game)),
        button([icon("bot"), "Play bots"], () => visit.app.report(playBots(visit.client, game))),
      ]));
}

/** @type {Screen} */
export function hallScreen(visit) {
  const { app, client } = visit;
  const chat = new Chat((text, channel) => client.chat(text, channel));
  const rooms = roomList(visit);
  return () => [
    h("h1", "Choose a game"),
    client.queue && h("div.panel.queue", { role: "status" },
      h("span.spinner"), h("p", "Finding players for ", h("b", titleOf(client, client.queue)), "…"),
      button("Cancel", () => app.report(client.request("unqueue")))),
    h("div.tiles", client.games.map((game) => tile(visit, game))),
    h("div.split", rooms(), chat.view(client.chatLines, [{ name: "hall", write: true }])),
  ];
}
