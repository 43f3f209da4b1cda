/** @import { Scope, Widget } from "./types.js" */
import { everyWidget, fill } from "./binding.js";

/** @type {Map<string, string>} */
const NAMED = new Map(Object.entries({
  black: "#1b1c20", white: "#eeebe3", red: "#c92c3a", blue: "#2460c9", green: "#1a7f47", yellow: "#edbb24", purple: "#7238c4",
  orange: "#ee8422", pink: "#f08ab8", teal: "#117a82", brown: "#7c4e2a", tan: "#dcc59a", gray: "#9a9ca6", grey: "#9a9ca6",
}));
const OF_SEATS = ["red", "blue", "yellow", "green", "purple", "orange", "teal", "pink", "brown", "gray", "black", "white"];

/** @typedef {{ name: string, body: string, ink: string }} Color `ink` can be read on `body`. */

/** @type {Map<string, Color | undefined>} */
const known = new Map();
for (const name of NAMED.keys()) known.set(name, namedColor(name));

/** @param {string} name A named colour, or #rrggbb. @returns {Color | undefined} */
export function namedColor(name) {
  if (known.has(name)) return known.get(name);
  const body = NAMED.get(name.toLowerCase()) ?? name.match(/^#[\da-f]{6}$/i)?.[0];
  if (!body) return undefined;
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(body.slice(at, at + 2), 16) / 255) ** 2.2);
  return { name, body, ink: 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19 ? "#17152a" : "#fff" };
}

/** @type {WeakMap<Widget[], Widget["pieces"]>} */
const piecesOfLayouts = new WeakMap();

/** The colours that a layout gives its seats. @param {Widget[]} [widgets] */
function piecesOf(widgets) {
  if (widgets && !piecesOfLayouts.has(widgets)) piecesOfLayouts.set(widgets, everyWidget(widgets).find(({ type, pieces }) => type === "seats" && pieces)?.pieces);
  return widgets && piecesOfLayouts.get(widgets);
}

/** The colour that a seat has unless the layout gives it one. @param {number} seat */
export const seatColor = (seat) => (seat >= 1 ? namedColor(OF_SEATS[(Math.floor(seat) - 1) % OF_SEATS.length]) : undefined);

/** @param {Scope} scope @param {string | number} value A colour, or a seat. */
export function colorOf(scope, value) {
  const seat = Number(value);
  if (!Number.isInteger(seat) || seat < 1) return namedColor(String(value));
  const piece = piecesOf(scope.room.layout?.usual ?? scope.room.layout?.widgets)?.[seat - 1];
  return (piece ? namedColor(fill({ ...scope, seat }, piece)) : undefined) ?? seatColor(seat);
}

/** The colour that a layout's text gives. @param {Scope} scope @param {string} [text] */
export const colorFrom = (scope, text) => colorOf(scope, fill(scope, text));

/** @param {Color} [color] */
export const paint = (color) => ({ "--body": color?.body, "--on": color?.ink });
