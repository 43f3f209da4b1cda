/** @import { Child, Props } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { SERVER } from "../server.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) => h("button.button", { type: "button", onclick, ...props }, label);

/** @param {Child} label @param {Props} [props] */
export const submitButton = (label, props) => h("button.button.primary", { type: "submit", ...props }, label);

/** @param {IconName} name @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {Props} [props] */
export const iconButton = (name, label, onclick, props) =>
  h("button.button.quiet.round", { type: "button", onclick, title: label, "aria-label": label, ...props }, icon(name));

/** @param {string} label @param {Props} input @param {string} [hint] */
export const field = (label, input, hint) => h("label.field", h("span.label", label), h("input", input), hint && h("small", hint));

/** @param {Child} text @param {string} [tone] */
export const badge = (text, tone) => h("span.badge", { class: tone }, text);

/** @param {Child} text */
export const forReaders = (text) => h("span.for-readers", text);

/** Keeps a name in another script from reordering the words round it. @param {string} name */
export const personName = (name) => h("bdi.name", { title: name }, name);

/** @param {HTMLElement | SVGElement} element */
export const takeFocus = (element) => element.focus({ preventScroll: true });

/** A hue that a text always gets. @param {string} text */
export const hueOf = (text) => [...text].reduce((hue, letter) => (hue * 31 + (letter.codePointAt(0) ?? 0) * 47) % 360, 7);

// A flag, or a character with its marks and whatever is joined to it.
const FIRST_LETTER = /^(\p{RI}{2}|.(\p{M}|\p{EMod}|\u200d.)*)/u;

/** @param {{ name: string, bot?: boolean }} person */
export function avatar({ name, bot }) {
  const initial = FIRST_LETTER.exec(name)?.[0].toUpperCase();
  return h("span.avatar", { style: { "--hue": hueOf(name) }, "aria-hidden": true }, bot ? icon("bot") : initial);
}

/**
 * Buttons of which one is pressed.
 * @template T @param {string} label @param {[T, Child][]} items @param {T} current @param {(value: T) => unknown} choose
 */
export const tabs = (label, items, current, choose) =>
  h("div.tabs", { role: "group", "aria-label": label }, items.map(([value, text]) =>
    h("button", { type: "button", key: value, "aria-pressed": value === current, onclick: () => choose(value) }, text)));

/** @param {string} label @param {string[]} headings @param {Child[][]} rows */
export const dataTable = (label, headings, rows) =>
  h("div.scroller", { tabindex: 0, role: "region", "aria-label": label },
    h("table.data",
      h("thead", h("tr", headings.map((heading) => h("th", { scope: "col" }, heading)))),
      h("tbody", rows.map((cells) => h("tr", cells.map((cell) => h("td", cell)))))));

/** @param {Child} text */
export const nothingHere = (text) => h("p.nothing", text);

let assetQuery = "";

/** Gives every asset a new address, so that the next drawing fetches it again. @param {string} edition */
export function renewAssets(edition) {
  assetQuery = edition && `?v=${encodeURIComponent(edition)}`;
}

const GAMES = new URL("games/", SERVER).href;

/** @param {string} folder a room's folder, or a game's id @param {string} file */
export const assetUrl = (folder, file) =>
  `${GAMES}${[folder, "assets", ...file.split("/")].map(encodeURIComponent).join("/")}${assetQuery}`;
