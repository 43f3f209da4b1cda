/** @import { Screen, Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { Api } from "../../sdk/index.js";
import { SERVER } from "../server.js";
import { isOn } from "../site.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { language, t } from "../ui/language.js";
import { button, field, submitButton } from "../ui/parts.js";
import { alertsPanel } from "./alerts.js";
import { pageLinks } from "./brand.js";
import { confirmFirst } from "./common.js";
import { NEW_PASSWORD_HINT, NEW_PASSWORD_INPUT, PASSWORD_INPUT } from "./entry.js";
import { exportPanel } from "./export.js";
import { accountFields, becomeAccount, hasAccounts, ownName, signInInstead } from "./guest.js";
import { providerPanel } from "./provider.js";
import { signOutButtons } from "./sign-out.js";
import { webhookPanel } from "./webhook.js";
import { vacationPanel } from "./vacation.js";

/** @param {Visit["app"]} app @param {Child} passwordField */
export function askToDelete(app, passwordField) {
  const consequence = t("You leave every game that you are playing, and lose your name, ratings and history for good. Finished games stay for the other players.");
  confirmFirst(app, t("Delete your account?"), consequence, t("Delete for good"), async ({ password }) => {
    await Object.assign(new Api(SERVER, app.api.token), { language }).deleteAccount(password);
    history.replaceState(null, "", "#/");
    app.signOut();
    app.toasts = [];
    app.toast(t("Your account is deleted."));
  }, passwordField);
}

/** @type {Screen} */
export function accountScreen(visit) {
  const { app, client } = visit;
  const [renaming, securing, linking] = [new Attempt(), new Attempt(), new Attempt()];
  /** @type {import("./sign-out.js").Ways | undefined} */
  let ways;
  const askWays = () => app.report(app.api.get("me/sign-in").then((found) => (ways = found)));
  let asked = client.user.guest ? undefined : askWays();
  const webhook = webhookPanel(visit);
  const vacation = vacationPanel(visit);

  const rename = renaming.submit(async ({ name }) => {
    client.user = (await app.api.post("rename", { name })).user;
    app.toast(t("Your name is changed."));
  });
  const upgrade = securing.submit((values) => becomeAccount(visit, values).then(() => (asked = askWays())));
  const changePassword = securing.submit(async ({ current, password }, form) => {
    await app.api.post("password", { current, password });
    form.reset();
    app.toast(t("Your password is changed, and your other devices are signed out."));
  });
  const knownWays = () => Promise.resolve(asked).then(() => ways);

  return () => h("div.narrow.slim",
    h("h1", t("Account")),
    client.user.guest && hasAccounts && h("form.panel.stack", { key: "upgrade", onsubmit: upgrade },
      h("h2", t("Keep your games")),
      h("p.muted", t("You are a guest. With an account you keep your history and ratings, and can sign in on any device.")),
      accountFields(app, client.user, securing, [isOn("password") && submitButton(t("Create account")), button(t("I already have an account"), () => signInInstead(visit))])),
    alertsPanel(visit),
    webhook(),
    vacation(),
    h("form.panel.stack", { key: "rename", onsubmit: rename },
      h("h2", t("Name")), field(t("What others call you"), ownName(client.user)), renaming.problem(), h("button.button", t("Change name"))),
    ways && providerPanel(app, linking, ways),
    ways?.password && isOn("password") && h("form.panel.stack", { key: "password", onsubmit: changePassword },
      h("h2", t("Password")),
      field(t("Current password"), { name: "current", type: "password", required: true, autocomplete: "current-password" }),
      field(t("New password"), NEW_PASSWORD_INPUT, NEW_PASSWORD_HINT), securing.problem(), h("button.button", t("Change password"))),
    exportPanel(app),
    h("div.moves", signOutButtons(visit, knownWays),
      button(t("Delete my account"), () => askToDelete(app, (ways?.password ?? !client.user.guest) && field(t("Password"), PASSWORD_INPUT)), { class: "quiet" })),
    pageLinks());
}
