// Sending a challenge, and answering one.
/** @import { GameInfo, Identity, Room } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
/** @import { HeldSeat } from "../seats.js" */
/** @import { Child } from "../ui/dom.js" */
import { control } from "../table/controls.js";
import { Draft, labelOf } from "../table/draft.js";
import { Attempt } from "../ui/attempt.js";
import { markedName } from "../ui/bots.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button, iconButton, submitButton } from "../ui/parts.js";
import { prose, turnLength } from "../ui/words.js";
import { load } from "./common.js";
import { optionText } from "./lineup.js";
import { fetchContacts, personFinder, personRow } from "./people.js";
import { pacePicker } from "./setup.js";

/** Offers friends, and anyone by name. @param {Visit} visit @param {Identity[]} invited @param {(person: Identity) => void} add */
function playerPicker({ app }, invited, add) {
  const finder = personFinder(app);
  const friends = load(app, () => fetchContacts(app, "friends"));
  const isNew = (/** @type {Identity} */ person) => !invited.some(({ id }) => id === person.id);
  const addButton = (/** @type {Identity} */ person) => isNew(person) && button(t("Add"), () => add(person), { class: "small" });
  return () => [finder(addButton), friends((all) => h("ul.rows", all.filter(isNew).map((person) => personRow(person, addButton(person)))))];
}

/** @param {Visit} visit @param {Identity[]} people @param {Room} [like] A room whose game, pace and options it begins with. */
export function challenge(visit, people, like) {
  const { app, client } = visit;
  const attempt = new Attempt();
  const invited = [...people];
  const games = client.games.filter(({ players }) => players.max > 1);
  const lacking = (/** @type {GameInfo} */ { players }) => Math.max(players.min, 2) - invited.length - 1;
  const spare = (/** @type {GameInfo} */ { players }) => players.max - invited.length - 1;
  let game = games.find(({ id }) => id === like?.game) ?? games.find((each) => lacking(each) <= 0 && spare(each) >= 0) ?? games[0];
  if (!game) return app.toast(t("No game here has more than one player."));
  let options = new Draft({ fields: game.options }, game.id === like?.game ? like.options : undefined);
  /** @type {(() => Child) | null} */
  let picker = null;

  /** @param {any} change */
  function chooseGame(change) {
    game = games[change.target.selectedIndex];
    options = new Draft({ fields: game.options });
  }
  /** @param {Identity} person */
  function add(person) {
    invited.push(person);
    picker = null;
  }
  const onsubmit = attempt.submit(({ turn, first, unlisted }) => app.closeDialogAfter(client.request("challenge", {
    game: game.id, users: invited.map(({ id }) => id), options: options.value, turn_seconds: Number(turn) || undefined, shuffle: first === "random", private: Boolean(unlisted),
  })));
  const misfit = () => (lacking(game) > 0 ? t("This game needs {n} more {n|player|players}.", { n: lacking(game) })
    : spare(game) < 0 && t("This game takes at most {n} players.", { n: game.players.max }));

  app.dialog = {
    title: t("New challenge"),
    view: () => h("div.stack.challenge",
      h("div", h("ul.rows.invited", invited.map((person, index) =>
        personRow(person, invited.length > 1 && iconButton("close", t("Remove {name}", { name: person.name }), () => invited.splice(index, 1))))),
      spare(game) > 0 && (picker ? h("div.picker", picker()) : button(t("Add a player"), () => (picker = playerPicker(visit, invited, add)), { class: "small" }))),
      h("form.stack", { onsubmit },
        h("div.fields",
          h("label.field", h("span.label", t("Game")),
            h("select", { name: "game", value: game.id, onchange: chooseGame }, games.map(({ id, title }) => h("option", { key: id, value: id }, title)))),
          game.daily && pacePicker(like?.turn_seconds ?? 0, true)),
        h("div.fields",
          h("label.field", h("span.label", t("First seat")),
            h("select", { name: "first" }, h("option", { value: "random" }, t("At random")), h("option", { value: "me" }, t("Mine")))),
          h("label.check", h("input", { type: "checkbox", name: "unlisted" }), h("span", t("Private"), h("small", t("Unlisted and unrated"))))),
        game.options.length > 0 && h("div", { key: game.id }, control(options, t("Options"))),
        misfit() && h("p.muted", { role: "status" }, misfit()),
        attempt.problem(),
        submitButton(t("Send the challenge"), { disabled: Boolean(misfit()) || !options.complete }))),
  };
  return app.redraw(); // a table's button redraws only the table
}

/** @param {Visit} visit @param {Identity} person */
export const challengeButton = (visit, person) => button(t("Challenge"), () => challenge(visit, [person]), { class: "primary small" });

/** The other users who played in a room. @param {Visit} visit @param {Room} room @returns {Identity[]} */
export const opponents = ({ client }, room) =>
  room.seats.flatMap(({ user_id, name, guest = false, bot, left }) => (user_id && user_id !== client.user.id ? [{ id: user_id, name, guest, bot: bot && !left }] : []));

/** A challenge as its invited player sees it. @param {Visit} visit @param {HeldSeat} held @param {Child} warning Of what accepting costs. */
export function challengeReceived({ app, client }, held, warning) {
  const { room_id, seats, challenger = 0, options = {} } = held;
  const sender = seats[challenger - 1];
  const others = seats.filter(({ seat }) => seat !== held.seat && seat !== challenger).map(markedName);
  const known = client.games.find(({ id }) => id === held.game)?.options.filter(({ key }) => key in options) ?? [];
  /** @param {string} label @param {Child} value */
  const fact = (label, value) => h("div", h("dt", label), h("dd", value));
  return h("section.panel.notice",
    h("h1", t("{name} challenges you", { name: markedName(sender) })),
    h("dl.facts",
      fact(t("Game"), held.title),
      fact(t("Pace"), held.turn_seconds ? turnLength(held.turn_seconds) : t("Live")),
      fact(t("Your seat"), t("{n} of {all}", { n: held.seat, all: seats.length })),
      others.length > 0 && fact(t("Also invited"), prose(others)),
      fact(t("Rating"), held.code || seats.some(({ bot }) => bot) ? t("Unrated") : t("Rated")),
      known.map((option) => fact(labelOf(option), optionText(option, options[option.key])))),
    warning,
    h("div.moves",
      button(t("Decline"), () => app.once(() => client.request("decline", { room_id }).then(() => app.go("")))),
      button(t("Accept"), () => app.once(() => client.request("join", { room_id })), { class: "primary" }),
      h("a.button.quiet", { href: `#/user/${sender.user_id}` }, t("See profile"))));
}
