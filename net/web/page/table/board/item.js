// How one item of a board looks. It is drawn round its own centre, and a transform puts it in place.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Drawing } from "../face/types.js" */
/** @import { Scope } from "../types.js" */
/** @import { Frame, Point } from "./geometry.js" */
import { Tag, classes, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { asText } from "../binding.js";
import { colorOf, paint } from "../colors.js";
import { iconUrl, iconsOf, inWords } from "../emblems.js";
import { outlineOf } from "../face/draw.js";
import { drawFigure, drawLayer, drawShape, drawText } from "../face/figure.js";
import { drawingOf, extentOf, faceNamed, pictureUrl } from "../face/layers.js";
import { LEGIBLE_PIXELS } from "../face/measure.js";
import { box, present } from "../face/stock.js";
import { Lettering } from "../lettering.js";
import { ARROW_HEAD, frameOf, isCourse, isRegion, pointsOf, thicknessOf } from "./geometry.js";
import { PIECES } from "./outlines.js";
import { sizeClass } from "./spacing.js";

const MAX_DASHES = 50;

/** @param {number} w @param {number} tall @param {number} [y] */
const centred = (w, tall, y = 0) => box(-w / 2, y - tall / 2, w, tall);

const DISC = drawShape({ box: centred(165, 165), shape: "circle", look: "disc" }, centred(165, 165));

/** @param {Data} name */
const isPiece = (name) => Object.hasOwn(PIECES, name);

/** @param {Data} item */
export const itemLabel = (item) => asText(item.label ?? item.name ?? item.text ?? item.id ?? item.shape ?? t("Here"));

/** One line, at a size. @param {string} text @param {{ x?: number, y?: number, size: number, turn?: number }} at @param {Scope} scope @param {Child} [behind] */
function words(text, { x = 0, y = 0, size, turn }, scope, behind) {
  const place = box(x - size * 500, y - size, size * 1000, size * 2);
  return drawText({ text: text.replace(/\n/g, " "), size, box: place, turn: turn && turn + 1e-6 }, place, iconsOf(scope.room), behind);
}

/** @param {string} text @param {number} width @param {number} largest @param {Scope} scope */
const fitting = (text, width, largest, scope) => Math.min(largest, (width * 1.03) / new Lettering(text, { icons: iconsOf(scope.room) }).line);

/** @param {Data} item */
const dashesOf = ({ dashes }) => Math.max(1, Math.min(Math.floor(dashes) || 1, MAX_DASHES));

/** An arrow's head, and where its line must end. @param {Point} from @param {Point} tip @param {number} thick */
function arrowHead(from, tip, thick) {
  const whole = Math.hypot(tip.x - from.x, tip.y - from.y) || 1;
  const [x, y, length, half] = [(tip.x - from.x) / whole, (tip.y - from.y) / whole, Math.min(whole * 0.7, thick * ARROW_HEAD), (thick * ARROW_HEAD) / 2];
  const neck = { x: tip.x - x * length, y: tip.y - y * length };
  return { neck, head: h("path.body.head", { d: `M${tip.x} ${tip.y}L${neck.x - y * half} ${neck.y + x * half}L${neck.x + y * half} ${neck.y - x * half}Z` }) };
}

/** A line through points is one stroke. Its body is unseen, and takes taps and halos. @param {Data} item @param {Frame} frame @param {Scope} scope */
function course(item, frame, scope) {
  const [thick, dashes, text] = [thicknessOf(item), dashesOf(item), asText(item.text)];
  const points = pointsOf(item).map(({ x, y }) => ({ x: x - frame.x, y: y - frame.y }));
  const arrow = item.arrow === true && points.length > 1 && arrowHead(points[points.length - 2], points[points.length - 1], thick);
  if (arrow) points[points.length - 1] = arrow.neck;
  const stretches = points.slice(1).map((to, index) => {
    const from = points[index];
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const beside = (/** @type {Point} */ { x, y }, /** @type {number} */ side) => `${x - (side * thick * Math.sin(angle)) / 2} ${y + (side * thick * Math.cos(angle)) / 2}`;
    return `M${beside(from, 1)}L${beside(to, 1)}L${beside(to, -1)}L${beside(from, -1)}Z`;
  });
  const dashed = dashes > 1 && { pathLength: 3 * dashes - 1, "stroke-dasharray": "2 1", "stroke-linecap": "butt" };
  return [
    h("path.body.bare", { d: stretches.join("") }),
    h("path.course", { d: `M${[points[0], ...points].map(({ x, y }) => `${x} ${y}`).join("L")}`, "stroke-width": thick, "stroke-linecap": "round", ...dashed }),
    arrow && arrow.head,
    text && words(text, { ...points[points.length >> 1], size: thick * 1.5 }, scope),
  ];
}

/** @param {Data} item @param {Frame} frame */
function line(item, { w: whole, h: thick }) {
  const way = item.x2 < item.x ? -1 : 1; // its frame always runs to the right
  const arrow = item.arrow === true && arrowHead({ x: (-way * whole) / 2, y: 0 }, { x: (way * whole) / 2, y: 0 }, thick);
  const w = arrow ? Math.min(whole, whole / 2 + way * arrow.neck.x + thick / 2) : whole;
  const [count, start] = [dashesOf(item), way > 0 ? -whole / 2 : whole / 2 - w];
  const gap = count > 1 ? Math.min(thick * 0.35, w / count / 4) : 0;
  const length = (w + gap) / count - gap;
  return [...Array.from({ length: count }, (_, n) =>
    h("rect.body", { x: start + n * (length + gap), y: -thick / 2, width: length, height: thick, rx: thick * (count > 1 ? 0.2 : 0.45) })), arrow && arrow.head];
}

/** A region's name is drawn apart from it, as its neighbours would cover the ends. @param {Data} item @param {Frame} frame @param {Scope} scope */
function regionName(item, { x, y, w, h: tall }, scope) {
  const text = asText(item.text);
  const size = Number.isFinite(item.h) ? item.h : fitting(text, w * 0.8, tall * 0.4, scope);
  return h("g", { class: !Number.isFinite(item.h) && "even" }, words(text, { x: Number.isFinite(item.x) ? item.x : x, y: Number.isFinite(item.y) ? item.y : y, size }, scope));
}

/** Whether it is only a picture, an outline or a text, with no body behind. @param {Data} item */
const isBare = ({ color, edge, image, shape, text }) => color === undefined && ((image ?? edge) !== undefined || (shape === undefined && text !== undefined));

/** The face of an item that names none. @param {Data} item @param {Frame} frame @param {Scope} scope @returns {Child[]} */
function stockFace(item, { w, h: tall, turn }, scope) {
  const [text, piece, least, bare] = [asText(item.text), isPiece(item.shape), Math.min(w, tall), isBare(item)];
  const shape = piece || item.shape === "circle" || item.shape === "hex" ? item.shape : "square";
  const image = typeof item.image === "string" && pictureUrl(scope, item.image);
  const [ownIcon, whole] = [iconUrl(item.icon, iconsOf(scope.room)), centred(w, tall)];
  const icon = Boolean(ownIcon ?? outlineOf(item.icon));
  const iconBox = text ? centred(least * 0.36, least * 0.36, -least * 0.2) : centred(least * 0.5, least * 0.5);
  const layers = present(
    piece && !bare && { shape, box: centred(w, tall, tall * 0.07), look: "shadow" },
    { shape, box: whole, look: bare ? "body.bare" : "body" },
    !bare && !image && { shape, box: whole, look: "sheen" },
    image && { image, box: whole },
    icon && (ownIcon ? { image: ownIcon, box: iconBox } : { shape: item.icon, box: iconBox, look: "emblem" }),
  );
  const [y, size] = icon ? [least * 0.2, fitting(text, w * 0.8, least * 0.22, scope)]
    : [piece ? tall * 0.1 : 0, bare && !image && item.w === undefined ? tall : fitting(text, w * (piece ? 0.55 : 0.76), least * (bare ? 1 : shape === "hex" ? 0.36 : 0.56), scope)];
  const angle = (-turn * Math.PI) / 180; // the text stays upright, and below the icon
  const at = { x: -y * Math.sin(angle), y: y * Math.cos(angle), size, turn: -turn };
  return [...layers.map((layer) => drawLayer(layer, layer.box, undefined)), text && words(text, at, scope, icon && text.length <= 2 && DISC)];
}

/** @param {Data} item @param {Frame} frame @param {Scope} scope @returns {Child[]} */
function figure(item, frame, scope) {
  if (isRegion(item)) return ["body", "sheen"].map((kind) => h(`path.${kind}`, { d: item.d, transform: `translate(${-frame.x} ${-frame.y})` }));
  if (isCourse(item)) return course(item, frame, scope);
  if (item.shape === "line") return [...line(item, frame), asText(item.text) && words(asText(item.text), { size: frame.h * 1.5 }, scope)];
  return stockFace(item, frame, scope);
}

/** @param {Frame} frame */
export const placing = ({ x, y, turn }) => `translate(${x}px, ${y}px) rotate(${turn}deg)`;

/** @param {Data} item @param {Scope} scope */
export const faceOfItem = (item, scope) => (isRegion(item) || item.shape === "line" ? undefined : faceNamed(scope, item.face));

/** With a face, an item has that face's proportions. @param {Data} item @param {Scope} scope */
export function frameIn(item, scope) {
  const face = faceOfItem(item, scope);
  return frameOf(item, face && extentOf(face).h / extentOf(face).w);
}

/** @param {Data} item @param {Scope} scope */
const colorsOf = (item, scope) => [item.color, item.edge].map((name) => (name === undefined ? undefined : colorOf(scope, name)));

/** Undefined for an item that names no face. @param {Data} item @param {Scope} scope @returns {Drawing | undefined} */
export function drawingOfItem(item, scope) {
  const face = faceOfItem(item, scope);
  if (!face) return undefined;
  const [drawing, [color, edge]] = [drawingOf(face, item, scope, asText(item.label)), colorsOf(item, scope)];
  return { ...drawing, color: drawing.color ?? color, edge: drawing.edge ?? edge };
}

/** @typedef {{ class: string, style: Record<string, unknown>, label?: string, content: Child, name?: Child, outline: Child, figure?: unknown, least?: number, writing?: Writing }} Look */
/** @typedef {Point & { size: number, length: number }} Writing A text that may reach beyond its item. Its length is in em. */

/**
 * An item whose text is too small to read grows, with the others of its size, as far as they leave room.
 * @param {Drawing} drawing @param {Frame} frame @returns {Look}
 */
export function facedLook(drawing, frame) {
  const drawn = drawFigure(drawing);
  const scale = Math.min(frame.w / drawing.w, frame.h / drawing.h);
  const pixels = (/** @type {number} */ wanted) => wanted / LEGIBLE_PIXELS / (drawing.w * scale);
  const style = { "--least": `var(--least-${sizeClass(frame)}, ${pixels(drawn.least)})`, "--roomy": pixels(drawn.roomy), "--unit": scale, "--spare": `var(--spare-${sizeClass(frame)}, 1)` };
  const inPlace = (/** @type {Child} */ content) => h("g", { transform: `scale(${scale}) translate(${-drawing.w / 2} ${-drawing.h / 2})` }, content);
  return {
    class: classes({ flat: true, plain: !drawing.color, edged: drawing.edge }), label: drawing.label, figure: drawn, least: pixels(drawn.least),
    style: { transform: placing(frame), ...paint(drawing.color), "--edge": drawing.edge?.body },
    content: h("g.face.growing", { style }, inPlace(drawn.content)),
    outline: h("g.growing", { style }, inPlace(drawn.body)),
  };
}

/** Only for a text that is not fitted into its item. @param {Data} item @param {Frame} frame @param {Scope} scope @returns {Writing | undefined} */
function writingOf(item, frame, scope) {
  const isFree = isRegion(item) ? Number.isFinite(item.h) : item.shape !== "line" && isBare(item) && item.image === undefined;
  if (item.text === undefined || !isFree) return undefined;
  const length = new Lettering(asText(item.text), { icons: iconsOf(scope.room) }).line;
  const size = isRegion(item) ? item.h : item.w === undefined ? frame.h : Math.min(frame.h, (frame.w * 0.76) / length);
  return { x: Number.isFinite(item.x) ? item.x : frame.x, y: Number.isFinite(item.y) ? item.y : frame.y, size, length };
}

/** What of an item's element does not depend on the ask. @param {Data} item @param {Frame} frame @param {Scope} scope @returns {Look} */
export function lookOf(item, frame, scope) {
  const [color, edge] = colorsOf(item, scope);
  const kind = isRegion(item) ? "region" : isPiece(item.shape) ? "standing" : item.shape === "line" ? "line" : "flat";
  const content = figure(item, frame, scope);
  return {
    class: `${kind}${color ? "" : " plain"}${edge ? " edged" : ""}${kind === "flat" && isBare(item) ? " captioned" : ""}`,
    style: { transform: placing(frame), ...paint(color), "--edge": edge?.body },
    label: item.label !== undefined || item.text !== undefined ? inWords(itemLabel(item), iconsOf(scope.room)) : undefined,
    content, writing: writingOf(item, frame, scope),
    name: kind === "region" && item.text !== undefined && h("g.item.named", { "aria-hidden": true, style: paint(color) }, regionName(item, frame, scope)),
    outline: content.filter((part) => part instanceof Tag && part.selector.includes(".body")),
  };
}

/** With an item's `opacity`, which leaves its outline as a target clear. @param {Look} look @param {Data} item @returns {Look} */
export const faded = (look, { opacity }) =>
  (Number.isFinite(opacity) && opacity < 1 ? { ...look, content: h("g", { opacity }, look.content), name: look.name && h("g", { opacity }, look.name) } : look);
