/** @import { Screen } from "../app.js" */
import { Refusal } from "../../sdk/index.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button, field } from "../ui/parts.js";
import { sentence } from "../ui/words.js";
import { askToDelete } from "./account.js";
import { PASSWORD_INPUT } from "./entry.js";
import { exportButton } from "./export.js";
import { signOutWarily } from "./sign-out.js";

const ASK_AGAIN_MS = 3000;

/** Says who banned the user and why, and lets them back in once the ban is lifted. @type {Screen} */
export function bannedScreen({ app, onLeave }) {
  let why = "";
  let here = true;

  async function ask() {
    const refusal = await app.api.get("me").then(() => null, (/** @type {Refusal} */ refusal) => refusal);
    if (!here) return;
    if (!refusal || refusal.code === "unauthorized") app.connect(app.api.token); // which also deals with a token that has ended
    else if (refusal.code === "banned") why = sentence(refusal.message);
    app.redraw();
  }
  async function signOut() {
    await app.api.post("logout").catch((error) => {
      if (!(error instanceof Refusal)) throw error; // the browser forgets the token in any case
    });
    history.replaceState(null, "", "#/");
    app.signOut();
  }
  // A banned user is not told whether they have one, so the password may stay empty.
  const deleteMe = () => askToDelete(app, field(t("Password"), { ...PASSWORD_INPUT, required: false }, t("Leave this empty if you have none.")));

  ask();
  const timer = setInterval(() => document.hidden || ask(), ASK_AGAIN_MS);
  onLeave(() => {
    here = false;
    clearInterval(timer);
  });
  return () => h("section.panel.notice", { role: "alert" },
    h("h1", t("You are banned")), why && h("p", why),
    h("p.muted", t("If the ban is lifted, this page lets you back in by itself.")),
    h("div.moves", button(t("Sign out"), () => signOutWarily(app, signOut)), exportButton(app), button(t("Delete my account"), deleteMe, { class: "quiet" })));
}
