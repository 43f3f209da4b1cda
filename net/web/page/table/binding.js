// The paths, text and conditions of docs/layout.md.
/** @import { Data } from "../../sdk/index.js" */
/** @import { Scope, Widget } from "./types.js" */
import { fillTemplate } from "../../sdk/index.js";
import { gameLanguage } from "../ui/language.js";
import { quoted, unquoted } from "../ui/quoting.js";

/** @param {Data} value @returns {Data[]} */
export const asList = (value) => (value === undefined || value === null || value === false ? [] : Array.isArray(value) ? value : [value]);

/** @param {Data} value */
export const isTable = (value) => typeof value === "object" && value !== null;

/** @param {Data} a @param {Data} b @returns {boolean} */
export function same(a, b) {
  if (!isTable(a) || !isTable(b)) return a === b;
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => same(a[key], b[key]));
}

/** @param {Data} value @returns {string} */
export function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join(", ");
  if (isTable(value)) return Object.entries(value).map(([key, item]) => `${key}: ${asText(item)}`).join(", ");
  return String(value ?? "");
}

/** A value in a few words. @param {Data} value */
export const titleOf = (value) => asText(value?.name ?? value?.label ?? value?.title ?? value);

/** A table with no name is known by what its face says. @param {Data} thing @param {{ label: string }} face */
export const captionOf = (thing, { label }) => (isTable(thing) && (thing.name ?? thing.label ?? thing.title) === undefined ? label : undefined);

