// Draws widgets in the areas that a layout names. fit.js then sizes those.
/** @import { Child } from "../../ui/dom.js" */
/** @import { Areas } from "../layout.js" */
/** @import { Scope, Widget } from "../types.js" */
import { h } from "../../ui/dom.js";
import { holds } from "../binding.js";

const SEATS = "seats";

/** The lines of a CSS grid that lie round the places with a name. @param {string[][]} rows @param {string} name */
function linesRound(rows, name) {
  const has = (/** @type {string[]} */ row) => row.includes(name);
  const top = rows.findIndex(has);
  return [top + 1, rows[top].indexOf(name) + 1, rows.findLastIndex(has) + 2, rows[top].lastIndexOf(name) + 2].join(" / ");
}

/** @param {Areas} areas @param {Widget[]} widgets @param {Child} seats For a layout that has none. @param {Scope} scope */
export function inAreas({ tall, wide }, widgets, seats, scope) {
  const rows = ((scope.upright ? tall : wide) ?? tall ?? wide ?? []).map((row) => row.trim().split(/\s+/));
  if (seats && !rows.flat().includes(SEATS)) rows.unshift(rows[0].map(() => SEATS));
  // In the order of the widgets, so that turning a phone moves no element.
  const names = new Set([...(seats ? [SEATS] : []), ...widgets.flatMap(({ area }) => area ?? [])]);
  const shown = widgets.filter(({ when }) => !when || holds(scope, when));
  return h("div.areas", { "data-rows": rows.length, "data-columns": rows[0].length }, [...names].map((name) => {
    const own = shown.filter(({ area }) => area === name);
    return h("div.area", { key: name, "data-area": name, "data-shown": own.map((widget) => widgets.indexOf(widget)).join(), style: { "grid-area": linesRound(rows, name) } },
      h("div.scene", h("div.main", name === SEATS && seats, scope.draw(own, scope))));
  }));
}
