/** @import * as Declared from "./index.js" */
/** @import { Ask, Client, MyGame } from "./index.js" */
import { connect } from "./client.js";

/** How often one ask is answered, if the rules refuse the answers. */
const MAX_TRIES = 10;
/** The pause before a table that was lost is taken up again. */
const RETRY_MS = 1000;

/** @param {Client} table */
const isDone = ({ room, you }) => !room || (["finished", "failed"].includes(room.state) && !room.seats[you[0] - 1]?.ready);

/** Lets whatever watches the process see that it has failed. @param {Error} error */
function failProcess(error) {
  console.error(error.message);
  const { process } = /** @type {{ process?: { exitCode?: unknown } }} */ (globalThis);
  if (process) process.exitCode = 1;
}

/** @type {typeof Declared.runBot} */
export function runBot(server, token, { answer, accepts = () => true, onError, ...options }) {
  const [warn, fail] = [onError ?? console.error, onError ?? failProcess];
  const hall = connect(server, token, options);
  /** By room. @type {Map<string, Client>} */
  const tables = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;
  let [looking, lookAgain, welcomes] = [false, false, 0];

  /** @param {Client} table @param {Ask} ask */
  async function reply(table, ask) {
    for (let tries = 1; table.status === "online" && table.game?.asks.some(({ id, answered }) => id === ask.id && !answered); tries++) {
      const value = await answer(ask, table);
      try {
        return await (value === undefined || value === null ? table.pass(ask) : table.answer(ask, value));
      } catch (refusal) {
        if (tries === MAX_TRIES) throw refusal;
      }
    }
  }

  /** Plays in a room until its game is over or the connection drops. @param {MyGame} game */
  async function sit({ room_id, rematch_offered }) {
    const table = connect(server, token, options);
    tables.set(room_id, table);
    table.on("status", (status) => status === "reconnecting" && table.close());
    table.on("ask", (ask) => table.room?.id === room_id && reply(table, ask).catch(warn));
    try {
      await table.request("join", { room_id });
      if (rematch_offered) await table.request("rematch");
      await table.until(() => isDone(table) || table.status === "closed");
    } finally {
      table.close();
      tables.delete(room_id);
      lookLater();
    }
  }

  /** @param {MyGame} game */
  async function attend(game) {
    const asked = game.invited || game.rematch_offered;
    if (tables.has(game.room_id) || (!asked && ["finished", "failed"].includes(game.state))) return;
    if (asked && !accepts(game)) await hall.request("leave", { room_id: game.room_id });
    else sit(game).catch(report);
  }

  /** Leaves out what an outage explains, of which the hall's connection may hear a moment later. @param {unknown} error */
  function report(error) {
    const before = welcomes;
    setTimeout(() => hall.status === "online" && welcomes === before && warn(error), RETRY_MS);
  }

  async function look() {
    lookAgain = true;
    if (looking) return;
    for (looking = true; lookAgain && hall.status === "online";) {
      lookAgain = false;
      try {
        for (const game of (await hall.myGames()).games) if (hall.status === "online") await attend(game);
      } catch (error) {
        report(error);
        lookLater();
      }
    }
    looking = false;
  }

  function lookLater() {
    if (hall.status === "closed") return;
    retry ??= setTimeout(() => {
      retry = undefined;
      void look();
    }, RETRY_MS);
  }

  hall.on("welcome", ({ user, room_id }) => {
    welcomes++;
    if (!user.bot) {
      fail(new Error(`${user.name} is not a bot account, and so can have only one connection`));
      return hall.close();
    }
    if (room_id) hall.request("away").catch(report);
    void look();
  });
  hall.on("my_games", look);
  hall.on("status", (status) => {
    if (status !== "closed") return;
    if (hall.closeReason !== "closed") fail(new Error(`the server has closed the bot's connection: ${hall.closeReason}`));
    clearTimeout(retry);
    for (const table of tables.values()) table.close();
  });
  return hall;
}
