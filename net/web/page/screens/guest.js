// A guest's ways to an account.
/** @import { User } from "../../sdk/index.js" */
/** @import { App, Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { Api } from "../../sdk/index.js";
import { keptInTab } from "../../sdk/storage.js";
import { leaveForProvider } from "../provider.js";
import { SERVER } from "../server.js";
import { isOn } from "../site.js";
import { forgetToken } from "../tokens.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { language, t } from "../ui/language.js";
import { button, field, submitButton, takeFocus } from "../ui/parts.js";
import { smallPrint } from "./brand.js";
import { NAME_INPUT, NEW_PASSWORD_HINT, NEW_PASSWORD_INPUT, PASSWORD_INPUT } from "./entry.js";
import { providerButton } from "./provider.js";

/** Whether a guest can become an account here. */
export const hasAccounts = isOn("password") || isOn("oidc");

/** An input that begins with the user's name. @param {User} user */
export const ownName = ({ name }) => ({ ...NAME_INPUT, key: name, created: (/** @type {HTMLInputElement} */ input) => (input.defaultValue = name) });

/** The inside of a form that makes an account of a guest. @param {App} app @param {User} guest @param {Attempt} attempt @param {Child} buttons */
export const accountFields = (app, guest, attempt, buttons) => [
  providerButton(attempt, () => leaveForProvider(app, { link: true })),
  isOn("password") && [isOn("oidc") && h("small.or", t("or")), field(t("Name"), ownName(guest)), field(t("Password"), NEW_PASSWORD_INPUT, NEW_PASSWORD_HINT)],
  attempt.problem(), buttons, smallPrint(),
];

/** Makes an account of the guest, with all that they have. @param {Visit} visit @param {Record<string, string>} values */
export async function becomeAccount({ app, client }, { name, password }) {
  const grant = await app.api.register(name, password);
  client.user = grant.user;
  app.keep(grant);
  app.toast(t("Your account is ready."));
}

/** Asks a guest to make an account, once in a tab for each daily game. @param {Visit} visit @param {string} occasion */
export function suggestAccount(visit, occasion) {
  const { app, client } = visit;
  const key = `moonhall:suggested:${client.user.id}:${occasion}`;
  if (!client.user.guest || !hasAccounts || keptInTab.getItem(key)) return;
  keptInTab.setItem(key, "yes");
  const attempt = new Attempt();
  const onsubmit = attempt.submit((values) => app.closeDialogAfter(becomeAccount(visit, values)));
  app.dialog = {
    title: t("Keep your seat"),
    view: () => h("form.stack", { onsubmit },
      h("p", t("A daily game can last for weeks, and a browser may forget a guest after one. With an account you can always come back, on any device.")),
      accountFields(app, client.user, attempt,
        h("div.moves", button(t("Not now"), () => (app.dialog = null)), isOn("password") && submitButton(t("Create account"))))),
  };
  app.redraw();
}

/** What a guest gives up by signing out. @param {Visit} visit */
export const guestLoses = ({ app }) => (app.seats.games.some(({ state }) => state === "playing")
  ? t("A guest cannot sign in again, so you leave the games that you are playing, and lose your history and ratings.")
  : t("A guest cannot sign in again, so your history and ratings will be lost."));

/** Lets a guest sign in to an account that they already have. @param {Visit} visit */
export function signInInstead(visit) {
  const { app } = visit;
  const attempt = new Attempt();
  const onsubmit = attempt.submit(async ({ name, password }) => {
    const asGuest = new Api(SERVER, app.api.token);
    const grant = await Object.assign(new Api(SERVER), { language }).login(name, password);
    forgetToken(asGuest.token);
    history.replaceState(null, "", "#/");
    app.signIn(grant);
    await app.report(asGuest.post("logout")); // frees the guest's seats
  });
  app.dialog = {
    title: t("Sign in to your account"),
    view: () => h("form.stack", { onsubmit },
      h("p.muted", t("Your time as a guest ends here, and is not added to the account.")),
      providerButton(attempt, () => leaveForProvider(app, {}, "#/")),
      isOn("password") && [h("p.muted", guestLoses(visit)), field(t("Name"), { ...NAME_INPUT, created: takeFocus }), field(t("Password"), PASSWORD_INPUT)],
      attempt.problem(), isOn("password") && submitButton(t("Sign in"))),
  };
}
