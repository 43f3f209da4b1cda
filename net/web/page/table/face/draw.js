// Draws a face as elements that fill their parent, at any size. Its styles are styles/faces.css.
/** @import { Child, Props, Tag } from "../../ui/dom.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Scope } from "../types.js" */
/** @import { Box, Drawing, Layer } from "./types.js" */
import { classes, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { GROUNDS, PIECES } from "../board/outlines.js";
import { paint } from "../colors.js";
import { withIcons } from "../emblems.js";
import { onHold } from "../hold.js";
import { drawSketch } from "../sketch/ink.js";
import { clearances, isSideways, measure, roomIn } from "./measure.js";
import { drawingKey, layerKey, remembering, serialOf } from "./remember.js";

const RADII = /** @type {Record<string, string | undefined>} */ ({ square: "0", circle: "50%", none: "0" });

/** @typedef {ReturnType<typeof measure>} Measures */
/** @typedef {Measures & { tag: Tag, label: string, aspect: number, radius: string, detailed: boolean, telling: boolean, clear(): ReturnType<typeof clearances> }} Drawn */

/** Narrows a word that would else be cut, as its size may not go below what can be read. */
const squeezer = new ResizeObserver((entries) => {
  const squeezes = entries.map(({ target, contentRect: { width } }) => {
    const style = getComputedStyle(target);
    return width && Math.min(1, width / parseFloat(style.fontSize) / Number(style.getPropertyValue("--word")));
  });
  entries.forEach(({ target }, index) => {
    if (!target.isConnected) squeezer.unobserve(target);
    else if (squeezes[index]) /** @type {HTMLElement} */ (target).style.setProperty("--squeeze", squeezes[index].toFixed(3));
  });
});
const squeezed = (/** @type {Element} */ element) => squeezer.observe(element);

/** @param {number} value */
const rounded = (value) => Math.round(value * 1000) / 1000;

/** Its box as style properties, in hundredths of the face's width. @param {Layer} layer @param {Box} box @param {Drawing} drawing @param {string} prefix */
function placing(layer, box, drawing, prefix) {
  const turned = isSideways(layer) ? { x: box.x + (box.w - box.h) / 2, y: box.y + (box.h - box.w) / 2, w: box.h, h: box.w } : box;
  const share = (/** @type {number} */ length, /** @type {number} */ whole) => `${rounded((100 * length) / whole)}%`;
  const { x, y, w, h: tall } = turned;
  return { [`${prefix}inset`]: [share(y, drawing.h), share(drawing.w - x - w, drawing.w), share(drawing.h - y - tall, drawing.h), share(x, drawing.w)].join(" ") };
}

/** @param {string} shape @returns {string | undefined} */
export const outlineOf = (shape) => (Object.hasOwn(PIECES, shape) ? PIECES[shape] : shape === "hex" ? GROUNDS.hex : undefined);

/** @param {string} d @param {Props} props @param {boolean} stretched */
const figure = (d, props, stretched) =>
  h("span.layer.layer-shape.figure", props, h("svg", { viewBox: stretched ? "-50 -50 100 100" : "-52 -52 104 104", preserveAspectRatio: stretched ? "none" : undefined }, h("path", { d })));

/** @param {Layer} layer @param {Drawing} drawing @param {Measures} measures @returns {Child} */
function drawLayer(layer, drawing, { texts, floor }) {
  const { box, small, color, fill, edge, turn, shape = "" } = layer;
  const unit = (/** @type {number} */ length) => `${rounded((100 * length) / drawing.w)}cqw`;
  const kinds = classes({ [layer.look ?? ""]: layer.look, detail: layer.detail, movable: small, edged: edge, [`to-${layer.align}`]: layer.align });
  const style = { ...placing(layer, box, drawing, "--"), ...(small && placing(layer, small, drawing, "--small-")), "--edge": edge?.body, rotate: turn && `${turn}deg` };
  if (layer.sketch) return h("span.layer", { class: kinds, style }, drawSketch(layer.sketch));
  if (layer.image) return h("span.layer.layer-image", { class: kinds, style }, h("img", { src: layer.image, alt: "", draggable: "false" }));
  const text = texts.get(layer);
  if (!text) {
    const props = { class: `${kinds} ${color || edge ? "" : "inked"}`, "data-color": color?.name, style: { ...style, ...paint(color) } };
    const outline = outlineOf(shape);
    if (shape.startsWith("suit ")) return h("span.layer", props, icon(/** @type {IconName} */ (shape.slice("suit ".length))));
    if (outline) return figure(outline, props, shape === "hex");
    return h("span.layer.layer-shape", { ...props, style: { ...props.style, "border-radius": RADII[shape] ?? unit(Math.min(box.w, box.h) * 0.2) } });
  }
  const { lettering, size, smallSize } = text;
  const room = roomIn(layer, small ?? box);
  const isLong = floor > 0 && !layer.detail && room.w / lettering.word < lettering.largestIn(room, drawing.squeeze ?? 0.5);
  const plate = (fill || edge) && { "background-color": fill?.body, "border-radius": box.w < box.h * 1.3 ? "100cqw" : unit(Math.min(box.w, box.h) / 4), "padding-inline": unit(Math.min(box.w, box.h) * 0.08) };
  return h("span.layer.layer-text", {
    key: isLong ? layer.text : undefined, class: kinds, created: isLong ? squeezed : undefined,
    style: { ...style, ...plate, color: color?.body, "--size": unit(size), "--small-size": small && unit(smallSize), "--word": isLong ? rounded(lettering.word) : undefined },
  }, h(layer.light ? "span" : "b", { dir: "auto" }, withIcons(layer.text ?? "", drawing.icons)));
}

const keptLayer = remembering((layer, { w, h: tall, icons, squeeze }, { floor }) => `${layerKey(layer)} ${w} ${tall} ${serialOf(icons)} ${squeeze} ${floor > 0}`, drawLayer);

/** @param {Drawing} drawing @returns {Drawn} */
function drawAnew(drawing) {
  const { w, h: tall, layers, shape = "rounded", color, edge, look, hue, label } = drawing;
  const measures = measure(drawing);
  const corner = Math.min(w, tall) * (Math.abs(w - tall) < w / 10 ? 14 : 9);
  const radius = RADII[shape] ?? `${rounded(corner / w)}% / ${rounded(corner / tall)}%`;
  const isCut = shape === "hex" || shape === "none";
  const tag = h("span.face", {
    class: classes({ [look ?? ""]: look, colored: color, edged: edge && !isCut, groundless: isCut, sized: layers.some((layer) => !layer.image || layer.detail || layer.small) }), "aria-hidden": true,
    style: { ...paint(color), "--edge": edge?.body, "--hue": hue, "--floor": `${rounded(measures.floor)}px`, "font-size": `max(${measures.roomy}px, var(--roomy, 0px))`, "border-radius": isCut ? 0 : radius },
  },
  shape === "hex" && figure(/** @type {string} */ (GROUNDS.hex), { class: classes({ ground: true, edged: edge }), style: { "--inset": 0, ...paint(color), "--edge": edge?.body } }, true),
  layers.map((layer) => keptLayer(layer, drawing, measures)));
  /** @type {ReturnType<typeof clearances> | undefined} */
  let cleared;
  const details = layers.filter(({ detail }) => detail);
  const telling = details.some(({ text, essential }) => text || essential); // and not only art
  return { ...measures, clear: () => (cleared ??= clearances(drawing, measures)), tag, label, aspect: w / tall, radius, detailed: details.length > 0, telling };
}

export const drawFace = remembering(drawingKey, drawAnew);

/** @param {Drawn} face */
const enlarged = ({ tag, label, aspect, radius, roomy }) =>
  h("div.cards.enlarged", { style: { "--aspect": aspect, "--need": `${roomy + 1}px` }, role: "img", "aria-label": label, tabindex: 0 }, h("div.card", { style: { "border-radius": radius } }, tag));

/**
 * What opens a thing large: `open`, for a tap that has no other meaning, and the props for a long press and the right button.
 * @param {() => Drawn} face @param {Scope} scope
 */
export function opener(face, scope) {
  if (scope.passing && !scope.unfolded) return undefined;
  const show = () => scope.read(() => enlarged(face()));
  const open = (/** @type {Event} */ event) => (event.preventDefault(), event.stopPropagation(), show());
  return { open, props: { oncontextmenu: open, onpointerdown: (/** @type {PointerEvent} */ down) => onHold(down, () => (show(), scope.redraw())) } };
}
