// What a person wrote must not draw a game's icons, though it is joined into the game's texts.
// So its colons get an invisible mark, which the table takes out again as it draws.
// Nor must a name in another script reorder the words round it.
import { isolatedIn } from "../../sdk/bidi.js";

const MARK = "\u2060";

/** @param {string} text */
export const quoted = (text) => isolatedIn("", text.includes(":") ? text.replace(/:(?=[a-z])/gi, `:${MARK}`).replace(/^([a-z]\w*):/i, `$1${MARK}:`) : text);

/** @param {string} text */
export const unquoted = (text) => (text.includes(MARK) ? text.replaceAll(`:${MARK}`, ":").replaceAll(`${MARK}:`, ":") : text);
