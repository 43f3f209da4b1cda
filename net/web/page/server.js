// A packed game has packed/server.js in place of this.
import { Api } from "../sdk/index.js";

// Only this folder may use import.meta.url, as the page's modules are served joined into main.js.
export const SERVER = new URL("..", import.meta.url);

/** The page that stands between a table and a custom widget. */
export const FRAME = new URL("frame.html", SERVER).href;

/** Whether a designer can save over a game's files while they are shown. */
export const FILES_MAY_CHANGE = true;

/** @type {Pick<Api, "get" | "language">} For what anyone may read. */
export const openApi = new Api(SERVER);
