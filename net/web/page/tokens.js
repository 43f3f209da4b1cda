// A tab keeps its own token, so that two tabs can be two players. The browser
// keeps one more, with which new tabs begin, and those of guests who made way for an account.
import { tokenKey } from "../sdk/api.js";
import { kept, keptInTab } from "../sdk/storage.js";
import { SERVER } from "./server.js";

const ANSWER_MS = 150;

const key = tokenKey(SERVER);

/** Where the browser blocks site data, a reload signs the player out, and tabs share nothing. */
export const keepsTokens = keptInTab.setItem(`${key}:tried`, "yes");
const otherTabs = keepsTokens ? new BroadcastChannel(key) : null;

export const tabToken = () => keptInTab.getItem(key);

export const browserToken = () => kept.getItem(key);

/** @param {string} token @param {boolean} isAccount A second guest must not push out the first, who has no password to come back with. */
export function keepToken(token, isAccount) {
  keptInTab.setItem(key, token);
  if (isAccount || !browserToken()) kept.setItem(key, token);
}

/** @param {string} token */
export function forgetToken(token) {
  for (const storage of [keptInTab, kept]) if (storage.getItem(key) === token) storage.removeItem(key);
}

export const tokensAside = () => kept.getItem(`${key}:aside`)?.split(" ").filter(Boolean) ?? [];

/** @param {string[]} tokens */
export const keepAside = (tokens) => kept.setItem(`${key}:aside`, [...new Set(tokens)].join(" "));

/** @param {(token: string) => string | undefined} nameIfInUse */
export function answerOtherTabs(nameIfInUse) {
  otherTabs?.addEventListener("message", ({ data }) => {
    const name = data.asked && nameIfInUse(data.asked);
    if (name) otherTabs.postMessage({ name });
  });
}

/** Resolves with the name under which another tab uses a token, or "". @param {string} token @returns {Promise<string>} */
export function askOtherTabs(token) {
  return new Promise((resolve) => {
    if (!otherTabs) return resolve("");
    otherTabs.onmessage = ({ data }) => data.name && resolve(data.name);
    otherTabs.postMessage({ asked: token });
    setTimeout(resolve, ANSWER_MS, "");
  });
}
