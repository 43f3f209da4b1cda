/** @import { App } from "../app.js" */
import { site } from "../site.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button } from "../ui/parts.js";
import { saveFile } from "../ui/save.js";

/** @param {App} app @param {object} [attributes] */
export const exportButton = (app, attributes) => button(t("Download my data"), () => app.once(async () => {
  saveFile(`${site.name.toLowerCase().replaceAll(" ", "-")}-data`, JSON.stringify(await app.api.get("me/export"), null, 1));
  app.toast(t("Your data is downloaded."));
}), attributes);

/** @param {App} app */
export const exportPanel = (app) => h("section.panel.stack", { key: "export" },
  h("h2", t("Your data")),
  h("p.muted", t("One file has all that this server stores about you: your account, games, chat, friends and more.")),
  exportButton(app));
