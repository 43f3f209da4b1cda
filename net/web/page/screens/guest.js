// A guest's two ways to an account.
/** @import { Visit } from "../app.js" */
import { Api } from "../../sdk/index.js";
import { keptInTab } from "../../sdk/storage.js";
import { SERVER } from "../server.js";
import { forgetToken } from "../tokens.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { language, t } from "../ui/language.js";
import { button, field, submitButton, takeFocus } from "../ui/parts.js";
import { NAME_INPUT, NEW_PASSWORD_HINT, NEW_PASSWORD_INPUT, PASSWORD_INPUT } from "./entry.js";

/** An input that begins with the user's name. @param {Visit} visit */
export const ownName = ({ client }) =>
  ({ ...NAME_INPUT, key: client.user.name, created: (/** @type {HTMLInputElement} */ input) => (input.defaultValue = client.user.name) });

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
  if (!client.user.guest || keptInTab.getItem(key)) return;
  keptInTab.setItem(key, "yes");
  const attempt = new Attempt();
  const onsubmit = attempt.submit((values) => app.closeDialogAfter(becomeAccount(visit, values)));
  app.dialog = {
    title: t("Keep your seat"),
    view: () => h("form.stack", { onsubmit },
      h("p", t("A daily game can last for weeks, and a browser may forget a guest after one. With a password you can always come back, on any device.")),
      field(t("Name"), ownName(visit)), field(t("Password"), NEW_PASSWORD_INPUT, NEW_PASSWORD_HINT), attempt.problem(),
      h("div.moves", button(t("Not now"), () => (app.dialog = null)), submitButton(t("Create account")))),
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
      h("p.muted", t("Your time as a guest ends here, and is not added to the account.")), h("p.muted", guestLoses(visit)),
      field(t("Name"), { ...NAME_INPUT, created: takeFocus }), field(t("Password"), PASSWORD_INPUT), attempt.problem(), submitButton(t("Sign in"))),
  };
}
