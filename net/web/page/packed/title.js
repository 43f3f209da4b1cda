/** @import { GameInfo } from "../../sdk/index.js" */
/** @import { Sitting } from "../surface.js" */
/** @import { Child } from "../ui/dom.js" */
import { cover } from "../screens/common.js";
import { botLevelPicker, playAlone, playBots } from "../screens/setup.js";
import { control } from "../table/controls.js";
import { Draft } from "../table/draft.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { field, submitButton } from "../ui/parts.js";
import { ask } from "./engine.js";

/** The ways into a new game. @param {Sitting} sitting @returns {(game: GameInfo) => Child} */
export function titleScreen({ client }) {
  const attempt = new Attempt();
  /** @type {Draft | undefined} */
  let options;
  /** @type {string | undefined} */
  let name;

  return (game) => {
    const chosen = (options ??= new Draft({ fields: game.options }));
    const { min, max } = game.players;
    /** @type {[string, () => Promise<unknown>][]} */
    const ways = [];
    if (min === 1) ways.push([t("Play alone"), () => playAlone(client, game, chosen.value)]);
    if (max > 1) {
      ways.push([t("Play bots"), () => playBots(client, game, chosen.value)]);
      ways.push([t("Pass and play"), () => client.request("create", { game: game.id, options: chosen.value })]);
    }
    name ??= client.user.name;
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => attempt.submit(async () => {
      await ask("rename", name?.trim() || t("Player"));
      await ways[Number(event.submitter?.dataset.way ?? 0)][1]();
    })(event);
    const oninput = (/** @type {any} */ { target }) => (name = target.value);
    return h("section.panel.summary",
      cover(game), h("h1", game.title), game.description && h("p", game.description),
      h("form.stack", { onsubmit },
        h("div.fields",
          field(t("Your name"), { value: name, oninput, placeholder: t("Player"), maxlength: 32, autocomplete: "nickname" }),
          max > 1 && game.bot_levels && h("label.field", h("span.label", t("Level of bots")), botLevelPicker())),
        game.options.length > 0 && control(chosen, t("Options")),
        attempt.problem(),
        h("div.moves", ways.map(([label], way) => submitButton(label, { "data-way": way, disabled: !chosen.complete })))));
  };
}
