// Draws a face in a board's own units, round the origin. A board is SVG, in which Safari misplaces HTML.
/** @import { Child, Tag } from "../../ui/dom.js" */
/** @import { Icons } from "../emblems.js" */
/** @import { Word } from "../lettering.js" */
/** @import { Box, Drawing, Layer } from "./types.js" */
import { classes, h } from "../../ui/dom.js";
import { GROUNDS } from "../board/outlines.js";
import { emblem, iconUrl } from "../emblems.js";
import { ICON_WIDTH, LINE_HEIGHT, Lettering, lengthOf } from "../lettering.js";
import { outlineOf } from "./draw.js";
import { ALIGNMENTS } from "./layers.js";
import { LEGIBLE_PIXELS, SQUEEZE, measure, roomIn } from "./measure.js";
import { drawingKey, layerKey, remembering, serialOf } from "./remember.js";

// Text is set at this size and scaled down, as browsers round small sizes.
const EM = 100;

/** @param {string} name @param {number} x @param {number} y Of its middle. @param {Icons} icons */
function drawIcon(name, x, y, icons) {
  const [href, side] = [iconUrl(name, icons), ICON_WIDTH * EM];
  if (href) return h("image", { href, x, y: y - side / 2, width: side, height: side });
  return h("svg.inline-icon", { x, y: y - side / 2, width: side, height: side }, emblem(name, icons));
}

/** @param {Word[]} line @param {number} left @param {number} y Both in em. @param {Icons} icons */
function drawLine(line, left, y, icons) {
  /** @type {Child[]} */
  const drawn = [];
  let [start, end, text] = [left, left, ""];
  for (const [index, word] of line.entries()) {
    [end, text] = [end + word.width, text + word.text];
    if (!word.icon && index < line.length - 1) continue;
    const textEnd = word.icon ? end - ICON_WIDTH : end;
    drawn.push(text && h("text", { x: Math.round(((start + textEnd) / 2) * EM) || undefined, y: y * EM || undefined }, text), word.icon && drawIcon(word.icon, textEnd * EM, y * EM, icons));
    [start, text] = [end, ""];
  }
  return drawn;
}

/** @param {Layer} layer @param {Box} box @param {Icons} icons @param {Child} [behind] What grows with the text. */
export function drawText(layer, box, icons, behind) {
  const [lettering, room] = [new Lettering(layer.text ?? "", { icons, light: layer.light }), roomIn(layer, box)];
  const size = Math.min(layer.size ?? Infinity, lettering.largestIn(room));
  const [width, share] = [room.w / size, ALIGNMENTS[layer.align ?? ""] ?? 0.5];
  const lines = lettering.lines(width);
  const at = `translate(${box.x + box.w / 2}px, ${box.y + box.h / 2}px) rotate(${layer.turn ?? 0}deg)`;
  const tallest = Math.max(1, Math.min(1 / SQUEEZE, room.h / (((lines.length - 1) * LINE_HEIGHT + 1) * size))) || 1;
  return h("g.writing.layer-text", { class: classes({ light: layer.light, detail: layer.detail }), style: { "--at": at, "--size": size, "--tallest": tallest.toFixed(2), "--on": layer.color?.body } },
    behind,
    lines.map((line, row) => drawLine(line, share === 0.5 ? -lengthOf(line) / 2 : (width - lengthOf(line)) * share - width / 2, (row - (lines.length - 1) / 2) * LINE_HEIGHT, icons)));
}

/** @param {Layer} layer @param {Box} box @returns {Tag} */
export function drawShape({ shape = "", color, edge, turn, look }, { x, y, w, h: tall }) {
  const place = `translate(${x + w / 2} ${y + tall / 2})${turn ? ` rotate(${turn})` : ""}`;
  const props = look ? {} : { class: classes({ inked: !color && !edge, edged: edge }), style: { "--tint": color?.body, "--rim": edge?.body } };
  const kind = look ?? "layer-shape";
  if (shape === "rounded") return h(`rect.${kind}`, { ...props, x: -w / 2, y: -tall / 2, width: w, height: tall, rx: Math.min(w, tall) * 0.14, transform: place });
  return h(`path.${kind}`, { ...props, d: outlineOf(shape) ?? (shape === "circle" ? GROUNDS.circle : GROUNDS.square), transform: `${place} scale(${w / 100} ${tall / 100})` });
}

/** @param {Layer} layer @param {Box} box @param {Icons} icons @returns {Child} */
export function drawLayer(layer, box, icons) {
  const { x, y, w, h: tall } = box;
  if (layer.image) return h("image", { href: layer.image, x, y, width: w, height: tall, transform: layer.turn && `rotate(${layer.turn} ${x + w / 2} ${y + tall / 2})` });
  if (layer.text === undefined) return drawShape(layer, box);
  const plate = (layer.fill || layer.edge) && drawShape({ box, shape: w < tall * 1.3 ? "circle" : "rounded", color: layer.fill, edge: layer.edge }, box);
  return [plate, drawText(layer, box, icons)];
}

/** While the details are left out, a layer has its small box, and a text is as large as that allows. @param {Layer} layer @param {Icons} icons */
function drawAtEachZoom(layer, icons) {
  const drawn = drawLayer(layer, layer.box, icons);
  if (layer.detail) return h("g.detail", drawn);
  if (!layer.small && !layer.size) return drawn;
  return [h("g.detail", drawn), h("g.in-brief", drawLayer({ ...layer, size: undefined }, layer.small ?? layer.box, icons))];
}

const keptLayer = remembering((layer, icons) => `${layerKey(layer)} ${serialOf(icons)}`, drawAtEachZoom);

/** A face in its own units, from its top left, with the pixels of width that its texts need. */
export const drawFigure = remembering(drawingKey, (/** @type {Drawing} */ drawing) => {
  const { w, h: tall, shape = "rounded", layers, icons } = drawing;
  const { least, roomy } = measure({ ...drawing, squeeze: 1 });
  const whole = { x: 0, y: 0, w, h: tall };
  const ground = (/** @type {string} */ look) => drawShape({ box: whole, shape, look }, whole);
  const body = ground(shape === "none" ? "body.bare" : "body");
  const content = layers.map((layer) => keptLayer(layer, icons));
  const written = Math.max(roomy, ...layers.map(({ text, size }) => (text && size ? (LEGIBLE_PIXELS * w) / size : 0)));
  return { body, least, roomy: written, content: h("g", body, shape !== "none" && ground("sheen"), content) };
});
