// Where the code on a display is typed. Someone who is not signed in types it on the entry screen.
/** @import { Screen } from "../app.js" */
import { roomPath } from "../address.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { field, submitButton, takeFocus } from "../ui/parts.js";
import { Entrance } from "./door.js";
import { CODE_INPUT } from "./entry.js";

/** @type {Screen} */
export function joinScreen({ app, client, param }) {
  const entrance = new Entrance(client, "join", {});
  const { attempt } = entrance;
  const given = new URLSearchParams(param).get("code") ?? "";
  /** @param {{ code?: string, password?: string }} door */
  async function enter(door) {
    const id = await entrance.enter(door);
    if (id) app.go(roomPath(id));
  }
  if (given) attempt.run(() => enter({ code: given })).then(app.redraw);
  const created = (/** @type {HTMLInputElement} */ input) => ((input.defaultValue = given), takeFocus(input));
  return () => h("form.panel.notice", { onsubmit: attempt.submit(enter), oninput: () => (entrance.way = "join") },
    h("h1", t("Join a game")),
    field(t("Room code"), { ...CODE_INPUT, created }),
    entrance.passwordField(),
    attempt.problem(),
    submitButton(entrance.way === "join" ? t("Join") : t("Watch"), { "aria-busy": attempt.busy }));
}
