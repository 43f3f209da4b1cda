/** @import { App } from "../app.js" */
import { presentGuests, signInBesideGuests } from "../guests.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t, tParts } from "../ui/language.js";
import { field, personName, submitButton, takeFocus } from "../ui/parts.js";
import { entrance, smallPrint } from "./brand.js";
import { NEW_PASSWORD_HINT, NEW_PASSWORD_INPUT } from "./entry.js";

/** Where an operator's password-reset link leads. @param {App} app @param {string} token */
export function resetScreen(app, token) {
  const attempt = new Attempt();
  /** @type {import("../guests.js").Guest[]} */
  let guests = [];
  void app.report(presentGuests().then((found) => (guests = found)));
  const onsubmit = attempt.submit(async ({ password }) => {
    await signInBesideGuests(app, async () => {
      const grant = await app.api.reset(token, password);
      history.replaceState(null, "", "#/");
      return grant;
    });
    app.toast(t("Your password is changed, and your other devices are signed out."));
  });
  return () => entrance(t("Choose a new password."),
    h("form.panel.stack", { onsubmit },
      guests.map(({ name }) => h("p", { role: "note" },
        tParts("This browser plays as the guest {name}, whose games do not move to the account. Their clocks run on. Sign out of the account to play as that guest again.", { name: personName(name) }))),
      field(t("New password"), { ...NEW_PASSWORD_INPUT, created: takeFocus }, NEW_PASSWORD_HINT), attempt.problem(),
      submitButton(t("Set password and sign in"), { "aria-busy": attempt.busy }), smallPrint()),
    h("p.tagline", h("a", { href: "./" }, t("Back to the hall"))));
}
