// The other files here are the first release's SDK, and never change. Two people play
// gomoku with it, through chat, a lost connection and a rematch.
import assert from "node:assert/strict";
import { WebSocket } from "ws";
import { Api, connect } from "./index.js";

const url = process.argv[2];
/** @type {WebSocket[]} */
const sockets = [];
class Tracked extends WebSocket {
  /** @param {string} address */
  constructor(address) {
    super(address);
    sockets.push(this);
  }
}

/** @param {string} name @param {number} row */
async function player(name, row) {
  const { token } = await new Api(url).guest(name);
  const client = connect(url, token, { WebSocket: Tracked });
  const move = async (/** @type {number} */ x) => {
    await client.until(() => client.status === "online" && client.game?.asks.length);
    await client.answer(client.game.asks[0], { x, y: row });
  };
  return { client, move };
}

const ada = await player("Ada", 1);
const bo = await player("Bo", 3);
const { room_id } = await ada.client.request("create", { game: "gomoku" });
await bo.client.request("join", { room_id });
await bo.client.request("ready");
await ada.client.request("start");
await ada.client.chat("good luck");

const before = ada.client.game;
sockets[0].terminate();
await ada.client.until(() => ada.client.status === "reconnecting");
await ada.client.until(() => ada.client.status === "online" && ada.client.game !== before);
for (let x = 1; x <= 5; x++) {
  await ada.move(x);
  if (x < 5) await bo.move(x);
}
await bo.client.until(() => bo.client.room.state === "finished");
assert.deepEqual(bo.client.game.result.winners, [1]);
assert.deepEqual(ada.client.chatLines.map(({ text }) => text), ["good luck"]);

await Promise.all([ada.client.request("rematch"), bo.client.request("rematch")]);
await bo.client.until(() => bo.client.you[0] === 1);
await bo.move(8);
console.log("played");
ada.client.close();
bo.client.close();
