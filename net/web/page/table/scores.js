// A result's score sheet, which lies over the table until it is put away.
/** @import { Child } from "../ui/dom.js" */
/** @import { Scope } from "./types.js" */
import { verdictOf } from "../../sdk/index.js";
import { classes, h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button, personName } from "../ui/parts.js";
import { figure } from "../ui/words.js";

// So many names fit across a phone.
const FEW_PLAYERS = 4;
const PUT_AWAY = "score sheet put away";

/** @typedef {{ heading: Child, kind: string }} Heading */

/** @template {Heading} Row @template {Heading} Column @param {Row[]} rows @param {Column[]} columns @param {(row: Row, column: Column) => string} cell */
const grid = (rows, columns, cell) => [
  h("thead", h("tr", h("td"), columns.map(({ heading, kind }) => h("th", { scope: "col", class: kind }, heading)))),
  h("tbody", rows.map((row) => h("tr", { class: row.kind },
    h("th", { scope: "row" }, row.heading), columns.map((column) => h("td", { class: column.kind }, cell(row, column)))))),
];

/** @param {Scope} scope */
const isOpen = ({ kept, room }) => !kept.has(PUT_AWAY) || kept.get(PUT_AWAY) !== room.game_id;

/** @param {Scope} scope */
const toggle = (scope) => (isOpen(scope) ? scope.kept.set(PUT_AWAY, scope.room.game_id) : scope.kept.delete(PUT_AWAY));

/** @param {Scope} scope */
export const scoresButton = (scope) =>
  verdictOf(scope.game.result).scoreSheet.length > 0 && button(t("Score sheet"), () => toggle(scope), { class: "small", "aria-expanded": isOpen(scope) });

/** Many players stand one under another, each with their total first. @param {Scope} scope */
export function scoreSheet(scope) {
  const { room, game, me } = scope;
  const { scoreSheet: sheet, winners, total } = verdictOf(game.result);
  if (sheet.length === 0 || !isOpen(scope)) return null;
  const won = (/** @type {number} */ seat) => Number(winners.includes(seat));
  const lowWins = room.seats.some(({ seat }) => winners.length > 0 && winners.every((winner) => total(winner) < total(seat)));
  const players = room.seats.map(({ seat, name }) => ({ seat, heading: personName(name), kind: classes({ won: won(seat), own: seat === me }) }))
    .sort((a, b) => won(b.seat) - won(a.seat) || (total(b.seat) - total(a.seat)) * (lowWins ? -1 : 1));
  const lines = sheet.map(({ label, points }) => ({ heading: label, kind: "", of: (/** @type {number} */ seat) => (seat in points ? figure(points[seat]) : "–") }));
  const sum = { heading: t("Total"), kind: "sum", of: (/** @type {number} */ seat) => figure(total(seat)) };
  const many = players.length > FEW_PLAYERS;
  return h("div.popup-ground.scoring", { onclick: (/** @type {Event} */ click) => click.target === click.currentTarget && toggle(scope) },
    h("section.scores", { class: many && "many" },
      h("header", h("h2", t("Score sheet")), button(t("Close"), () => toggle(scope), { class: "small" })),
      h("div.scroller", { tabindex: 0, role: "region", "aria-label": t("Score sheet") },
        h("table", many ? grid(players, [sum, ...lines], ({ seat }, line) => line.of(seat)) : grid([...lines, sum], players, (line, { seat }) => line.of(seat))))));
}
