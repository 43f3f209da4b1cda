/** @import { Visit } from "../app.js" */
/** @import { Webhook } from "../webhook.js" */
import { SERVER } from "../server.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button, field } from "../ui/parts.js";
import { noteWebhook, renewWebhook } from "../webhook.js";
import { load } from "./common.js";

const URL_INPUT = { name: "url", type: "url", required: true, autocomplete: "off", spellcheck: false, dir: "ltr" };

/** Returns the view of the panel in which a user sets, tests and removes their webhook. @param {Visit} visit */
export function webhookPanel({ app }) {
  const attempt = new Attempt();
  let service = "";

  /** @param {Promise<unknown>} answer */
  async function show(answer) {
    const webhook = /** @type {Webhook} */ (await answer);
    service = webhook.service;
    noteWebhook(app, webhook);
  }
  const loaded = load(app, () => show(app.api.get("me/webhook")).then(() => (renewWebhook(app), true)));
  const save = attempt.submit(({ url }) => show(app.api.post("me/webhook", { url, page: SERVER.href })));
  const remove = () => attempt.run(() => show(app.api.post("me/webhook/remove")));
  const test = () => attempt.run(async () => {
    await app.api.post("me/webhook/test").catch((refusal) => {
      if (refusal.code === "not_found") service = "";
      throw refusal;
    });
    app.toast(t("A test message is sent."));
  });

  return () => h("section.panel.stack", { key: "webhook" },
    h("h2", t("Discord or Slack")), attempt.problem(),
    loaded(() => service
      ? h("div.stack", { key: "set" },
        h("p.muted", t("Your alerts are posted to your webhook at {service}.", { service })),
        h("div.moves", button(t("Send a test"), test), button(t("Remove webhook"), remove)))
      : h("form.stack", { key: "unset", onsubmit: save },
        h("p.muted", t("Your alerts can also be posted to a channel. Make a webhook for it in Discord or Slack, and paste its URL here.")),
        field(t("Webhook URL"), URL_INPUT, t("It is kept secret, and is not shown again.")), h("button.button", t("Save webhook")))));
}
