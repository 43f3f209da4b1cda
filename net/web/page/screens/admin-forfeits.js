// What a kick, a ban or a deletion would cost a user.
/** @import { RoomSummary } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { badge } from "../ui/parts.js";
import { fewNames, turnLength } from "../ui/words.js";
import { loadPages, titleOf } from "./common.js";

/** @param {Visit} visit @param {RoomSummary[]} rooms @param {string} userId */
export function forfeitsIn({ client }, rooms, userId) {
  const lost = rooms.filter(({ state, seats }) => state === "playing" && seats.some(({ user_id, left }) => user_id === userId && !left));
  if (lost.length === 0) return h("p.muted", t("No running game is forfeited."));
  return [
    h("p", h("b", t("They forfeit these games for good:"))),
    h("ul.rows.forfeits", { tabindex: 0 }, lost.map((room) => {
      const others = room.seats.filter(({ user_id }) => user_id !== userId).map(({ name }) => name);
      const details = [others.length > 0 && t("with {names}", { names: fewNames(others) }), room.turn_seconds ? turnLength(room.turn_seconds) : t("Live")];
      return h("li", h("div.grow", h("b", titleOf(client, room.game)), h("small", details.filter(Boolean).join(" · "))), room.rated && badge(t("Rated"), "accent"));
    })),
  ];
}

/** Fetches that, and returns its view. @param {Visit} visit @param {string} userId @param {string} [roomId] The only room that they lose. */
export function loadForfeits(visit, userId, roomId) {
  const pages = loadPages(visit.app, "admin/rooms", "rooms", { search: roomId ?? userId, state: "playing" });
  return () => pages((rooms) => forfeitsIn(visit, rooms, userId));
}
