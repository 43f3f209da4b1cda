// Icons by name, and `:wood:` in a game's texts.
/** @import { Child } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { TableState } from "./types.js" */
import { Tag, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { assetUrl } from "../ui/parts.js";
import { unquoted } from "../ui/quoting.js";
import { PIECES } from "./board/outlines.js";

const PAGE_ICONS = ["chips", "heart", "gem", "cards", "clock", "star", "club", "spade", "bolt"];

/** @typedef {Record<string, string> | undefined} Icons The URLs of a game's own, by name. */

/** @type {WeakMap<object, Record<string, string>>} */
const ofLayouts = new WeakMap();

/** Undefined for a layout with neither icons nor faces, whose colons mean nothing. @param {Pick<TableState["room"], "layout" | "folder" | "game">} room @returns {Icons} */
export function iconsOf({ layout, folder, game }) {
  if (!layout?.icons && !layout?.faces) return undefined;
  if (!ofLayouts.has(layout)) ofLayouts.set(layout, Object.fromEntries(Object.entries(layout.icons ?? {}).map(([name, file]) => [name, assetUrl(folder ?? game, file)])));
  return ofLayouts.get(layout);
}

/** @param {string} name @param {Icons} icons */
export const iconUrl = (name, icons) => (icons && Object.hasOwn(icons, name) ? icons[name] : undefined);

/** Words and the names of icons in turn. @param {string} text @param {Icons} icons @returns {string[]} */
export function splitAtIcons(text, icons) {
  const parts = [];
  let end = 0;
  for (const { 1: name, index } of icons && text.includes(":") ? text.matchAll(/:([a-z]\w*)(?=:)/gi) : []) {
    if (index < end || !(iconUrl(name, icons) || PAGE_ICONS.includes(name) || Object.hasOwn(PIECES, name))) continue;
    parts.push(unquoted(text.slice(end, index)), name);
    end = index + name.length + 2;
  }
  return [...parts, unquoted(text.slice(end))];
}

/** Words, and the icon after them with the number that counts it. No line breaks between those two. @param {string} text @param {Icons} icons */
export const withAmounts = (text, icons) => splitAtIcons(text, icons).flatMap((part, index, parts) => {
  if (index % 2) return [];
  const name = /** @type {string | undefined} */ (parts[index + 1]);
  const amount = (name && /[-+−×]?\d{1,4} ?$/.exec(part)?.[0]) || "";
  return { words: part.slice(0, part.length - amount.length), amount, name };
});

/** A text with its icons as their names, to be read out. @param {string} text @param {Icons} icons */
export const inWords = (text, icons) =>
  splitAtIcons(text, icons).reduce((said, part) => said + (/\w$/.test(said) && /^\w/.test(part) ? " " : "") + part);

/** One of the game's own icons, the page's, or a board's stock piece. @param {string} name @param {Icons} icons */
export function emblem(name, icons) {
  const src = iconUrl(name, icons);
  if (src) return h("img.icon.own", { src, alt: "", draggable: "false", "data-icon": name });
  if (PAGE_ICONS.includes(name)) return icon(/** @type {IconName} */ (name));
  return h("svg.icon.solid.stock", { viewBox: "-52 -52 104 104", "aria-hidden": true, "data-icon": name }, h("path", { d: PIECES[name] }));
}

/** @param {string} text @param {Icons} icons @returns {Child[]} */
export const withIcons = (text, icons) => withAmounts(text, icons).flatMap(({ words, amount, name }) =>
  (name ? [words, h("span.amount", amount, h("span.emblem", { role: "img", "aria-label": name }, emblem(name, icons)))] : [words]));

// These hold what people have written, or have drawn their icons themselves.
const LEFT_ALONE = /^(svg|code|bdi\.name|section\.panel\.chat|span\.face)(\.|$)/;
/** @type {WeakSet<Tag>} A view may keep a tag from one drawing to the next. */
const visited = new WeakSet();

/** Draws the icons in all the texts of a tree, which it changes. @param {Child} child @param {Icons} icons @returns {Child} */
export function drawIcons(child, icons) {
  if (Array.isArray(child)) return child.map((each) => drawIcons(each, icons));
  if (typeof child === "string") {
    const parts = withIcons(child, icons);
    return parts.length > 1 ? h("span", parts) : parts[0]; // as one item, should its parent be a flex box
  }
  if (child instanceof Tag && !visited.has(child) && !LEFT_ALONE.test(child.selector) && !child.props["data-spoken"]) {
    visited.add(child);
    child.children = child.children.map((each) => drawIcons(each, icons));
    for (const name of ["aria-label", "title"]) if (typeof child.props[name] === "string") child.props[name] = inWords(child.props[name], icons);
  }
  return child;
}
