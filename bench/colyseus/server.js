// Each game on Colyseus, twice: with synced state, and with plain messages.
import { defineRoom, defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import * as cards from "./cards.js";
import * as gomoku from "./gomoku.js";

const server = defineServer({
  transport: new WebSocketTransport(),
  greet: false,
  rooms: {
    gomoku_plain: defineRoom(gomoku.PlainRoom), gomoku_synced: defineRoom(gomoku.SyncedRoom),
    cards_plain: defineRoom(cards.PlainRoom), cards_synced: defineRoom(cards.SyncedRoom),
  },
});
await server.listen(Number(process.argv[2]), "127.0.0.1");
