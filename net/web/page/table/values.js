// Draws data for which there is no layout, by what it looks like.
/** @import { Data } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Scope } from "./types.js" */
import { classes, h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { badge, dataTable } from "../ui/parts.js";
import { figure, humanized } from "../ui/words.js";
import { isTable, nameOf } from "./binding.js";
import { cardsWidget, isPlayingCard } from "./cards.js";
import { gridWidget } from "./grid.js";
import { strokesIn } from "./sketch/ink.js";
import { paperWith } from "./sketch/widget.js";
import { Taps } from "./taps.js";

const MAX_ITEMS = 200;
const MAX_COLUMNS = 8;
const RECENT_EVENTS = 5;

/** @param {Data} value */
export function scalarText(value) {
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  return typeof value === "number" && Math.abs(value) >= 10_000 ? figure(value) : String(value ?? "–");
}

/** @param {Data} value */
const isMark = (value) => !isTable(value) && (!value || [...String(value)].length <= 2) && !isPlayingCard(value);

/** @param {Data[]} rows */
const isGrid = (rows) => rows.length > 1 && rows[0]?.length > 1 &&
  rows.every((row) => Array.isArray(row) && row.length === rows[0].length && row.every(isMark));

/** @param {Data[]} list @param {Scope} scope @returns {Child} */
function drawList(list, scope) {
  if (list.every(isPlayingCard)) return cardsWidget({ type: "cards" }, scope, list);
  if (!list.some(isTable)) return h("div.badges", list.map((item) => badge(scalarText(item))));
  if (list.every((item) => isTable(item) && !Array.isArray(item))) {
    const keys = [...new Set(list.flatMap(Object.keys))];
    if (keys.length <= MAX_COLUMNS) {
      return dataTable(t("List"), ["#", ...keys.map(humanized)], list.map((item, i) => [i + 1, ...keys.map((key) => drawValue(item[key], scope))]));
    }
  }
  return h("ol.items", list.map((item) => h("li", drawValue(item, scope))));
}

/** @param {Data} value @param {Scope} scope @returns {Child} */
export function drawValue(value, scope) {
  if (!isTable(value)) return h("bdi", scalarText(value));
  const entries = Object.entries(value);
  if (entries.length === 0) return h("span.muted", t("None"));
  if (strokesIn(value)?.filter(({ color, width }) => color !== undefined && width !== undefined).length === entries.length) return paperWith(value, "", "large");
  const more = entries.length > MAX_ITEMS && h("p.muted", t("and {n} more", { n: figure(entries.length - MAX_ITEMS) }));
  if (Array.isArray(value)) return (isGrid(value) && gridWidget({ type: "grid" }, scope, value)) || [drawList(value.slice(0, MAX_ITEMS), scope), more];
  const bySeat = entries.every(([key]) => /^\d+$/.test(key) && scope.room.seats[Number(key) - 1]);
  return [h("dl.values", { class: new Set(entries.map(([, item]) => isTable(item))).size > 1 && "mixed" }, entries.slice(0, MAX_ITEMS).map(([key, item]) =>
    h("div", { key, class: classes({ wide: isTable(item), gridded: Array.isArray(item) && isGrid(item) }) }, h("dt", bySeat ? nameOf(scope, key) : humanized(key)), h("dd", drawValue(item, scope))))), more];
}

/** @param {Scope} scope */
export function plainView(scope) {
  const { view, events } = scope.game;
  /** @param {string} title @param {Data} values */
  const section = (title, values = {}) => Object.keys(values).length > 0 && h("section.box.plain", h("h2", title), drawValue(values, scope));
  return [
    section(t("On the table"), view.public),
    section(t("For your eyes only"), view.private[scope.me]),
    events.length > 0 && h("section.box.plain", h("h2", t("Latest events")), h("dl.values.events", events.slice(-RECENT_EVENTS).map(({ name, data }) =>
      h("div.wide", h("dt", humanized(name)), data !== null && h("dd", drawValue(data, { ...scope, taps: new Taps() })))))),
  ];
}
