/** @import { User } from "../../sdk/index.js" */
/** @import { App } from "../app.js" */
import { Api, Refusal } from "../../sdk/index.js";
import { signInBesideGuests } from "../guests.js";
import { SERVER } from "../server.js";
import { site } from "../site.js";
import { h } from "../ui/dom.js";
import { language, t, tParts } from "../ui/language.js";
import { button, personName } from "../ui/parts.js";
import { entrance, ownSignIn, smallPrint } from "./brand.js";
import { load } from "./common.js";

/**
 * Where a back end's link leads: #/enter/TOKEN, and then any screen's path. It asks first, as
 * anyone can send a link with a token of their own.
 * @param {App} app
 */
export function enterScreen(app) {
  const [, , given, ...path] = location.hash.split("/");
  // The token leaves the address at once. The history's state keeps it for a reload.
  const { token = "", next = "" } = given ? { token: given, next: path.join("/") } : (history.state ?? {});
  history.replaceState({ token, next }, "", "#/enter");
  /** @param {User} user */
  const enter = (user) => signInBesideGuests(app, async () => {
    history.replaceState(null, "", `#/${next}`);
    return { token, user };
  });
  const owner = load(app, async () => {
    const { user } = await Object.assign(new Api(SERVER, token), { language }).get("me").catch((error) => {
      if (error instanceof Refusal && error.code === "unauthorized") return { user: null };
      throw error;
    });
    if (user && user.id === app.client?.user?.id) await enter(user);
    return user;
  });
  return () => entrance("",
    h("div.panel.stack", owner((user) => (user ? [
      button(h("span", tParts("Continue as {name}", { name: personName(user.name) })), () => app.once(() => enter(user)), { class: "primary" }),
      smallPrint(),
    ] : [
      h("p", { role: "alert" }, t("This link no longer works. Get a new one from the app or website of {site}.", { site: site.name })),
      ownSignIn(),
    ]))),
    h("p.tagline", h("a", { href: "#/" }, t("Back to the hall"))));
}