/** A text that only equal values share. @param {Data} value @returns {string} */
export function fingerprint(value) {
  if (!isTable(value)) return JSON.stringify(typeof value === "string" ? unquoted(value) : value);
  return `{${Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${fingerprint(value[key])}`)}}`;
}

/** What a card or a piece is known by as it moves. @param {Data} value */
export const identityOf = (value) => (value?.id === undefined ? fingerprint(value) : `id ${fingerprint(value.id)}`);

/** Seat 2 comes before seat 10. @param {string} a @param {string} b */
export const byKey = (a, b) => Number(a) - Number(b) || (a < b ? -1 : 1);

/** @param {Widget[]} [widgets] @returns {Widget[]} Those, and all within them. */
export const everyWidget = (widgets = []) =>
  widgets.flatMap((widget) => [widget, ...[widget.widgets, widget.each, widget.front, widget.center].flatMap((inner) => (Array.isArray(inner) ? everyWidget(inner) : []))]);

const MAX_REPEATS = 100;

/** A scope for each item of a list or a table, or so many. @param {Scope} scope @param {Data} over @returns {Scope[]} */
export function scopesOver(scope, over) {
  if (typeof over === "number") return Array.from({ length: Math.min(over, MAX_REPEATS) }, (_, index) => ({ ...scope, key: index + 1 }));
  const entries = isTable(over) && !Array.isArray(over) ? Object.keys(over).sort(byKey).map((key) => [key, over[key]]) : asList(over).map((it, index) => [index + 1, it]);
  return entries.slice(0, MAX_REPEATS).map(([key, it]) => ({ ...scope, key, it }));
}

/** A scope for each time that a group draws its widgets. @param {Widget} group @param {Scope} outer @returns {Scope[]} */
export function repeatsOf({ each }, outer) {
  if (each === undefined) return [outer];
  return scopesOver(outer, typeof each === "number" ? each : lookUp(outer, each)).map((scope) => ({ ...scope, repeat: `${outer.repeat ?? ""} ${scope.key}` }));
}

/** @param {Scope} scope @param {string} word */
function valueOfWord(scope, word) {
  switch (word) {
    case "$me": return scope.me || undefined;
    case "$seat": return scope.seat || undefined;
    case "$key": return scope.key;
    case "$it": return isTable(scope.it) ? undefined : scope.it;
    default: return word;
  }
}

/** @param {Scope} scope @param {string} name @returns {Data} */
function root(scope, name) {
  const { view, result } = scope.game;
  switch (name) {
    case "public": return view.public;
    case "private": return view.private[scope.seat];
    case "mine": return view.private[scope.me];
    case "options": return scope.room.options;
    case "result": return result ?? undefined;
    case "card": return scope.card;
    case "it": return scope.it;
    case "label": return scope.label;
    case "count": return scope.count;
    case "cell": return scope.cell;
    case "event": return scope.event ?? undefined;
    case "row": return scope.row;
    case "key": return scope.key;
    default: return valueOfWord(scope, name);
  }
}

/** @param {Scope} scope @param {string} [path] @returns {Data} */
export function lookUp(scope, path) {
  if (!path) return undefined;
  const [first, ...keys] = path.split(".");
  return keys.reduce((value, word) => {
    const key = valueOfWord(scope, word);
    if (Array.isArray(value)) return value[Number(key) - 1];
    return isTable(value) && key !== undefined && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root(scope, first));
}

/** @param {Pick<Scope, "room">} scope @param {Data} seat */
export const nameOf = ({ room }, seat) => quoted(room.seats[seat - 1]?.name ?? asText(seat));

/** @param {Scope} scope */
export function fill(scope, text = "") {
  if (!text.includes("{")) return text;
  let complete = true;
  const filled = fillTemplate(gameLanguage(scope.room.game), text, (name) => {
    const [path, format] = name.split(":");
    const value = lookUp(scope, path);
    complete &&= value !== undefined;
    if (format === "signed" && typeof value === "number" && value > 0) return `+${value}`;
    return asText(format === "name" ? asList(value).map((seat) => nameOf(scope, seat)) : value);
  });
  return complete ? filled : "";
}

const DECIMAL = /^-?\d+(\.\d+)?$/;
// Tells a path from a word. A root alone, such as result or key, is a word.
const DOTTED_PATH = /^(public|private|mine|options|result|event|it|card|cell|row)\.\S+$/;

/** NaN for what is no number. @param {Scope} scope @param {string} written A number or a path. */
function numberAt(scope, written) {
  const value = DECIMAL.test(written) ? Number(written) : lookUp(scope, written);
  return typeof value === "number" ? value : NaN;
}

const SUM_PARTS = /([-+*/]?)\s*(?:\{([^{}]*)\}|(-?[\d.]+))/g;

/** Works out a sum such as "4 + 80 * {it.hp} / {it.max}". It is NaN if a path leads to no number. @param {Scope} scope @param {string} written */
export function workOut(scope, written) {
  let [total, product] = [0, 0];
  for (const [, sign, path, figure] of written.matchAll(SUM_PARTS)) {
    const value = numberAt(scope, path ?? figure);
    if (sign === "*") product *= value;
    else if (sign === "/") product /= value;
    else [total, product] = [total + product, sign === "-" ? -value : value];
  }
  return total + product;
}

/** The key "2" is taken for the seat 2. @param {Data} a @param {Data} b */
const readsAs = (a, b) => a !== undefined && b !== undefined && (isTable(a) || isTable(b) ? same(a, b) : asText(a) === asText(b));

/** @param {Scope} scope @param {string} condition @returns {boolean} */
export function holds(scope, condition) {
  if (condition.startsWith("not ")) return !holds(scope, condition.slice("not ".length));
  const [path, verb, ...words] = condition.split(" ");
  const value = lookUp(scope, path);
  if (words.length === 0) return isTable(value) ? Object.keys(value).length > 0 : Boolean(value);
  const word = words.join(" ");
  if (verb === ">") return numberAt(scope, path) > numberAt(scope, word);
  if (verb === "<") return numberAt(scope, path) < numberAt(scope, word);
  if (DOTTED_PATH.test(word) && [value, ...asList(value)].some((item) => readsAs(item, lookUp(scope, word)))) return true;
  const wanted = valueOfWord(scope, word);
  return wanted !== undefined && [value].flat().some((item) => asText(item) === String(wanted));
}

/** When a game time that a path leads to comes, on the clock of Date.now(). @param {Scope} scope @param {string} [path] */
export function deadlineAt(scope, path) {
  const { game, room, still } = scope;
  const time = lookUp(scope, path);
  return typeof time === "number" && !still && room.state === "playing" ? game.receivedAt + game.heldMs + (time - game.now) * 1000 : null;
}
