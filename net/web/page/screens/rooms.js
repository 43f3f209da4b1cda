/** @import { RoomSummary } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
import { roomPath } from "../address.js";
import { isBotAccount } from "../ui/bots.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { badge, button, field, forReaders, nothingHere, submitButton } from "../ui/parts.js";
import { turnLength } from "../ui/words.js";
import { PAGE_SIZE, gamePicker, titleOf } from "./common.js";
import { Entrance } from "./door.js";
import { CODE_INPUT } from "./entry.js";

/** @param {RoomSummary} room */
export const roomName = ({ name, seats, host }) => name || t("{name}’s room", { name: seats[host - 1]?.name ?? t("Nobody") });

/**
 * Enters a room, and asks for its password if it turns out to have one.
 * @param {Visit} visit @param {"join" | "watch"} way @param {{ room_id?: string }} door
 */
function enterForm({ client }, way, door) {
  const entrance = new Entrance(client, way, door, Boolean(door.room_id));
  const onsubmit = entrance.attempt.submit((given) => entrance.enter(given));
  return () => h("form.stack", { onsubmit },
    !door.room_id && field(t("Room code"), CODE_INPUT),
    entrance.passwordField(),
    entrance.attempt.problem(),
    submitButton(entrance.way === "join" ? t("Join") : t("Watch")));
}

/** @param {Visit} visit @param {RoomSummary} room */
function row(visit, room) {
  const { app, client } = visit;
  /** @param {"join" | "watch"} way */
  const enter = (way) => room.locked
    ? (app.dialog = { title: roomName(room), view: enterForm(visit, way, { room_id: room.id }) })
    : app.once(() => client.request(way, { room_id: room.id }));
  const open = room.state === "waiting" && room.seats.length < room.seat_count;
  const mine = room.seats.some(({ user_id, left }) => user_id === client.user.id && !left);
  return h("li", { key: room.id },
    h("div.grow",
      h("b", h("bdi", roomName(room)), room.locked && [icon("lock"), forReaders(t("needs a password"))]),
      h("small", titleOf(client, room.game), " · ", t("{n} of {all} seats", { n: room.seats.length, all: room.seat_count }),
        room.turn_seconds && ` · ${turnLength(room.turn_seconds)}`, room.watchers > 0 && [" · ", t("{n} watching", { n: room.watchers })],
        room.seats.some(isBotAccount) && [" · ", t("With a bot account")])),
    !open && badge(room.state === "playing" ? t("Playing") : t("Full"), room.state === "playing" ? "good" : ""),
    mine ? h("a.button.small", { href: `#/${roomPath(room.id)}` }, t("Open")) : [
      button(t("Watch"), () => enter("watch"), { class: open ? "quiet small" : "small" }),
      (open || room.late_join) && button(t("Join"), () => enter("join"), { class: "primary small" }),
    ]);
}

/** The live list of rooms. @param {Visit} visit */
export function roomList(visit) {
  const { app, client, onLeave } = visit;
  /** @type {Map<string, RoomSummary>} */
  const rooms = new Map();
  let game = "";
  let next = "";
  let wanted = PAGE_SIZE;

  async function fetchPage(after = "") {
    const page = await client.request("rooms", { game, after, limit: PAGE_SIZE, live: true });
    if (!after) rooms.clear();
    for (const room of page.rooms) rooms.set(room.id, room);
    next = page.next ?? "";
  }
  const refresh = () => client.status === "online" && app.report(fetchPage());
  function showMore() {
    wanted += PAGE_SIZE;
    return next && app.report(fetchPage(next));
  }

  refresh();
  onLeave(client.on("welcome", refresh));
  onLeave(client.on("left", refresh)); // news comes only in the hall
  onLeave(client.on("rooms", ({ changed, removed }) => {
    for (const room of changed) if (room.id >= next) rooms.set(room.id, room); // an older one comes with its page
    for (const id of removed) rooms.delete(id);
  }));
  onLeave(() => client.request("rooms", { limit: 1 }).catch(() => {})); // a lost connection ends the news as well

  return () => h("section.panel.rooms",
    h("header", h("h2", t("Rooms")),
      gamePicker(client, game, (chosen) => {
        game = chosen;
        refresh();
      }, t("All games")),
      button(t("Enter a code"), () => (app.dialog = { title: t("Join a private room"), view: enterForm(visit, "join", {}) }), { class: "small" })),
    rooms.size === 0
      ? nothingHere(t("No room is open. Make one, and send its link to a friend."))
      : h("ul.rows", [...rooms.values()].sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, wanted).map((room) => row(visit, room))),
    (next || rooms.size > wanted) && button(t("Show more"), showMore, { class: "more" }));
}
