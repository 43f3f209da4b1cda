// The ways into a new game.
/** @import { Client, Data, GameInfo } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
import { control } from "../table/controls.js";
import { Draft } from "../table/draft.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { levelSelect } from "../ui/levels.js";
import { button, field, submitButton } from "../ui/parts.js";
import { turnLength } from "../ui/words.js";
import { suggestAccount } from "./guest.js";

const SEATS_WITH_BOTS = 4;
const HOUR_SECONDS = 3600;
const TURN_HOURS = [1, 4, 12, 24, 48, 72, 5 * 24, 7 * 24, 14 * 24];
const USUAL_TURN_HOURS = 48;

/** @param {GameInfo["players"]} range @param {string} label @param {number} preset */
export function seatPicker({ min, max }, label, preset) {
  const counts = Array.from({ length: max - min + 1 }, (_, i) => min + i);
  return max > min && h("label.field", h("span.label", label),
    h("select", { name: "seats" }, counts.map((count) => h("option", { selected: count === preset }, count))));
}

/** @param {number} preset In seconds, or 0 for a live game. @param {boolean} orLive */
export const pacePicker = (preset, orLive) => h("label.field", h("span.label", t("Pace")),
  h("select", { name: "turn" },
    orLive && h("option", { value: 0 }, t("Live")),
    TURN_HOURS.map((hours) => hours * HOUR_SECONDS).map((value) => h("option", { value, selected: value === preset }, turnLength(value)))));

/** @param {Visit} visit @param {GameInfo} game @param {Record<string, string>} [presets] Of the fields turn, seats and unlisted. */
export function createRoom({ app, client }, game, presets = {}) {
  const attempt = new Attempt();
  const options = new Draft({ fields: game.options });
  const preset = (/** @type {HTMLInputElement} */ box) => (box.checked = Boolean(presets.unlisted));
  const onsubmit = attempt.submit(({ name, seats, turn, password, unlisted, display }) => client.request("create", {
    game: game.id, name, password, private: Boolean(unlisted), seat_count: Number(seats ?? game.players.max), options: options.value,
    turn_seconds: Number(turn) || undefined, display: Boolean(display),
  }));
  app.dialog = {
    title: t("New room: {title}", { title: game.title }),
    view: () => h("form.stack", { onsubmit },
      h("div.fields",
        field(t("Room name"), { name: "name", maxlength: 60, placeholder: t("Optional"), autocomplete: "off" }),
        seatPicker(game.players, t("Seats"), Number(presets.seats ?? game.players.max)),
        game.daily && pacePicker(Number(presets.turn), true)),
      h("div.fields",
        field(t("Password"), { name: "password", placeholder: t("None"), autocomplete: "off" }),
        h("label.check", h("input", { type: "checkbox", name: "unlisted", created: preset }), h("span", t("Private"), h("small", t("By link or code only"))))),
      h("label.check", h("input", { type: "checkbox", name: "display" }), h("span", t("This screen is the TV"), h("small", t("It takes no seat, and shows a code for phones")))),
      game.options.length > 0 && control(options, t("Options")),
      attempt.problem(),
      submitButton(t("Create room"), { disabled: !options.complete })),
  };
}

/** @param {Visit} visit @param {GameInfo} game */
export function playDaily(visit, game) {
  const { app, client } = visit;
  const attempt = new Attempt();
  const onsubmit = attempt.submit(async ({ turn, seats }) => {
    await app.closeDialogAfter(client.request("queue", { game: game.id, turn_seconds: Number(turn), players: seats ? Number(seats) : undefined }));
    if (client.room) return; // the match came at once
    await app.seats.refresh();
    scrollTo(0, 0);
    suggestAccount(visit, `queue/${game.id}`);
  });
  /** @param {any} click */
  const invite = (click) => createRoom(visit, game, { ...Object.fromEntries(new FormData(click.currentTarget.form)), unlisted: "on" });
  app.dialog = {
    title: t("Daily game: {title}", { title: game.title }),
    view: () => h("form.stack", { onsubmit },
      h("p.muted", t("Move when it suits you: nobody has to be online at the same time. The game begins by itself once it has its players.")),
      h("div.fields", pacePicker(USUAL_TURN_HOURS * HOUR_SECONDS, false), seatPicker(game.players, t("Players"), Math.max(game.players.min, 2))),
      attempt.problem(),
      h("div.moves", button(t("Invite friends"), invite), submitButton(t("Find players")))),
  };
}

/** @param {Visit} visit @param {GameInfo} game */
export function quickMatch({ app, client }, game) {
  const { min, max } = game.players;
  if (min === max) return app.once(() => client.request("queue", { game: game.id }));
  const attempt = new Attempt();
  const onsubmit = attempt.submit(({ seats }) => app.closeDialogAfter(client.request("queue", { game: game.id, players: Number(seats) })));
  app.dialog = {
    title: t("Quick match: {title}", { title: game.title }),
    view: () => h("form.stack", { onsubmit },
      h("p.muted", t("The game begins as soon as enough players near your rating are waiting.")),
      seatPicker(game.players, t("Players"), Math.max(min, 2)), attempt.problem(), submitButton(t("Find players"))),
  };
  return undefined;
}

/** @type {import("../ui/levels.js").Level} That of the bots which this tab adds. */
let level = 2;
export const botLevelPicker = () => levelSelect(level, (chosen) => (level = chosen));

/** @param {Client} client @param {number} count */
export const addBots = (client, count) => Promise.all(Array.from({ length: count }, () => client.request("add_bot", { level })));

/** @param {Client} client @param {GameInfo} game @param {Data} [options] */
export async function playBots(client, { id, players }, options) {
  const seats = Math.min(Math.max(players.min, SEATS_WITH_BOTS), players.max);
  await client.request("create", { game: id, seat_count: seats, private: true, options });
  await addBots(client, seats - 1);
  await client.request("start");
}

/** @param {Client} client @param {GameInfo} game @param {Data} [options] */
export async function playAlone(client, { id }, options) {
  await client.request("create", { game: id, seat_count: 1, private: true, options });
  await client.request("start");
}

/** @param {Client} client @param {GameInfo} game */
export const playOnTV = (client, { id }) => client.request("create", { game: id, display: true });
