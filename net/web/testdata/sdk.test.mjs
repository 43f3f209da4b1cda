import assert from "node:assert/strict";
import { test } from "node:test";
import { Api, applyStep, connect, stageAfter } from "moonhall";
import WebSocket from "ws";

const url = process.env.SERVER_URL;
const guest = async (name) => (await new Api(url).guest(name)).token;

test("patches leave the game before as it was", () => {
  const before = applyStep(null, { now: 0, log: ["old"], view: { public: { list: [1, 2, 3], "a/b~": 1, kept: {} }, private: {} } });
  const copy = structuredClone(before);
  const after = applyStep(before, {
    now: 1, log: ["new"],
    patch: [
      { op: "remove", path: "/public/list/0" },
      { op: "add", path: "/public/list/1", value: 9 },
      { op: "add", path: "/public/list/-", value: 4 },
      { op: "replace", path: "/public/list/0", value: false },
      { op: "remove", path: "/public/a~1b~0" },
      { op: "add", path: "/public/__proto__", value: { polluted: 1 } },
      { op: "replace", path: "/public/__proto__/polluted", value: 2 },
    ],
  });
  assert.equal(JSON.stringify(after.view.public), '{"list":[false,9,3,4],"kept":{},"__proto__":{"polluted":2}}');
  assert.equal({}.polluted, undefined);
  assert.equal(after.view.public.kept, before.view.public.kept);
  assert.deepEqual(before, copy);
  assert.deepEqual(after.log, ["old", "new"]);
  assert.deepEqual(applyStep(after, { now: 2, view: before.view }).log, []);
});

test("an answered ask that may be revised no longer waits for the user", () => {
  const ask = { id: "a", remaining_ms: null, revise: true };
  const asked = applyStep(null, { now: 0, view: { public: {}, private: {} }, asks: [ask] });
  const answered = applyStep(applyStep(asked, { now: 1, asks: [{ ...ask, answered: true, answer: 3 }], answered: [1] }), { now: 2 });
  assert.deepEqual([asked.asks.length, asked.revisable, asked.answered], [1, [], []]);
  assert.deepEqual([answered.asks, answered.revisable[0].answer, answered.answered], [[], 3, [1]]);
});

test("a dropped connection comes back to the same ask", async () => {
  let socket;
  class Remembered extends WebSocket {
    constructor(address) {
      socket = super(address);
    }
  }
  const client = connect(url, await guest("Ada"), { WebSocket: Remembered });
  const asked = [];
  client.on("ask", (ask) => asked.push(ask));
  await Promise.all([client.request("create", { game: "gomoku" }), client.request("add_bot"), client.request("start")]);
  await client.until(() => asked.length === 1);
  await assert.rejects(client.answer(asked[0], { x: 0, y: 0 }), { name: "Refusal", code: "invalid" });

  socket.terminate();
  await client.until(() => client.status === "reconnecting");
  await assert.rejects(client.chat("anyone?"), { code: "offline" });
  await client.until(() => asked.length === 2);
  assert.equal(asked[1].id, asked[0].id);
  await client.answer(asked[0], { x: 2, y: 1 });
  await client.until(() => client.game.view.public.board[0][1] === 1);
  await client.request("leave");
  assert.deepEqual([client.room, client.game], [null, null]);
  client.close();
});

test("a replaced client and a bad token stop for good", async () => {
  const token = await guest("Bo");
  const first = connect(url, token);
  await first.request("ping");
  const second = connect(url, token);
  await assert.rejects(first.until(() => false), { code: "replaced" });
  second.close();
  await assert.rejects(connect(url, "wrong").until(() => false), { code: "bad_token" });
  await assert.rejects(new Api(url, "wrong").get("me"), { code: "unauthorized" });
});

test("retries back off, and a silent connection is given up", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(Math, "random", () => 1);
  const sockets = [];
  class Silent {
    sent = [];
    readyState = 1;
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text).type);
    }
    close() {}
  }
  const client = connect(url, "token", { WebSocket: Silent });
  for (const pause of [250, 500, 1000, 2000, 4000, 5000, 5000]) {
    const count = sockets.length;
    sockets.at(-1).onclose({ code: 1006 });
    t.mock.timers.tick(pause - 1);
    assert.equal(sockets.length, count);
    t.mock.timers.tick(1);
    assert.equal(sockets.length, count + 1);
  }
  sockets.at(-1).onopen();
  sockets.at(-1).onmessage({ data: '{"type":"welcome","room_id":null}' });
  const socket = sockets.at(-1);
  /** The requests of so many seconds, and whether the server is then reported. */
  const pass = (seconds) => {
    for (let n = 0; n < seconds; n++) t.mock.timers.tick(1000);
    return [socket.sent.splice(0).join(), client.stalled];
  };
  const seat = (room) => socket.onmessage({ data: JSON.stringify({ type: "room", you: [1], room: { id: "r", state: "playing", ...room } }) });
  assert.deepEqual([pass(19), pass(1)], [["hello", false], ["ping", false]], "in the hall");
  seat({ turn_seconds: 3600 });
  assert.deepEqual(pass(19), ["", false], "in a daily game");
  client.undo().catch(() => {});
  assert.deepEqual([pass(2), pass(1)], [["undo,ping", false], ["", true]], "after a request");
  seat({});
  assert.deepEqual([pass(2), pass(2), pass(1)], [["", false], ["ping", false], ["", true]], "in a live game");
  pass(7);
  assert.equal(client.status, "online");
  pass(1);
  assert.deepEqual([client.status, client.stalled], ["reconnecting", false]);
  client.close();
});

test("stageAfter walks choices and cells", () => {
  const last = { number: { min: 1, max: 2, step: 1 } };
  const place = { staged: true, cell: { width: 2, height: 2, only: [{ x: 1, y: 1 }, { x: 2, y: 1, next: last }] } };
  const ask = { staged: true, choices: [{ key: "a" }, { key: "b", next: place }] };
  const walks = [[], ["a"], ["b"], ["b", { x: 1, y: 1 }], ["b", { x: 2, y: 1 }], ["b", { x: 2, y: 1 }, 2], ["c", 1]];
  assert.deepEqual(walks.map((answers) => stageAfter(ask, answers)), [ask, null, place, null, last, null, null]);
});
