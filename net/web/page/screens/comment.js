// What a player tells a game's designer afterwards.
/** @import { Room } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { button, submitButton, takeFocus } from "../ui/parts.js";
import { load } from "./common.js";

const MAX_LENGTH = 1000;

/** The dialog stays with its game, even if a rematch begins under it. @param {Visit} visit @param {string} gameId */
function askForComment({ app }, gameId) {
  const path = `comments/${encodeURIComponent(gameId)}`;
  const earlier = load(app, () => app.api.get(path));
  const attempt = new Attempt();
  const onsubmit = attempt.submit(async ({ text }) => {
    await app.closeDialogAfter(app.api.post(path, { text }));
    app.toast(text.trim() ? t("Thank you. Your comment is saved.") : t("Your comment is removed."));
  });
  /** @param {string} text */
  const box = (text) => h("textarea", {
    name: "text", rows: 5, maxlength: MAX_LENGTH, dir: "auto", required: text === "",
    created: (/** @type {HTMLTextAreaElement} */ area) => ((area.value = text), takeFocus(area)),
  });
  app.dialog = {
    title: t("Leave a comment"),
    view: () => earlier(({ text }) => h("form.stack", { onsubmit },
      h("label.field", h("span.label", t("What was fun, unclear or unfair?")), box(text),
        h("small", t("The game's designer reads it with your name. The other players do not see it."))),
      attempt.problem(),
      h("div.moves", button(t("Cancel"), () => (app.dialog = null)), submitButton(t("Send"))))),
  };
}

/** For a player of the room's game: nothing until that is over, or if it takes no comments. @param {Visit} visit @param {Room} room */
export function commentButton(visit, { game, game_id: gameId, state }) {
  if (!gameId || state === "playing" || !visit.client.games.find(({ id }) => id === game)?.comments) return null;
  return button([icon("chat"), t("Leave a comment")], () => askForComment(visit, gameId), { key: "comment", class: "small comment" });
}
