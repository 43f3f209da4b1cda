// The look of one item, drawn round its own centre.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Scope } from "../types.js" */
/** @import { Frame } from "./geometry.js" */
import { Tag, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { assetUrl } from "../../ui/parts.js";
import { asText } from "../binding.js";
import { colorOf, paint } from "../colors.js";
import { lettering } from "../lettering.js";
import { isRegion } from "./geometry.js";
import { GROUNDS, PIECES } from "./outlines.js";

const MAX_DASHES = 50;
const DISC = /** @type {string} */ (GROUNDS.circle);

/** @param {Record<string, string | undefined>} outlines @param {Data} name */
const stock = (outlines, name) => (Object.hasOwn(outlines, name) ? outlines[name] : undefined);

/** @param {Data} item */
export const itemLabel = (item) => asText(item.label ?? item.name ?? item.text ?? item.id ?? item.shape ?? t("Here"));

/**
 * Text is set large and scaled down, as browsers round small sizes.
 * @param {string} text @param {number} x @param {number} y @param {string | number} size @param {{ turn?: number, disc?: boolean }} [how]
 */
const words = (text, x, y, size, { turn = 0, disc = false } = {}) =>
  h("g.writing", { style: { "--at": `rotate(${-turn}deg) translate(${x}px, ${y}px)`, "--size": size } }, disc && scaled(DISC, 165, 165, "disc"), h("text", text));

/** @param {string} text @param {number} width @param {number} largest */
const fitting = (text, width, largest) => Math.min(largest, width / lettering(text)["--line"]);

/** @param {string} d @param {number} w @param {number} tall @param {string} kind @param {number} [y] */
const scaled = (d, w, tall, kind, y = 0) => h(`path.${kind}`, { d, transform: `translate(0 ${y}) scale(${w / 100} ${tall / 100})` });

/** @param {Data} item @param {Frame} frame */
function line(item, { w, h: thick }) {
  const count = Math.max(1, Math.min(Math.floor(item.dashes) || 1, MAX_DASHES));
  const gap = count > 1 ? Math.min(thick * 0.35, w / count / 4) : 0;
  const length = (w + gap) / count - gap;
  return Array.from({ length: count }, (_, n) =>
    h("rect.body", { x: n * (length + gap) - w / 2, y: -thick / 2, width: length, height: thick, rx: thick * (count > 1 ? 0.2 : 0.45) }));
}

/** A region's name is drawn apart from it, as its neighbours would cover the ends. @param {Data} item @param {Frame} frame */
function regionName(item, { x, y, w, h: tall }) {
  const text = asText(item.text);
  const size = Number.isFinite(item.h) ? item.h : `min(${fitting(text, w * 0.8, tall * 0.4)}, var(--lettering))`;
  return words(text, Number.isFinite(item.x) ? item.x : x, Number.isFinite(item.y) ? item.y : y, size);
}

/** Whether it is only a picture, an outline or a text, with no body behind. @param {Data} item */
const isBare = ({ color, edge, image, shape, text }) => color === undefined && ((image ?? edge) !== undefined || (shape === undefined && text !== undefined));

/** @param {Data} item @param {Frame} frame @param {Scope} scope @returns {(Child | Tag[])[]} */
function figure(item, frame, scope) {
  const { w, h: tall } = frame;
  const text = asText(item.text);
  if (isRegion(item)) return ["body", "sheen"].map((kind) => h(`path.${kind}`, { d: item.d, transform: `translate(${-frame.x} ${-frame.y})` }));
  if (item.shape === "line") return [line(item, frame), text && words(text, 0, 0, tall * 1.5)];
  const [piece, icon, least] = [stock(PIECES, item.shape), stock(PIECES, item.icon), Math.min(w, tall)];
  const outline = piece ?? stock(GROUNDS, item.shape) ?? /** @type {string} */ (GROUNDS.square);
  const image = typeof item.image === "string" && assetUrl(scope.room.folder ?? scope.room.game, item.image);
  const bare = isBare(item);
  const disc = Boolean(icon) && text.length <= 2;
  const [textY, textSize] = icon ? [least * 0.2, fitting(text, w * 0.8, least * 0.22)]
    : [piece ? tall * 0.1 : 0, bare && !image && item.w === undefined ? tall : fitting(text, w * (piece ? 0.55 : 0.76), least * (bare ? 1 : item.shape === "hex" ? 0.36 : 0.56))];
  return [
    piece && !bare && scaled(outline, w, tall, "shadow", tall * 0.07),
    scaled(outline, w, tall, bare ? "body.bare" : "body"),
    !bare && !image && scaled(outline, w, tall, "sheen"),
    image && h("image", { href: image, x: -w / 2, y: -tall / 2, width: w, height: tall }),
    icon && scaled(icon, least * (text ? 0.36 : 0.5), least * (text ? 0.36 : 0.5), "emblem", text ? -least * 0.2 : 0),
    text && words(text, 0, textY, textSize, { turn: frame.turn, disc }),
  ];
}

/** @param {Frame} frame */
export const placing = ({ x, y, turn }) => `translate(${x}px, ${y}px) rotate(${turn}deg)`;

/** What of an item's element does not depend on the ask. @param {Data} item @param {Frame} frame @param {Scope} scope */
export function lookOf(item, frame, scope) {
  const [color, edge] = [item.color, item.edge].map((name) => (name === undefined ? undefined : colorOf(scope, name)));
  const kind = isRegion(item) ? "region" : stock(PIECES, item.shape) ? "standing" : item.shape === "line" ? "line" : "flat";
  const content = figure(item, frame, scope);
  return {
    class: `${kind}${color ? "" : " plain"}${edge ? " edged" : ""}${kind === "flat" && isBare(item) ? " captioned" : ""}`,
    style: { transform: placing(frame), ...paint(color), "--edge": edge?.body },
    content,
    name: kind === "region" && item.text !== undefined && h("g.item.named", { "aria-hidden": true, style: paint(color) }, regionName(item, frame)),
    outline: /** @type {unknown[]} */ (content).flat().filter((part) => part instanceof Tag).filter(({ selector }) => selector.includes(".body")),
  };
}
