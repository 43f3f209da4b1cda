// What a face's texts need: how small the thing may be, when it has room for details, and how much of it may be covered.
/** @import { Box, Drawing, Layer } from "./types.js" */
import { LINE_HEIGHT, Lettering, lengthOf } from "../lettering.js";
import { ALIGNMENTS } from "./layers.js";
import { layerKey, remembering, serialOf } from "./remember.js";

export const LEGIBLE_PIXELS = 11;
// No phone is much wider. A text that needs more is drawn smaller.
const MAX_LEAST_PIXELS = 300;
const ROOMY_PIXELS = 64;
export const SQUEEZE = 0.7;
/** A cascade shows what has its middle within this share of a card's height. */
export const HEAD_SHARE = 1 / 3;
// A lens is a share of its card's width, within bounds, as in cards.css.
const LENS_PIXELS = { least: 12, most: 22 };
const LENS_SHARE = 0.32;
const LENS_PLACES = [1, 0].flatMap((x) => [0, 1, 0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8].map((y) => ({ x, y })));

/** A text that lies on its side runs along the height of its box. @param {Layer} layer */
export const isSideways = ({ text, turn = 0 }) => text !== undefined && Math.abs(turn) % 180 === 90;

/** The room for a text's lines, clear of the rim of its plate. @param {Layer} layer @param {Box} box */
export function roomIn(layer, box) {
  const [w, h] = isSideways(layer) ? [box.h, box.w] : [box.w, box.h];
  return { w: w - (layer.padding ?? (layer.fill || layer.edge ? Math.min(w, h) * 0.16 : 0)), h };
}

/** @param {Box} a @param {Box} b */
const shared = (a, b) =>
  Math.max(0, Math.min(a.x + a.w, b.x + b.w) - Math.max(a.x, b.x)) * Math.max(0, Math.min(a.y + a.h, b.y + b.h) - Math.max(a.y, b.y));

/** The part of a box that a text takes. @param {Layer} layer @param {Lettering} lettering @param {Box} box @param {number} size @returns {Box} */
function inked(layer, lettering, box, size) {
  if (layer.turn || layer.fill || layer.edge) return box;
  const lines = lettering.lines(Math.max(box.w / size, lettering.word));
  const [w, h] = [Math.min(box.w, Math.max(...lines.map(lengthOf)) * size), Math.min(box.h, lines.length * LINE_HEIGHT * size)];
  return { x: box.x + (box.w - w) * (ALIGNMENTS[layer.align ?? ""] ?? 0.5), y: box.y + (box.h - h) / 2, w, h };
}

/** The sizes of a text in its two boxes, and the widths in pixels that its face needs for it. @param {Layer} layer @param {Drawing} drawing */
function measureText(layer, { w, icons, squeeze = SQUEEZE }) {
  const lettering = new Lettering(layer.text ?? "", { icons, light: layer.light });
  const [room, smallRoom] = [roomIn(layer, layer.box), roomIn(layer, layer.small ?? layer.box)];
  const sizeIn = (/** @type {typeof room} */ box) => Math.min(layer.size ?? Infinity, lettering.largestIn(box));
  const needIn = (/** @type {typeof room} */ box) => (LEGIBLE_PIXELS * w) / Math.max(lettering.largestIn(box, layer.detail ? 1 : squeeze), 1e-9);
  return { lettering, size: sizeIn(room), smallSize: sizeIn(smallRoom), roomy: needIn(room), least: layer.detail ? 0 : needIn(smallRoom) };
}

const keptText = remembering((layer, { w, icons, squeeze }) => `${layerKey(layer)} ${w} ${serialOf(icons)} ${squeeze}`, measureText);

/** @param {Drawing} drawing */
export function measure(drawing) {
  const { layers } = drawing;
  const texts = new Map(layers.filter(({ text }) => text).map((layer) => [layer, keptText(layer, drawing)]));
  const need = Math.max(0, ...[...texts.values()].map((text) => text.least));
  const least = drawing.shrinks ? 0 : Math.ceil(Math.min(need, MAX_LEAST_PIXELS));
  const roomy = Math.min(Math.max(drawing.roomy ?? ROOMY_PIXELS, ...[...texts.values()].map((text) => text.roomy)), MAX_LEAST_PIXELS * 2);
  return {
    texts, need,
    /** Widths in pixels: the least at which its essential texts can be read, and the least at which all can. */
    least, roomy: Math.ceil(roomy),
    /** The size in pixels below which its texts do not go. */
    floor: drawing.shrinks ? 0 : LEGIBLE_PIXELS * Math.min(1, MAX_LEAST_PIXELS / need),
  };
}

/** Where a thing may be covered. @param {Drawing} drawing @param {ReturnType<typeof measure>} measures */
export function clearances({ w, h, layers }, { texts, need, least, roomy }) {
  /** Where a layer is, when the thing is small or roomy. @param {Layer} layer @param {boolean} small */
  function extent(layer, small) {
    const [text, box] = [texts.get(layer), small ? (layer.small ?? layer.box) : layer.box];
    return text ? inked(layer, text.lettering, box, Math.max(small ? text.smallSize : text.size, (LEGIBLE_PIXELS * w) / (small ? need || Infinity : roomy))) : box;
  }
  const lasting = layers.filter(({ detail }) => !detail);
  const isWritten = lasting.some(({ text }) => text);
  const essential = lasting.filter((layer) => layer.text || layer.essential || (layer.image && !isWritten)).flatMap((layer) => [extent(layer, true), extent(layer, false)]);
  const brief = lasting.filter((layer) => layer.text || layer.essential).map((layer) => extent(layer, true));
  const whole = [...brief, ...layers.filter(({ text }) => text).map((layer) => extent(layer, false))];
  const head = essential.filter((box) => box.y + box.h / 2 < h * HEAD_SHARE);
  const lens = w * (least > 0 ? Math.min(Math.max(LENS_SHARE, LENS_PIXELS.least / least), LENS_PIXELS.most / least) : LENS_SHARE);
  /** The places at its edges where a lens hides none of some boxes, the best first. @param {Box[]} boxes */
  const clearOf = (boxes) => LENS_PLACES.filter(({ x, y }) => boxes.every((box) => shared(box, { x: x * (w - lens), y: y * (h - lens), w: lens, h: lens }) === 0));
  return {
    /** The shares of its width and height, from the top left, that hold all that is essential. */
    reach: { x: Math.max(0, ...essential.map((box) => (box.x + box.w) / w)), y: Math.max(0, ...essential.map((box) => (box.y + box.h) / h)) },
    /** The share of its height that holds what is essential at its top, or else all that is. */
    strip: Math.max(0, ...(head.length > 0 ? head : essential).map((box) => (box.y + box.h) / h)),
    /** While its details are left out, and at any size. */
    lens: { brief: clearOf(brief), always: clearOf(whole) },
  };
}
