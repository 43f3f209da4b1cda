/** @import { App } from "../app.js" */
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { field, submitButton, takeFocus } from "../ui/parts.js";
import { NEW_PASSWORD_HINT, NEW_PASSWORD_INPUT } from "./entry.js";

/** Where an operator's password-reset link leads. @param {App} app @param {string} token */
export function resetScreen(app, token) {
  const attempt = new Attempt();
  const onsubmit = attempt.submit(async ({ password }) => {
    const grant = await app.api.reset(token, password);
    history.replaceState(null, "", "#/");
    app.signIn(grant);
    app.toast(t("Your password is changed, and your other devices are signed out."));
  });
  return () => h("div.entrance",
    h("img.emblem", { src: "page/art/moon.svg", alt: "" }),
    h("h1", "Moonhall"),
    h("p.tagline", t("Choose a new password.")),
    h("form.panel.stack", { onsubmit },
      field(t("New password"), { ...NEW_PASSWORD_INPUT, created: takeFocus }, NEW_PASSWORD_HINT), attempt.problem(),
      submitButton(t("Set password and sign in"), { "aria-busy": attempt.busy })),
    h("p.tagline", h("a", { href: "./" }, t("Back to the hall"))));
}
