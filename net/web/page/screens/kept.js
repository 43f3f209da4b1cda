// The seats of a room that waits for named players.
/** @import { Room, Seat } from "../../sdk/index.js" */
/** @import { Sitting } from "../surface.js" */
import { botBadge } from "../ui/bots.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, badge, personName } from "../ui/parts.js";
import { prose } from "../ui/words.js";
import { seatOptions } from "./lineup.js";

/** @param {Sitting} visit @param {Room} room @param {Seat} seat */
const seatRow = (visit, room, seat) => h("li", { key: seat.user_id },
  avatar(seat),
  h("span.grow.who", personName(seat.name), seat.seat === visit.client.you[0] && h("span.you", t("you"))),
  botBadge(seat),
  seat.invited ? badge(t("Invited")) : seat.online || room.turn_seconds ? badge(t("Ready"), "good") : badge(t("Away"), "bad"),
  seatOptions(visit, room, seat));

/** @param {Sitting} visit @param {Room} room */
export function keptLineup(visit, room) {
  const awaited = room.seats.filter(({ invited, online }) => invited || !(online || room.turn_seconds)).map(({ name }) => name);
  const status = awaited.length === 0 ? room.problem : [
    t("Waiting for {names}. The game then begins by itself.", { names: prose(awaited) }), room.turn_seconds && [" ", t("You need not stay.")],
  ];
  return h("section.panel.lineup", { class: room.seats.some(({ options }) => options) && "with-options" },
    h("header", h("h2.grow", t("Players")), countdown(room.kept_until ?? 0, t("{time} left"))),
    h("ul.rows", room.seats.map((seat) => seatRow(visit, room, seat))),
    h("footer", h("p.muted.grow", { role: "status" }, status)));
}
