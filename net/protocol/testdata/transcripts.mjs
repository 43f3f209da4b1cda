// Plays the transcripts on standard input to the JavaScript SDK, through a stand-in socket.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { connect } from "../../web/sdk/index.js";

const names = (list = []) => list.map(({ name }) => name);

const summary = ({ status, protocol, room, you, game, chatLines, notices }) => ({
  status, protocol, you,
  room: room?.state ?? null,
  view: game?.view ?? null,
  log: game?.log ?? [],
  undo: game?.undo ?? false,
  result: game?.result ?? null,
  asks: names(game?.asks),
  revisable: names(game?.revisable),
  actions: names(game?.actions),
  chat: chatLines.map(({ text }) => text),
  notices: notices.map(({ kind }) => kind),
});

async function play(steps) {
  let socket, reply, onDial = () => {};
  const sent = [];
  class Socket {
    readyState = 1;
    constructor() {
      socket = this;
      onDial();
    }
    send = (text) => sent.push(JSON.parse(text));
    close() {}
  }
  const client = connect("http://127.0.0.1/", "TOKEN", { WebSocket: Socket });
  for (const { send, receive, close, expect } of steps) {
    if (send?.type === "hello") {
      if (!socket) await new Promise((resolve) => (onDial = resolve));
      socket.onopen();
    } else if (send) {
      reply = client.request(send.type, send).then(({ type }) => type, ({ code }) => code);
    }
    if (send) assert.deepEqual(sent.splice(0), [send]);
    if (receive) socket.onmessage({ data: JSON.stringify(receive) });
    if (receive?.id) assert.equal(await reply, receive.code ?? "ok");
    if (close) {
      socket.onclose({ code: close });
      socket = null;
    }
    for (const key in expect) assert.deepEqual(summary(client)[key], expect[key]);
  }
  client.close();
}

for (const { name, steps } of (await json(process.stdin)).transcripts) {
  await play(steps);
  console.log("passed:", name);
}
