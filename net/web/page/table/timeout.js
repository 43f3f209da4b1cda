/** @import { Game } from "../../sdk/index.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";

/** It stays until the player's next answer, as the log's line may be long gone by the time they look. @param {Game | null | undefined} game */
export const timeoutNotice = (game) =>
  game?.timedOut && h("p.timed-out", { role: "status" }, icon("clock"), game.result ? t("Your time ran out.") : t("Your time ran out, and the game went on."));
