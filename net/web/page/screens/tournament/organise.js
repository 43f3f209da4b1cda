/** @import { GameInfo } from "../../../sdk/index.js" */
/** @import { Visit } from "../../app.js" */
import { control } from "../../table/controls.js";
import { Draft } from "../../table/draft.js";
import { Attempt } from "../../ui/attempt.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { field, submitButton } from "../../ui/parts.js";
import { gamePicker } from "../common.js";
import { pacePicker, seatPicker } from "../setup.js";
import { FORMATS, tournamentPath } from "./words.js";

const MOST_ROUNDS = 20;

/** @type {Record<string, string>} */
const HINTS = {
  swiss: t("Everyone plays each round, against others with about their points."),
  knockout: t("The winner of each table goes on."),
  round_robin: t("Everyone meets everyone else."),
};

/** Opens the dialog for a new tournament. @param {Visit} visit */
export function organise({ app, client }) {
  const title = t("New tournament");
  if (client.user.guest) {
    app.dialog = { title, view: () => h("div.stack", h("p", t("Guests can play in tournaments. To organise one, you need an account.")), h("a.button.primary", { href: "#/account" }, t("Create account"))) };
    return;
  }
  const attempt = new Attempt();
  let game = client.games.find(({ players }) => players.max > 1) ?? client.games[0];
  let options = new Draft({ fields: game.options });
  let format = "swiss";
  /** @param {string} id */
  function choose(id) {
    game = /** @type {GameInfo} */ (client.games.find((other) => other.id === id));
    options = new Draft({ fields: game.options });
  }
  const onsubmit = attempt.submit(async ({ name, rounds, seats, turn, start }) => {
    const { id } = await app.api.post("tournaments", {
      game: game.id, name, format, options: options.value, rounds: Number(rounds) || undefined, players: Number(seats) || undefined,
      turn_seconds: Number(turn) || undefined, starts_at: start ? new Date(start).getTime() : undefined,
    });
    app.open(tournamentPath(id));
  });
  const formatPicker = () => h("label.field", h("span.label", t("Format")),
    h("select", { name: "format", value: format, onchange: (/** @type {any} */ event) => (format = event.target.value) },
      Object.entries(FORMATS).map(([value, text]) => h("option", { value }, text))));
  app.dialog = {
    title,
    view: () => h("form.stack", { onsubmit },
      field(t("Tournament name"), { name: "name", required: true, maxlength: 60, autocomplete: "off" }),
      h("div.fields", h("label.field", h("span.label", t("Game")), gamePicker(client, game.id, choose)), formatPicker()),
      h("small", HINTS[format]),
      h("div.fields", { key: game.id },
        seatPicker(game.players, t("Players at a table"), Math.max(game.players.min, 2)),
        game.daily && pacePicker(0, true),
        format === "swiss" && field(t("Rounds"), { name: "rounds", type: "number", min: 1, max: MOST_ROUNDS, placeholder: t("To suit the entries") })),
      field(t("Starts at"), { name: "start", type: "datetime-local" }, t("Leave it empty to start it yourself.")),
      game.options.length > 0 && control(options, t("Options")),
      attempt.problem(),
      submitButton(t("Create tournament"), { disabled: !options.complete })),
  };
}
