// A result's score sheet.
/** @import { Verdict } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { TableState } from "./types.js" */
import { classes, h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { personName } from "../ui/parts.js";
import { figure } from "../ui/words.js";

// So many names fit across a phone.
const FEW_PLAYERS = 4;

/** @typedef {{ heading: Child, kind: string }} Heading */

/** @template {Heading} Row @template {Heading} Column @param {Row[]} rows @param {Column[]} columns @param {(row: Row, column: Column) => string} cell */
const grid = (rows, columns, cell) => [
  h("thead", h("tr", h("td"), columns.map(({ heading, kind }) => h("th", { scope: "col", class: kind }, heading)))),
  h("tbody", rows.map((row) => h("tr", { class: row.kind },
    h("th", { scope: "row" }, row.heading), columns.map((column) => h("td", { class: column.kind }, cell(row, column)))))),
];

/** Many players stand one under another, each with their total first. @param {TableState} state @param {Verdict} verdict */
export function scoreSheet({ room, you }, { scoreSheet: sheet, winners, total }) {
  if (sheet.length === 0) return null;
  const won = (/** @type {number} */ seat) => Number(winners.includes(seat));
  const lowWins = room.seats.some(({ seat }) => winners.length > 0 && winners.every((winner) => total(winner) < total(seat)));
  const players = room.seats.map(({ seat, name }) => ({ seat, heading: personName(name), kind: classes({ won: won(seat), own: seat === you[0] }) }))
    .sort((a, b) => won(b.seat) - won(a.seat) || (total(b.seat) - total(a.seat)) * (lowWins ? -1 : 1));
  const lines = sheet.map(({ label, points }) => ({ heading: label, kind: "", of: (/** @type {number} */ seat) => (seat in points ? figure(points[seat]) : "–") }));
  const sum = { heading: t("Total"), kind: "sum", of: (/** @type {number} */ seat) => figure(total(seat)) };
  const many = players.length > FEW_PLAYERS;
  return h("details.scores", { open: true, class: many && "many" },
    h("summary", t("Score sheet")),
    h("div.scroller", { tabindex: 0, role: "region", "aria-label": t("Score sheet") },
      h("table", many ? grid(players, [sum, ...lines], ({ seat }, line) => line.of(seat)) : grid([...lines, sum], players, (line, { seat }) => line.of(seat)))));
}
