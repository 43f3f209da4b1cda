// The table widget: scores, prices and the like.
/** @import { Scope, Widget } from "./types.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { personName } from "../ui/parts.js";
import { asList, byKey, fill, holds, isTable, lookUp } from "./binding.js";
import { colorFrom, colorOf, paint } from "./colors.js";

const MAX_ROWS = 200;

/** @param {Widget} widget @param {Scope} scope @returns {Scope[]} */
function rowsOf({ path }, scope) {
  if (!path) return scope.room.seats.map(({ seat }) => ({ ...scope, seat, key: seat }));
  const rows = lookUp(scope, path);
  if (isTable(rows) && !Array.isArray(rows)) return Object.keys(rows).sort(byKey).map((key) => ({ ...scope, key, row: rows[key] }));
  return asList(rows).map((row, index) => ({ ...scope, key: index + 1, row }));
}

/** @param {ReturnType<typeof colorOf>} color */
const swatch = (color) => color && h("span.swatch.stone", { style: paint(color) });

/** @param {Widget} widget @param {Scope} scope */
export function tableWidget(widget, scope) {
  const rows = rowsOf(widget, scope).slice(0, MAX_ROWS);
  if (rows.length === 0) return null;
  const columns = /** @type {{ label?: string, text: string, color?: string }[]} */ (widget.columns);
  const cells = rows.map((row) => columns.map(({ text }) => fill(row, text)));
  const figures = columns.map((_, column) => (cells.every((row) => /^[-+\d.,:%/\s]*$/.test(row[column])) ? "figures" : undefined));
  const label = fill(scope, widget.label);
  return h("div.sheet.scroller", { tabindex: 0, role: "region", "aria-label": label || t("Table") },
    h("table",
      label && h("caption", label),
      columns.some((column) => column.label) && h("thead", h("tr",
        !widget.path && h("td"), columns.map((column, index) => h("th", { scope: "col", class: figures[index] }, fill(scope, column.label))))),
      h("tbody", rows.map((row, number) => h("tr", { key: row.key, "data-marked": Boolean(widget.mark && holds(row, widget.mark)) },
        !widget.path && h("th", { scope: "row" }, swatch(colorOf(scope, row.seat)), personName(scope.room.seats[number].name)),
        columns.map(({ color }, index) => h("td", { class: figures[index] }, swatch(colorFrom(row, color)), cells[number][index])))))));
}
