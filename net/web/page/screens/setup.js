// The three ways into a new game.
/** @import { Client, GameInfo } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
import { control } from "../table/controls.js";
import { Draft } from "../table/draft.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { field, submitButton } from "../ui/parts.js";

const SEATS_WITH_BOTS = 4;

/** @param {GameInfo["players"]} range @param {string} label @param {number} preset */
function seatPicker({ min, max }, label, preset) {
  const counts = Array.from({ length: max - min + 1 }, (_, i) => min + i);
  return max > min && h("label.field", h("span.label", label),
    h("select", { name: "seats" }, counts.map((count) => h("option", { selected: count === preset }, count))));
}

/** @param {Visit} visit @param {GameInfo} game */
export function createRoom({ app, client }, game) {
  const attempt = new Attempt();
  const options = new Draft({ fields: game.options });
  const onsubmit = attempt.submit(({ name, seats, password, unlisted }) => client.request("create", {
    game: game.id, name, password, private: Boolean(unlisted), seat_count: Number(seats ?? game.players.max), options: options.value,
  }));
  app.dialog = {
    title: `New room: ${game.title}`,
    view: () => h("form.stack", { onsubmit },
      h("div.fields",
        field("Room name", { name: "name", maxlength: 60, placeholder: "Optional", autocomplete: "off" }),
        seatPicker(game.players, "Seats", game.players.max)),
      game.options.length > 0 && control(options, "Options"),
      h("div.fields",
        field("Password", { name: "password", placeholder: "None", autocomplete: "off" }),
        h("label.check", h("input", { type: "checkbox", name: "unlisted" }), h("span", "Private", h("small", "By link or code only")))),
      attempt.problem(),
      submitButton("Create room", { disabled: !options.complete })),
  };
}

/** @param {Visit} visit @param {GameInfo} game */
export function quickMatch({ app, client }, game) {
  const { min, max } = game.players;
  if (min === max) return app.report(client.request("queue", { game: game.id }));
  const attempt = new Attempt();
  const onsubmit = attempt.submit(({ seats }) => app.closeDialogAfter(client.request("queue", { game: game.id, players: Number(seats) })));
  app.dialog = {
    title: `Quick match: ${game.title}`,
    view: () => h("form.stack", { onsubmit },
      h("p.muted", "The game begins as soon as enough players near your rating are waiting."),
      seatPicker(game.players, "Players", Math.max(min, 2)), attempt.problem(), submitButton("Find players")),
  };
  return undefined;
}

/** @param {Client} client @param {number} count */
export const addBots = (client, count) => Promise.all(Array.from({ length: count }, () => client.request("add_bot")));

/** @param {Client} client @param {GameInfo} game */
export async function playBots(client, { id, players }) {
  const seats = Math.min(Math.max(players.min, SEATS_WITH_BOTS), players.max);
  await client.request("create", { game: id, seat_count: seats, private: true });
  await addBots(client, seats - 1);
  await client.request("start");
}
