// Signing in by OpenID Connect. The browser keeps a ticket while it is at the provider, so no other can finish for it.
/** @import { Grant } from "../sdk/index.js" */
/** @import { App } from "./app.js" */
import { tokenKey } from "../sdk/api.js";
import { Api, Refusal } from "../sdk/index.js";
import { kept, keptInTab } from "../sdk/storage.js";
import { signInBesideGuests } from "./guests.js";
import { SERVER } from "./server.js";
import { site } from "./site.js";
import { language, t } from "./ui/language.js";
import { whyRefused } from "./ui/words.js";

const RETURN = "#/oidc/";
const key = `${tokenKey(SERVER)}:oidc`;

export const provider = site.provider ?? "";

/**
 * @param {App} app
 * @param {{ link?: boolean, password?: string }} [purpose] With `link`, the provider becomes a way into the present user.
 * @param {string} [back] The screen to return to.
 */
export async function leaveForProvider(app, purpose = {}, back = location.hash) {
  const { url, ticket } = await app.api.post("oidc/start", { redirect_uri: new URL("oidc/callback", SERVER).href, ...purpose });
  // A provider that signs in by e-mail comes back in another tab.
  const saved = [keptInTab, kept].map((storage) => storage.setItem(key, JSON.stringify({ ticket, back, link: purpose.link })));
  if (!saved.includes(true)) throw new Refusal("invalid", t("This browser keeps no site data, which signing in with {provider} needs.", { provider }));
  location.assign(url);
}

export const isBackFromProvider = () => location.hash.startsWith(RETURN);

/** Puts the address back to where the player left. Resolves with whether they are signed in by it. @param {App} app */
export async function finishWithProvider(app) {
  const answer = new URLSearchParams(location.hash.slice(RETURN.length));
  const saved = keptInTab.getItem(key) ?? kept.getItem(key);
  const { ticket, back, link } = JSON.parse(saved ?? "{}");
  for (const storage of [keptInTab, kept]) if (storage.getItem(key) === saved) storage.removeItem(key);
  history.replaceState(null, "", back || "#/");
  const api = Object.assign(new Api(SERVER), { language });
  try {
    await signInBesideGuests(app, () => /** @type {Promise<Grant>} */ (api.post("oidc/finish", { ...Object.fromEntries(answer), ticket })));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    app.toast(whyRefused(error), "error", true);
    return false;
  }
  if (link) app.toast(t("You can now sign in with {provider}.", { provider }));
  return true;
}
