// A guest has no password to come back with, so signing in to an account must not overwrite their token.
/** @import { Grant, User } from "../sdk/index.js" */
/** @import { App } from "./app.js" */
import { Api, Refusal } from "../sdk/index.js";
import { SERVER } from "./server.js";
import { browserToken, keepAside, tabToken, tokensAside } from "./tokens.js";

/** @typedef {{ token: string, name: string }} Guest */

/** Those of some tokens that are still a guest's. @param {(string | null)[]} tokens @returns {Promise<Guest[]>} */
async function guestsAmong(tokens) {
  const found = await Promise.all([...new Set(tokens)].map(async (token) => {
    if (!token) return [];
    try {
      const { user } = /** @type {{ user: User }} */ (await new Api(SERVER, token).get("me"));
      return user.guest ? [{ token, name: user.name }] : [];
    } catch (error) {
      if (error instanceof Refusal && ["unauthorized", "banned"].includes(error.code)) return [];
      throw error;
    }
  }));
  return found.flat();
}

/** The guests whose place an account would take. */
export const presentGuests = () => guestsAmong([tabToken(), browserToken()]);

export async function guestsAside() {
  const tokens = tokensAside();
  const guests = await guestsAmong(tokens);
  const gone = tokens.filter((token) => !guests.some((guest) => guest.token === token));
  if (gone.length > 0) keepAside(tokensAside().filter((token) => !gone.includes(token)));
  return guests;
}

/** @param {App} app @param {() => Promise<Grant>} ask Gets an account's grant. */
export async function signInBesideGuests(app, ask) {
  const guests = await presentGuests();
  const grant = await ask();
  if (guests.length > 0) keepAside([...tokensAside(), ...guests.map(({ token }) => token)]);
  app.signIn(grant);
}

/** @param {App} app @param {Guest} guest */
export function resumeGuest(app, { token }) {
  if (!browserToken()) keepAside(tokensAside().filter((other) => other !== token)); // it becomes the browser's own
  app.connect(token);
}
