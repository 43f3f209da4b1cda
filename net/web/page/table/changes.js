// Words for a step that the rules did not narrate, from what its layout shows of the moves.
/** @import { Game, Room } from "../../sdk/index.js" */
/** @import { Scope, Widget } from "./types.js" */
import { t } from "../ui/language.js";
import { asList, asText, everyWidget, fill, holds, isTable, lookUp, same } from "./binding.js";
import { gained } from "./narrator.js";

/** What a ticker has gained, or has written on to in its last item. @param {Widget} widget @param {Scope} before @param {Scope} after */
function ticked(widget, before, after) {
  const [old, items] = [before, after].map((scope) => asList(lookUp(scope, widget.path)).map(asText));
  const added = gained(old, items);
  const fresh = added.length > 0 || items.at(-1) === old.at(-1) ? added : items.slice(-1);
  const label = fill(after, widget.label);
  return fresh.map((item) => (label ? t("{label}: {value}", { label, value: item }) : item));
}

/** @param {Widget} widget @param {Scope} before @param {Scope} after */
function moved(widget, before, after) {
  const last = lookUp(after, widget.last);
  if (!last || same(last, lookUp(before, widget.last))) return [];
  const cells = (last.to ? [last.from, last.to] : [last]).flatMap(asList).map((cell) => (isTable(cell) ? t("Column {x}, row {y}", cell) : asText(cell)));
  return [t("Move: {cells}", { cells: cells.join(last.to ? " → " : "; ") })];
}

/** @param {Room} room @param {number} me @param {Game} earlier @param {Game} later @returns {string[]} */
export function changesBetween(room, me, earlier, later) {
  const [before, after] = [earlier, later].map((game) => /** @type {Scope} */ (/** @type {unknown} */ ({ room, game, me, seat: me }))); // enough to read paths
  const widgets = everyWidget(room.layout?.widgets).filter(({ when }) => !when || holds(after, when));
  const written = widgets.flatMap((widget) => (widget.type === "list" && widget.style === "ticker" ? ticked(widget, before, after) : []));
  return [...new Set(written.length > 0 ? written : widgets.flatMap((widget) => (widget.type === "grid" ? moved(widget, before, after) : [])))];
}
