// The marks of a bot account: a user whom a program plays. The server's own bots have no user.
import { t } from "./language.js";
import { badge } from "./parts.js";

/** @typedef {{ bot?: boolean, id?: string, user_id?: string, left?: boolean }} Somebody A user, a seat or a line of chat. */

/** @param {Somebody} somebody */
export const isBotAccount = ({ bot, id, user_id, left }) => Boolean(bot && (id ?? user_id) && !left);

/** Whether the server plays a seat, as its own bot or for a leaver. @param {Somebody} seat */
export const serverPlays = (seat) => Boolean(seat.bot) && !isBotAccount(seat);

/** @param {Somebody} somebody */
export const botBadge = (somebody) => isBotAccount(somebody) && badge(t("bot"), "accent");

/** For a name within a text. @param {Somebody & { name: string }} somebody */
export const markedName = (somebody) => (isBotAccount(somebody) ? t("{name} (bot)", { name: somebody.name }) : somebody.name);
