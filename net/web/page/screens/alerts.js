/** @import { Visit } from "../app.js" */
import { alertsState, turnAlertsOff, turnAlertsOn } from "../alerts.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button } from "../ui/parts.js";

const EXPLANATIONS = {
  on: t("This device tells you when it is your turn, when your time runs short, when you have an offer and when a game ends."),
  off: t("This device can tell you when it is your turn, even with the page closed."),
  blocked: t("Your browser blocks notifications from this site. Allow them in its settings, and come back."),
  insecure: t("Alerts need HTTPS, which this server does not use."),
  unsupported: t("This browser has no alerts. On an iPhone or iPad, add the page to the Home Screen from the Share menu, and sign in there."),
};

/** An app on the Home Screen has its own storage, and so does not know the browser's guest. */
const GUEST_ON_IPHONE = t("This browser has no alerts. On an iPhone or iPad they need the page on the Home Screen, where a guest cannot follow. Create an account above first. Then add the page from the Share menu, and sign in there.");

/** @param {Visit} visit */
const optIn = ({ app }) => button(t("Tell me when it is my turn"), () => app.once(async () => {
  await turnAlertsOn(app);
  if (alertsState(app) === "on") app.toast(t("Alerts are on for this device."));
}));

/** @param {Visit} visit */
export function alertsPanel(visit) {
  const { app, client } = visit;
  const state = alertsState(app);
  return h("section.panel.stack", { key: "alerts" },
    h("h2", t("Alerts")), h("p.muted", state === "unsupported" && client.user.guest ? GUEST_ON_IPHONE : EXPLANATIONS[state]),
    state === "off" && optIn(visit),
    state === "on" && button(t("Turn alerts off"), () => app.once(() => turnAlertsOff(app))));
}

/** For a list of games, of which some are daily. @param {Visit} visit */
export const alertsOffer = (visit) => alertsState(visit.app) === "off" && h("div.moves", optIn(visit));
