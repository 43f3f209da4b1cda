// A tab keeps its own token, so that two tabs can be two players. The browser
// keeps one more, with which new tabs begin.
import { tokenKey } from "../sdk/api.js";

const ANSWER_MS = 150;

export const SERVER = new URL("..", import.meta.url);

const key = tokenKey(SERVER);
const otherTabs = new BroadcastChannel(key);

export const tabToken = () => sessionStorage.getItem(key);

export const browserToken = () => localStorage.getItem(key);

/** @param {string} token @param {boolean} isAccount A second guest must not push out the first, who has no password to come back with. */
export function keepToken(token, isAccount) {
  sessionStorage.setItem(key, token);
  if (isAccount || !browserToken()) localStorage.setItem(key, token);
}

/** @param {string} token */
export function forgetToken(token) {
  for (const storage of [sessionStorage, localStorage]) if (storage.getItem(key) === token) storage.removeItem(key);
}

/** @param {(token: string) => string | undefined} nameIfInUse */
export function answerOtherTabs(nameIfInUse) {
  otherTabs.addEventListener("message", ({ data }) => {
    const name = data.asked && nameIfInUse(data.asked);
    if (name) otherTabs.postMessage({ name });
  });
}

/** Resolves with the name under which another tab uses a token, or "". @param {string} token @returns {Promise<string>} */
export function askOtherTabs(token) {
  return new Promise((resolve) => {
    otherTabs.onmessage = ({ data }) => data.name && resolve(data.name);
    otherTabs.postMessage({ asked: token });
    setTimeout(resolve, ANSWER_MS, "");
  });
}
