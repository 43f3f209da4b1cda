// Keeps the alerts that go to a user's Discord or Slack webhook in the language of their page.
/** @import { App } from "./app.js" */
import { kept } from "../sdk/storage.js";
import { SERVER } from "./server.js";
import { language } from "./ui/language.js";

/** @typedef {{ service: string, language: string }} Webhook Both are "" if the user has none. */

/** Holds the language of the webhook, if this browser has seen that its user has one. @param {App} app */
const keyOf = ({ client }) => `moonhall:webhook:${SERVER.pathname}:${client?.user?.id}`;

/** @param {App} app @param {Webhook} webhook */
export function noteWebhook(app, webhook) {
  if (webhook.service) kept.setItem(keyOf(app), webhook.language);
  else kept.removeItem(keyOf(app));
}

/** After each sign-in, as a change of language loads the page again. @param {App} app */
export function renewWebhook(app) {
  const known = kept.getItem(keyOf(app));
  if (known && known !== language) app.api.post("me/webhook/language").then((webhook) => noteWebhook(app, /** @type {Webhook} */ (webhook)), () => {}); // the next visit tries again
}
