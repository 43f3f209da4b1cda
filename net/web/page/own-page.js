// A game's own page runs in a sandbox, with a token for one room. sandbox.js is its side of this.
/** @import { Api, Room } from "../sdk/index.js" */
import { SERVER } from "./server.js";

const address = new URL(location.href);

/** Whether a game's own page has sent the player here. */
export const fromOwnPage = address.searchParams.get("from") === "game";

/** The page, such as games/chess/client/play.html, that has come for a token, until it gets one. */
let waitingPage = address.searchParams.get("page");

export const ownPageWaits = () => waitingPage !== null;

if (fromOwnPage) {
  for (const key of ["from", "page"]) address.searchParams.delete(key);
  history.replaceState(history.state, "", address);
}

/** Resolves with "" if the game has none. @param {Api} api @param {Room} room @param {AbortSignal} signal */
export async function ownPageAddress(api, room, signal) {
  const folder = `games/${encodeURIComponent(room.folder ?? room.game)}/`;
  const [, itsFolder, file = ""] = /^games\/([^/]+)\/client\/(.*)/.exec(waitingPage ?? "") ?? [];
  waitingPage = null;
  const { own } = await (await fetch(new URL(`${folder}page.json`, SERVER), { signal })).json();
  if (!own) return "";
  const { token, path } = await api.post(`rooms/${room.id}/token`);
  const client = new URL(`${path}${folder}client/`, SERVER);
  // Any link can name the file, and the token must go to this game alone.
  const wanted = new URL(`./${file}`, client);
  const sameGame = itsFolder?.split(/@|%40/)[0] === encodeURIComponent(room.game);
  const page = sameGame && wanted.href.startsWith(client.href) ? wanted : client;
  page.hash = `room-token=${token}${page.hash}`;
  return signal.aborted ? "" : page.href;
}
