// Whose chat a player would rather not read. This browser alone knows, for each of its users.
import { kept } from "../../sdk/storage.js";

/** @typedef {[id: string, name: string][]} Muted */

let ownId = "";

const key = () => `moonhall:muted:${ownId}`;

/** @param {string} userId */
export const keepMutesFor = (userId) => (ownId = userId);

/** @param {string} userId */
export const canMute = (userId) => Boolean(ownId && userId) && userId !== ownId;

/** @returns {Map<string, string>} Names by id. */
export const muted = () => new Map(/** @type {Muted} */ (JSON.parse(kept.getItem(key()) ?? "[]")));

/** @param {string} userId @param {string} name */
export const mute = (userId, name) => kept.setItem(key(), JSON.stringify([...muted().set(userId, name)]));

/** @param {string} userId */
export const unmute = (userId) => kept.setItem(key(), JSON.stringify([...muted()].filter(([id]) => id !== userId)));
