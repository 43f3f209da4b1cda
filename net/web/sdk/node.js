// Node.js has no WebSocket of its own before version 22.
import WebSocket from "ws";
import { runBot as runBotWith } from "./bot.js";
import { connect as connectWith } from "./client.js";

export * from "./index.js";

/** @type {typeof import("./index.js").connect} */
export const connect = (url, token, options) => connectWith(url, token, { WebSocket, ...options });

/** @type {typeof import("./index.js").runBot} */
export const runBot = (url, token, bot) => runBotWith(url, token, { WebSocket, ...bot });
