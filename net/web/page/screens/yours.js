// "Your games": every seat that the user holds.
/** @import { Visit } from "../app.js" */
/** @import { HeldSeat } from "../seats.js" */
import { verdictOf } from "../../sdk/index.js";
import { roomPath } from "../address.js";
import { markedName } from "../ui/bots.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { badge, button, iconButton } from "../ui/parts.js";
import { duration, fewNames, turnLength } from "../ui/words.js";
import { alertsOffer } from "./alerts.js";
import { cover, titleOf } from "./common.js";
import { whoIsAway } from "./vacation.js";

/** @param {HeldSeat} game @returns {[string, string]} Words and their tone. */
function standing({ state, your_turn, result, seat, seats, seat_count, invited, challenger }) {
  if (invited) return [challenger ? t("Challenge") : t("Seat ready"), "offer"];
  if (seats.some((other) => other.invited)) return [t("Not yet answered"), ""];
  if (state === "waiting") return [t("{n} of {all} seats", { n: seats.length, all: seat_count }), ""];
  if (state === "playing") return your_turn ? [t("Your turn"), "accent"] : [t("Their turn"), ""];
  if (state === "failed") return [t("Stopped"), "bad"];
  const outcome = verdictOf(result).outcome(seat);
  if (outcome === "draw") return [t("Draw"), ""];
  return outcome === "win" ? [t("Won"), "good"] : [t("Lost"), "bad"];
}

/** @param {Visit} visit @param {HeldSeat} game */
function row({ app, client }, game) {
  const { room_id, title, state, deadline, expires_at } = game;
  const others = game.seats.filter(({ seat }) => seat !== game.seat).map(markedName);
  const over = state === "finished" || state === "failed";
  const offer = game.rematch_offered ? t("Rematch offered") : game.offer;
  const away = whoIsAway(game);
  const resting = game.seats.some(({ seat, vacation_until }) => seat === game.seat && vacation_until);
  const layout = client.games.find(({ id }) => id === game.game)?.layout;
  return h("li", { key: room_id, "data-turn": game.your_turn },
    h("a.grow", { href: `#/${roomPath(room_id)}` },
      cover({ id: game.game, title, layout }),
      h("div.grow",
        h("b", h("bdi", game.name || title), game.unseen && h("span.dot", { title: t("Ended while you were away") })),
        h("small", others.length > 0 ? t("with {names}", { names: fewNames(others) }) : state === "waiting" ? t("Nobody has joined yet") : t("On your own")),
        h("small", [game.name && title, game.turn_seconds ? turnLength(game.turn_seconds) : t("Live")].filter(Boolean).join(" · ")),
        away && h("small.away", away)),
      h("div.standing",
        badge(...standing(game)),
        offer && badge(offer, "offer"),
        game.your_turn && deadline !== null && (resting ? h("small", t("Clock stopped")) : countdown(deadline, t("{time} left"))),
        state === "waiting" && expires_at && h("small", t("Open for {time}", { time: duration((expires_at - Date.now()) / 1000) })))),
    over && iconButton("close", t("Clear {title} from your games", { title }), () => app.once(() => client.request("leave", { room_id }))));
}

/** @param {Visit} visit @param {import("../../sdk/index.js").Queue} queue */
function queueRow({ app, client }, { game, players, turn_seconds = 0 }) {
  return h("li.queued", { key: `${game} ${players} ${turn_seconds}` },
    h("div.grow",
      h("strong", t("Finding players for {game}", { game: titleOf(client, game) })),
      h("small", t("{pace}. It goes on while you are away.", { pace: turnLength(turn_seconds) }))),
    button(t("Cancel"), () => app.once(() => client.request("unqueue", { game, players, turn_seconds }).finally(() => app.seats.refresh())), { class: "small" }));
}

/** @param {Visit} visit */
export function yourGames(visit) {
  const { games, queues } = visit.app.seats;
  const daily = queues.filter(({ turn_seconds }) => turn_seconds);
  return games.length + daily.length > 0 && [
    h("h1", t("Your games")),
    h("section.panel.yours", { "aria-label": t("Your games") },
      h("ul.rows", games.map((game) => row(visit, game)), daily.map((queue) => queueRow(visit, queue))),
      [...games, ...daily].some(({ turn_seconds }) => turn_seconds) && alertsOffer(visit)),
  ];
}

/** The way on from a game that no longer waits for the user. @param {Visit} visit @param {import("../../sdk/index.js").Room} room */
export function nextGame({ app }, room) {
  const pressing = room.state === "playing" && !room.turn_seconds; // only another live game is worth the look away
  const waiting = app.seats.waitingBeside(room.id).filter(({ turn_seconds }) => !pressing || !turn_seconds);
  if (waiting.length > 0) return h("a.button.primary.next", { href: `#/${roomPath(waiting[0].room_id)}` }, t("Next game ({n})", { n: waiting.length }));
  return Boolean(room.turn_seconds) && room.state === "playing" && h("a.button.next", { href: "#/" }, t("Your games"));
}
