// In a packed game, this takes the place of ../server.js.
import { ask } from "./engine.js";

export const SERVER = new URL(".", location.href);

/** A sandboxed frame is not served by the service worker, so the pack has the whole page in its address. */
export const FRAME = document.documentElement.dataset.frame ?? "";

export const FILES_MAY_CHANGE = false;

/** @param {string} path @param {Record<string, string>} [query] */
const get = async (path, query) => JSON.parse(await ask(path === "translations" ? path : "help", query?.lang ?? openApi.language));

export const openApi = { get, language: "" };
