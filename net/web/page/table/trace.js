// Ties what is drawn to its widget, so that a flaw can name the layout's line.
/** @import { Data } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Scope, Widget } from "./types.js" */
import { Tag } from "../ui/dom.js";

/** @type {WeakMap<object, string>} The way to each part of a layout, such as "widgets.2.each.1". */
const paths = new WeakMap();

/** @param {Data} part @param {string} path */
function survey(part, path) {
  if (!(part instanceof Object)) return;
  paths.set(part, path);
  for (const [key, inner] of Object.entries(part)) survey(inner, `${path && `${path}.`}${Array.isArray(part) ? Number(key) + 1 : key}`);
}

/** @param {Child} drawn @param {Widget} widget @param {Scope} scope */
export function traced(drawn, widget, { room: { layout } }) {
  if (layout && !paths.has(layout)) survey(layout, "");
  if (drawn instanceof Tag) drawn.props["data-widget"] ??= paths.get(widget);
  return drawn;
}
