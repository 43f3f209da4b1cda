/** @import { User } from "../../sdk/index.js" */
/** @import { App } from "../app.js" */
import { isOn } from "../site.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t, tParts } from "../ui/language.js";
import { button, personName, submitButton } from "../ui/parts.js";
import { askToDelete } from "./account.js";
import { entrance } from "./brand.js";
import { load } from "./common.js";
import { exportButton } from "./export.js";
import { accountFields, hasAccounts } from "./guest.js";

/** For a guest who was made before the server turned guests off. @param {App} app */
export function formerGuestScreen(app) {
  const attempt = new Attempt();
  const guest = load(app, async () => /** @type {User} */ ((await app.api.get("me")).user));
  const onsubmit = attempt.submit(async ({ name, password }) => app.signIn(await app.api.register(name, password)));
  return () => entrance(t("Guests can no longer play here."),
    hasAccounts && h("form.panel.stack", { onsubmit }, guest((user) => [
      h("p", tParts("With an account, {name} keeps their games, history and ratings.", { name: personName(user.name) })),
      accountFields(app, user, attempt, isOn("password") && submitButton(t("Create account"))),
    ])),
    h("div.panel.stack",
      button(t("Be someone else here"), () => app.disconnect()), exportButton(app), button(t("Delete my account"), () => askToDelete(app, null), { class: "quiet" })));
}
