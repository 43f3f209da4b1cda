// Signing out, and asking first whoever could not come back.
/** @import { App, Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { alertsState, dropSubscription } from "../alerts.js";
import { leaveForProvider, provider } from "../provider.js";
import { isOn } from "../site.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button, field, submitButton } from "../ui/parts.js";
import { confirmFirst } from "./common.js";
import { PASSWORD_INPUT } from "./entry.js";
import { guestLoses } from "./guest.js";

/** @typedef {{ password: boolean, oidc: boolean, service?: boolean }} Ways Those by which an account could sign in. */

/** @param {Visit} visit @param {boolean} everywhere */
async function logOut({ app, client }, everywhere) {
  app.signingOut = true;
  try {
    await app.api.post("logout", { everywhere });
  } catch (refusal) {
    // Whoever walks away from a shared device must not stay signed in there.
    if (everywhere && client.closeReason !== "bad_token") throw refusal;
    if (alertsState(app) === "on") dropSubscription().catch(() => {}); // the browser forgets the token in any case
    app.toast(t("You are signed out on this device. The server could not be told."));
  } finally {
    app.signingOut = false;
  }
  history.replaceState(null, "", "#/");
  app.signOut();
}

/** For an account whose ways in are not known. @param {App} app @param {() => Promise<unknown>} signOut */
export function signOutWarily(app, signOut) {
  if (isOn("password")) return signOut();
  return confirmFirst(app, t("Sign out?"), t("Passwords are turned off here. If you have no other way in, you cannot sign in again."), t("Sign out"), signOut);
}

/** @param {App} app @param {Ways} ways @param {() => Promise<unknown>} signOut */
function offerWayBack(app, ways, signOut) {
  const warning = t("This account has no way to sign in again, so you would lose its games, history and ratings.");
  if (!isOn("oidc")) return confirmFirst(app, t("Sign out?"), warning, t("Sign out"), signOut);
  const attempt = new Attempt();
  const onsubmit = attempt.submit(({ password }) => leaveForProvider(app, { link: true, password }));
  app.dialog = {
    title: t("Sign out?"),
    view: () => h("form.stack", { onsubmit },
      h("p", warning),
      h("p.muted", t("Link this account, and you can sign in to it with {provider}.", { provider })),
      ways.password && field(t("Password"), PASSWORD_INPUT), attempt.problem(),
      h("div.moves", button(t("Sign out anyway"), signOut, { class: "danger" }), submitButton(t("Link")))),
  };
}

/** @param {Visit} visit @param {() => Promise<Ways | undefined>} knownWays @returns {Child} */
export function signOutButtons(visit, knownWays) {
  const { app, client } = visit;
  /** @param {boolean} everywhere */
  async function ask(everywhere) {
    const signOut = () => app.report(logOut(visit, everywhere));
    if (client.user.guest) return confirmFirst(app, t("Sign out?"), guestLoses(visit), t("Sign out"), signOut);
    const ways = await knownWays();
    if (!ways) return signOutWarily(app, signOut);
    const canReturn = ways.service || (ways.password && isOn("password")) || (ways.oidc && isOn("oidc"));
    return canReturn ? signOut() : offerWayBack(app, ways, signOut);
  }
  return [button(t("Sign out"), () => ask(false)), !client.user.guest && button(t("Sign out everywhere"), () => ask(true))];
}
