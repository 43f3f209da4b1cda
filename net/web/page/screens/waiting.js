/** @import { Room, Seat } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
/** @import { Sitting } from "../surface.js" */
import { labelOf } from "../table/draft.js";
import { SERVER } from "../server.js";
import { Attempt } from "../ui/attempt.js";
import { botBadge } from "../ui/bots.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t, tParts } from "../ui/language.js";
import { levelName } from "../ui/levels.js";
import { avatar, badge, button, field, iconButton, personName, submitButton } from "../ui/parts.js";
import { prose } from "../ui/words.js";
import { cover } from "./common.js";
import { keptLineup } from "./kept.js";
import { moveUp, optionText, seatOptions, shuffle } from "./lineup.js";
import { addBots, botLevelPicker } from "./setup.js";

/** @param {Visit["app"]} app @param {string} link */
export function linkToCopy(app, link) {
  /** @param {MouseEvent} click */
  function copy(click) {
    const input = /** @type {HTMLInputElement} */ (/** @type {Element} */ (click.currentTarget).previousElementSibling);
    input.select();
    // A page on plain HTTP, as on a home network, has no navigator.clipboard.
    if (document.execCommand("copy")) app.toast(t("The link is copied."));
  }
  return h("div.inline", h("input", { readonly: true, "aria-label": t("Invite link"), value: link }), button([icon("link"), t("Copy")], copy));
}

/** @param {Visit} visit @param {Room} room */
export function invitation({ app }, room) {
  return h("div.stack",
    linkToCopy(app, `${SERVER}#/room/${room.id}`),
    room.code && h("p.muted", tParts("Or they can enter the code {code} in the hall.", { code: h("b.code", room.code) })),
    room.locked && h("p.muted", t("They will need the password too.")));
}

/** @param {Sitting} visit */
function addLocal({ app, client }) {
  const attempt = new Attempt();
  const onsubmit = attempt.submit(({ name }) => app.closeDialogAfter(client.request("add_local", { name })));
  app.dialog = {
    title: t("Add a player on this device"),
    view: () => h("form.stack", { onsubmit },
      field(t("Their name"), { name: "name", required: true, maxlength: 32, autocomplete: "off" }, t("You pass the device between you. The game is unrated.")),
      attempt.problem(), submitButton(t("Add"))),
  };
}

/** @param {Sitting["client"]} client @param {Room} room */
const hasLevels = (client, room) => client.games.some((game) => game.id === room.game && game.bot_levels);

/** @param {Sitting} visit @param {Room} room @param {Seat} seat */
function seatRow(visit, room, seat) {
  const { app, client } = visit;
  const [isHost, isMe] = [seat.seat === room.host, seat.seat === client.you[0]];
  const live = !room.turn_seconds;
  return h("li", { key: seat.user_id ?? seat.name },
    avatar(seat),
    h("span.grow.who", personName(seat.name), isMe && h("span.you", t("you"))),
    botBadge(seat),
    seat.shares && badge(seat.shares === client.you[0] ? t("This device") : t("With {name}", { name: room.seats[seat.shares - 1].name })),
    seat.level && hasLevels(client, room) && badge(levelName(seat.level)),
    live && !seat.online && badge(t("Away"), "bad"),
    isHost ? badge(t("Host"), "accent") : live && !room.display && !seat.shares && seat.online && badge(seat.ready ? t("Ready") : t("Not ready"), seat.ready ? "good" : ""),
    moveUp(visit, room, seat),
    client.you[0] === room.host && !isMe && [
      seat.user_id && iconButton("crown", t("Make {name} the host", { name: seat.name }), () => app.once(() => client.request("hand_over", { seat: seat.seat }))),
      iconButton("close", t("Remove {name}", { name: seat.name }), () => app.once(() => client.request("kick", { seat: seat.seat, name: seat.name }))),
    ],
    seatOptions(visit, room, seat));
}

