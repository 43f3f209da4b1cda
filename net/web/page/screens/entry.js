/** @import { App } from "../app.js" */
import { guestsAside, resumeGuest, signInBesideGuests } from "../guests.js";
import { leaveForProvider } from "../provider.js";
import { isOn, site } from "../site.js";
import { browserToken, keepsTokens } from "../tokens.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t, tParts } from "../ui/language.js";
import { languagePicker } from "../ui/languages.js";
import { button, field, personName, submitButton, tabs, takeFocus } from "../ui/parts.js";
import { entrance, ownSignIn, pageLinks, smallPrint } from "./brand.js";
import { providerButton } from "./provider.js";

export const NAME_INPUT = { name: "name", required: true, maxlength: 32, autocomplete: "username" };
export const CODE_INPUT = { name: "code", class: "code", required: true, autocomplete: "off", autocapitalize: "characters", autocorrect: "off", spellcheck: "false" };
export const PASSWORD_INPUT = { name: "password", type: "password", required: true, autocomplete: "current-password" };
export const NEW_PASSWORD_INPUT = { name: "password", type: "password", required: true, minlength: 8, autocomplete: "new-password" };
export const NEW_PASSWORD_HINT = t("At least 8 characters.");

/** Only iOS has this flag, and gives such an app its own storage. */
const onHomeScreen = "standalone" in navigator && navigator.standalone === true;

const VERBS = { guest: t("Enter the hall"), login: t("Sign in"), register: t("Create account") };

/** @type {[keyof typeof VERBS, string][]} */
const ALL_TABS = [["guest", t("Guest")], ["login", t("Sign in")], ["register", t("New account")]];
const TABS = ALL_TABS.filter(([way]) => isOn(way === "guest" ? "guest" : "password"));

const otherWays = isOn("oidc") || Boolean(site.sign_in_url);

/** Where guests are off, one can still become an account, or take or delete their data. @param {import("../ui/dom.js").Child} name */
const guestLabel = (name) => (isOn("guest") ? tParts("Carry on as the guest {name}", { name }) : tParts("Data of the former guest {name}", { name }));

/** For someone who is not signed in. The address stays, so an invitation is followed afterwards. @param {App} app */
export function entryScreen(app) {
  const [attempt, leaving] = [new Attempt(), new Attempt()];
  /** @type {keyof typeof VERBS} */
  let way = !isOn("guest") || (location.hash.startsWith("#/admin") && isOn("password")) ? "login" : "guest";
  const onsubmit = attempt.submit(async ({ name, password, code }) => {
    const chosen = way;
    if (code) history.replaceState({}, "", `#/join/${new URLSearchParams({ code })}`);
    return chosen === "guest" ? app.signIn(await app.api.guest(name)) : signInBesideGuests(app, () => app.api[chosen](name, password));
  });
  const hasCode = location.hash.startsWith("#/join");
  const toTournament = location.hash.startsWith("#/tournament/");
  const invited = hasCode || location.hash.startsWith("#/room");
  /** @type {import("../guests.js").Guest[]} */
  let guests = [];
  void app.report(guestsAside().then((found) => (guests = found)));

  const wayFields = () => [
    TABS.length > 1 && tabs(t("Way in"), TABS, way, (chosen) => {
      way = chosen;
      attempt.refusal = null;
    }),
    hasCode && field(t("Room code"), { ...CODE_INPUT, created: takeFocus }),
    field(t("Your name"), { ...NAME_INPUT, created: hasCode || otherWays ? undefined : takeFocus }),
    way === "login" && field(t("Password"), PASSWORD_INPUT),
    way === "register" && field(t("Password"), NEW_PASSWORD_INPUT, NEW_PASSWORD_HINT),
    onHomeScreen && way === "guest" && h("small", t("Have you played as a guest in the browser? That guest is still there. Create an account for them there, and sign in here.")),
    !keepsTokens && h("small", t("This browser keeps no site data, so a reload signs you out, and a guest cannot come back.")),
    attempt.problem(),
    submitButton(way === "guest" && invited ? t("Join the game") : way === "guest" && toTournament ? t("Continue") : VERBS[way], { "aria-busy": attempt.busy }),
  ];
  const asidePanel = () => guests.length > 0 && h("div.panel.stack", guests.map((guest) =>
    button(h("span", guestLabel(personName(guest.name))), () => resumeGuest(app, guest))));
  const closed = site.sign_in.length === 0;

  return () => entrance(toTournament ? t("You are invited to a tournament. Who is coming?") : invited ? t("You are invited to a game. Who is playing?") : "",
    app.otherTab && h("div.panel.stack",
      h("p", tParts("{name} is playing in another tab. Carry on here, or enter below as a second player.", { name: personName(app.otherTab) })),
      button(t("Carry on here"), () => app.connect(browserToken() ?? ""))),
    isOn("guest") && asidePanel(),
    h("form.panel.stack", { onsubmit },
      closed && h("p", t("To play, come in through the app or website of {site}.", { site: site.name })),
      ownSignIn(),
      providerButton(leaving, () => leaveForProvider(app)), leaving.problem(),
      TABS.length > 0 && [otherWays && h("small.or", isOn("password") ? t("or") : t("or play as a guest")), wayFields()],
      closed ? pageLinks() : smallPrint()),
    !isOn("guest") && asidePanel(),
    !invited && !closed && h("a.button.quiet.with-code", { href: "#/join" }, t("Enter a code")),
    languagePicker());
}
