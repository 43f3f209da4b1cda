// A room on a screen that all its players can see. Its styles are styles/display.css.
/** @import { Room, Seat } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { markEntered } from "../address.js";
import { SERVER } from "../server.js";
import { drawIcons, iconsOf } from "../table/emblems.js";
import { startSound } from "../table/sounds.js";
import { Table } from "../table/table.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t, tParts } from "../ui/language.js";
import { avatar, button, iconButton, personName } from "../ui/parts.js";
import { prose } from "../ui/words.js";
import { confirmFirst, cover } from "./common.js";
import { optionText } from "./lineup.js";
import { addBots } from "./setup.js";

// A display is laid out as a screen of about this size, and then enlarged, so that all its text is large.
const [WIDTH, HEIGHT] = [960, 540];
const QUIET_ZONE = 4;
const MANY_SEATS = 8;

/** @typedef {{ page: string, qr: string[] }} Invitation */

/** @param {string[]} rows Of "0" and "1". */
function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const d = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1h-${run.length}z`)).join("");
  return h("svg.qr", { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`, role: "img", "aria-label": t("QR code to join") }, h("path", { d }));
}

/** @param {Invitation | null} invitation */
const joinAddress = (invitation) => h("bdi.address", `${invitation?.page ?? SERVER}join`.replace(/^https?:\/\//, ""));

/** A loopback address leads each phone to itself. @param {Invitation | null} invitation */
const isOutOfReach = (invitation) => invitation && /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(new URL(invitation.page).hostname);

/** @param {Visit} visit @param {Room} room @param {Seat} seat */
function guestCard({ client }, room, seat) {
  const options = client.games.find(({ id }) => id === room.game)?.seat_options?.filter(({ key }) => key in (seat.options ?? {})) ?? [];
  return h("li", { key: seat.user_id ?? seat.name, "data-away": !seat.online },
    avatar(seat), seat.seat === room.host && h("span.laurel", icon("crown")), personName(seat.name),
    options.length > 0 && h("small", options.map((option) => optionText(option, seat.options[option.key])).join(" · ")));
}

/** @param {Visit} visit @param {Room} room @param {Invitation | null} invitation @param {Child} tools */
function lobby(visit, room, invitation, tools) {
  const { app, client } = visit;
  const lacking = (client.games.find(({ id }) => id === room.game)?.players.min ?? 1) - room.seats.length;
  const host = room.seats[room.host - 1];
  const status = !host ? t("The first to join is the host.")
    : lacking > 0 ? t("Waiting for {n} more {n|player|players}.", { n: lacking })
    : room.problem || tParts("{name} starts the game when everyone is in.", { name: personName(host.name) });
  const free = room.seat_count - room.seats.length;
  const shown = Math.max(room.seats.length, Math.min(room.seat_count, 12));
  return h("div.lobby",
    h("section.way-in",
      h("div.qr-frame", invitation && qrCode(invitation.qr)),
      h("p", tParts("Scan it, or go to {address} and enter", { address: joinAddress(invitation) })),
      h("b.code", { style: { "--letters": room.code?.length } }, room.code)),
    h("section.gathering",
      h("header", cover({ ...room, id: room.game }), h("h1", room.title)),
      h("ul.guests", { class: shown > MANY_SEATS && "many", "aria-label": t("Players") },
        room.seats.map((seat) => guestCard(visit, room, seat)),
        Array.from({ length: shown - room.seats.length }, () => h("li.open", { "aria-hidden": true }, h("span.avatar.vacant")))),
      !host && isOutOfReach(invitation) && h("p.out-of-reach", tParts("Phones cannot reach this address. Run {command}, or open this page at the server’s address on your network.", { command: h("code", "moonhall dev --share") })),
      h("p.status", { role: "status" }, status),
      h("div.moves",
        host && free > 0 && button([icon("bot"), t("Add a bot")], () => app.once(() => addBots(client, 1))),
        host && button(t("Start"), () => app.once(() => client.request("start")), { class: "primary", disabled: lacking > 0 || Boolean(room.problem) }),
        tools)));
}

/** The strip under a game: how to join it, and its latest line. @param {Visit} visit @param {Room} room @param {Invitation | null} invitation @param {Child} tools */
function strip({ app, client }, room, invitation, tools) {
  const over = room.state !== "playing";
  const line = client.game?.log.at(-1);
  return h("footer.strip-of-display",
    invitation && qrCode(invitation.qr),
    h("p.join", joinAddress(invitation), h("b.code", room.code)),
    drawIcons(h("p.news", { key: line }, !over && line), iconsOf(room)),
    room.next && h("p.newcomers", t("In the next game: {names}", { names: prose(room.next.map(({ name }) => name)) })),
    over && button(t("Rematch"), () => app.once(() => client.request("rematch")), { class: "primary small" }),
    tools);
}

/** A browser lets go of the lock whenever the tab is hidden. @param {Visit} visit */
function keepAwake({ onLeave }) {
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let lock;
  const hold = () => document.hidden || (lock = navigator.wakeLock?.request("screen").catch(() => {})); // as on a low battery
  hold();
  document.addEventListener("visibilitychange", hold);
  onLeave(() => {
    document.removeEventListener("visibilitychange", hold);
    lock?.then((held) => held?.release());
  });
}

/** @param {Visit} visit @param {Table} table @param {boolean} audible */
function toolsOf({ app, client }, { sounds }, audible) {
  const close = () => confirmFirst(app, t("Take this room off the TV?"), t("Those who have joined can go on playing on their phones."), t("Close"), () => client.request("leave"));
  const fill = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return h("div.display-tools",
    sounds && (audible || sounds.muted
      ? iconButton(sounds.muted ? "silent" : "loud", sounds.muted ? t("Turn sound on") : t("Turn sound off"), () => sounds.toggle())
      : button([icon("silent"), t("Turn sound on")], () => {}, { class: "small" })), // any click lets the browser play
    document.fullscreenEnabled && iconButton("expand", t("Full screen"), fill),
    iconButton("close", t("Take this room off the TV"), close));
}

/** @param {Visit} visit @param {Room} first @returns {() => Child} */
export function display(visit, first) {
  const { app, client, param, onLeave } = visit;
  const table = new Table({}, { live: true });
  let room = first;
  /** @type {Invitation | null} */
  let invitation = null;
  async function fetchInvitation() {
    invitation = await app.api.get(`rooms/${param}/invitation`, { page: String(SERVER) }).catch(() => invitation); // the next welcome tries again
    app.redraw();
  }
  const audible = startSound(app.redraw);

  markEntered();
  keepAwake(visit);
  fetchInvitation();
  addEventListener("resize", app.redraw);
  onLeave(() => removeEventListener("resize", app.redraw));
  onLeave(client.on("welcome", ({ room_id }) => (room_id === param ? fetchInvitation() : client.request("watch", { room_id: param }).catch(() => app.go("")))));
  onLeave(client.on("left", ({ room_id }) => room_id === param && app.go("")));

  return () => {
    if (client.room?.id === param) room = client.room;
    const waiting = room.state === "waiting";
    if (!waiting) table.update({ room, you: [], game: client.game, offline: client.status !== "online" || client.stalled, onDisplay: true });
    const tools = toolsOf(visit, table, audible());
    return h("div.display", { style: { "--zoom": Math.min(innerWidth / WIDTH, innerHeight / HEIGHT) } },
      waiting ? lobby(visit, room, invitation, tools) : [table.element, strip(visit, room, invitation, tools)]);
  };
}