/** @param {Sitting} visit @param {Room} room @param {number} lacking Seats that must still be filled. */
function nextStep({ app, client }, room, lacking) {
  const mine = room.seats[client.you[0] - 1];
  const free = room.seat_count - room.seats.length;
  const daily = Boolean(room.turn_seconds);
  const awaited = (/** @type {(seat: Seat) => boolean} */ lags) => room.seats.filter((seat) => !daily && !room.display && seat.seat !== room.host && lags(seat)).map(({ name }) => name);
  const [unready, absent] = [awaited(({ ready }) => !ready), awaited(({ online }) => !online)];
  const status = room.problem ? room.problem
    : daily ? t("The game begins by itself once every seat is taken. You need not stay: the invitation is open for a week.")
    : lacking > 0 ? t("Waiting for {n} more {n|player|players}.", { n: lacking })
    : unready.length > 0 ? t("Waiting for {names} to be ready.", { names: prose(unready) })
    : absent.length > 0 ? t("Waiting for {names} to come back.", { names: prose(absent) })
    : mine?.seat === room.host ? (room.display ? t("Start when everyone is in.") : t("Everyone is ready.")) : t("Waiting for the host to start.");
  const hostMoves = () => [
    free > 0 && !daily && !room.display && button([icon("people"), t("Add a player here")], () => addLocal({ app, client })),
    free > 0 && hasLevels(client, room) && botLevelPicker(),
    free > 0 && button([icon("bot"), t("Add a bot")], () => app.once(() => addBots(client, 1))),
    free > 1 && button(t("Fill with bots"), () => app.once(() => addBots(client, free))),
    !(daily && lacking > 0) && button(t("Start"), () => app.once(() => client.request("start")), { class: "primary", disabled: Boolean(room.problem) || lacking + unready.length + absent.length > 0 }),
  ];
  return h("footer", h("p.muted.grow", { role: "status" }, status), h("div.moves",
    !mine ? free > 0 && button(t("Take a seat"), () => app.once(() => client.request("join", { room_id: room.id })), { class: "primary" })
    : mine.seat === room.host ? hostMoves()
    : !daily && !room.display && button(mine.ready ? t("I am not ready") : t("I am ready"), () => app.report(client.request("ready", { ready: !mine.ready })), { class: !mine.ready && "primary" })));
}

/** The seats of a waiting room, and what can be done about them. @param {Sitting} visit @param {Room} room */
export function lineup(visit, room) {
  const game = visit.client.games.find(({ id }) => id === room.game);
  const free = room.seat_count - room.seats.length;
  return h("section.panel.lineup", { class: room.seats.some(({ options }) => options) && "with-options" },
    h("header", h("h2.grow", t("Players")), shuffle(visit, room), h("span.muted", t("{n} of {all}", { n: room.seats.length, all: room.seat_count }))),
    h("ul.rows", room.seats.map((seat) => seatRow(visit, room, seat)),
      free > 0 && h("li.muted", h("span.avatar.vacant"), t("{n} open {n|seat|seats}", { n: free }))),
    nextStep(visit, room, (game?.players.min ?? 1) - room.seats.length));
}

/** A room whose game has not begun. @param {Visit} visit @param {Room} room @param {import("../ui/dom.js").Child} chat */
export function waitingRoom(visit, room, chat) {
  const game = visit.client.games.find(({ id }) => id === room.game);
  const mine = room.display && room.seats[visit.client.you[0] - 1];
  return h("div.split",
    h("div.stack",
      mine && h("section.panel.welcome", avatar(mine), h("div", h("h2", t("You are in!")),
        h("p.muted", mine.seat === room.host && game?.late_join ? t("Add a bot to keep a seat for someone who is late.") : t("Watch the TV, and play on this screen.")))),
      room.kept_until ? keptLineup(visit, room) : [
        lineup(visit, room),
        h("section.panel", h("header", h("h2", t("Invite friends"))), invitation(visit, room)),
      ]),
    h("div.stack",
      h("section.panel.summary", cover({ ...room, id: room.game }), game?.description && h("p", game.description),
        h("dl.facts", game?.options.filter(({ key }) => key in room.options).map((option) =>
          h("div", h("dt", labelOf(option)), h("dd", optionText(option, room.options[option.key])))))),
      chat));
}
