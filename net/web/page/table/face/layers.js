// Fills in a layout's face for one thing. scripts/layout/face.go does the same, and has the same limits.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Face, FaceBox, FaceLayer } from "../layout.js" */
/** @import { Scope } from "../types.js" */
/** @import { Box, Drawing, Layer } from "./types.js" */
import { t } from "../../ui/language.js";
import { assetUrl } from "../../ui/parts.js";
import { fill, holds, lookUp, scopesOver, titleOf, workOut } from "../binding.js";
import { colorFrom } from "../colors.js";
import { iconsOf, inWords } from "../emblems.js";
import { strokesIn } from "../sketch/ink.js";
import { remembering, serialOf } from "./remember.js";

const MAX_DEPTH = 4;
const MAX_LAYERS = 400;
const DEFAULT_WIDTH = 100;
// Words with no `size` are at most this share of their face high, so that short ones do not shout.
const WORD_SHARE = 1 / 7.5;
const DETAIL_SHARE = 1 / 11.5;
// Of the height of a face that is as wide as a button.
const BUTTON_SHARE = 0.55;
const SHAPE_GAP = 0.12;
// A picture or a shape that the thing decides is a mark, such as a suit, up to this share of its face. A larger one is art.
const MARK_SHARE = 0.1;
/** @type {Record<string, number | undefined>} */
export const ALIGNMENTS = { left: 0, right: 1 };

/** @param {Scope} scope @param {Data} name @returns {Face | undefined} */
export function faceNamed({ room }, name) {
  const faces = room.layout?.faces;
  return typeof name === "string" && faces && Object.hasOwn(faces, name) ? faces[name] : undefined;
}

/** @param {Face} face */
export const extentOf = ({ w, h }) => ({ w: w ?? h ?? DEFAULT_WIDTH, h: h ?? w ?? DEFAULT_WIDTH });

/** @param {Scope} scope @param {string} file */
export const pictureUrl = ({ room }, file) => assetUrl(room.folder ?? room.game, file);

/** A scope for each time that a layer is drawn. @param {FaceLayer} layer @param {Scope} outer @returns {Scope[]} */
function repeats({ when, path, each }, outer) {
  const scope = path ? { ...outer, it: lookUp(outer, path) } : outer;
  if ((when && !holds(outer, when)) || (path && scope.it === undefined)) return [];
  if (each === undefined) return [scope];
  return scopesOver(scope, typeof each === "number" ? each : lookUp(outer, each));
}

/** @param {FaceBox} box */
const hasSums = ({ x, y, w, h }) => [x, y, w, h].some((length) => typeof length === "string");

/** A box with its sums worked out, and cut off at the face's edge. Undefined if nothing is left. @param {FaceBox} box @param {Face} face @param {Scope} scope @returns {FaceBox | undefined} */
function workedOut(box, face, scope) {
  if (!hasSums(box)) return box;
  const whole = extentOf(face);
  const [x = 0, y = 0, w = whole.w - x, h = whole.h - y] = [box.x, box.y, box.w, box.h].map((length) => (typeof length === "string" ? workOut(scope, length) : length));
  const [left, top] = [Math.max(0, x), Math.max(0, y)];
  const cut = { x: left, y: top, w: Math.min(x + w, whole.w) - left, h: Math.min(y + h, whole.h) - top };
  return Number.isFinite(x + y + w + h) && cut.w > 0 && cut.h > 0 ? cut : undefined;
}

/** A layer's box, for a face that lies in a frame. @param {FaceBox} box @param {Face} face @param {Box} frame @returns {Box} */
function within({ x = 0, y = 0, w, h }, face, frame) {
  const whole = extentOf(face);
  const scale = frame.w / whole.w;
  return { x: frame.x + x * scale, y: frame.y + y * scale, w: Math.max(0, w ?? whole.w - x) * scale, h: Math.max(0, h ?? whole.h - y) * scale };
}

/**
 * The part of a box for one of so many. Those that have an aspect keep it, and lie close together.
 * @param {Box} box @param {FaceLayer} layer @param {{ index: number, count: number, aspect?: number }} one @returns {Box}
 */
function slot(box, { columns: given, align = "" }, { index, count, aspect }) {
  const columns = given ?? (box.w / (aspect ?? 1) >= box.h ? count : 1);
  const rows = Math.ceil(count / columns);
  const w = aspect ? Math.min(box.w / columns, (box.h / rows) * aspect) : box.w / columns;
  const h = aspect ? w / aspect : box.h / rows;
  const [left, top] = [box.x + (box.w - w * columns) * (ALIGNMENTS[align] ?? 0.5), box.y + (box.h - h * rows) / 2];
  return { x: left + (index % columns) * w, y: top + Math.floor(index / columns) * h, w, h };
}

/** @param {Box} box @param {number} share @returns {Box} */
const inset = ({ x, y, w, h }, share) => ({ x: x + (w * share) / 2, y: y + (h * share) / 2, w: w * (1 - share), h: h * (1 - share) });

/** @typedef {{ face: Face, inner?: Face, frame: Layer, large: FaceBox, small?: FaceBox, index: number, count: number }} Placing */

/** Where one repeat of a layer lies in the outermost face. @param {FaceLayer} layer @param {Placing} placing @returns {Layer} */
function place(layer, { face, inner, frame, large, small, index, count }) {
  const isRepeated = layer.each !== undefined;
  // Repeats that work out their own places are not lined up.
  const inLine = isRepeated && typeof layer.x !== "string" && typeof layer.y !== "string";
  const aspect = inner ? extentOf(inner).w / extentOf(inner).h : inLine && layer.text === undefined ? 1 : undefined;
  const boxIn = (/** @type {Box} */ outer, /** @type {FaceBox} */ box) =>
    inset(slot(within(box, face, outer), inLine ? layer : { align: layer.align }, inLine ? { index, count, aspect } : { index: 0, count: 1, aspect }), inLine && layer.shape ? SHAPE_GAP : 0);
  return {
    box: boxIn(frame.box, large), small: (frame.small ?? layer.small) && boxIn(frame.small ?? frame.box, small ?? large),
    detail: frame.detail || layer.detail, essential: frame.essential || isRepeated,
  };
}

/** @param {FaceBox} [box] */
const boxKey = (box) => box && `${box.x} ${box.y} ${box.w} ${box.h}`;

// Things of one face share most of their layers. As the same objects, they are compared and measured only once.
const keptFrame = remembering((face) => `${serialOf(face.layers)}`, (/** @type {Face} */ face) => ({ box: { x: 0, y: 0, ...extentOf(face) } }));
const keptPlace = remembering((layer, { frame, large, small, index, count }) =>
  `${serialOf(layer)} ${serialOf(frame)} ${index} ${count} ${large === layer || boxKey(large)} ${boxKey(small)}`, place);
/** @param {Layer} placed @param {{ look: string, make: () => Partial<Layer> }} content @returns {Layer} */
const filled = (placed, { make }) => ({ ...placed, ...make() });
const keptLayer = remembering((placed, { look }) => `${serialOf(placed)} ${look}`, filled);

/** @param {Box} outer @param {Box} inner */
const holdsMiddle = (outer, inner) =>
  Math.abs(inner.x + inner.w / 2 - outer.x - outer.w / 2) < outer.w / 2 && Math.abs(inner.y + inner.h / 2 - outer.y - outer.h / 2) < outer.h / 2;

/** @param {string} text */
const hasWords = (text) => /\p{L}\p{L}/u.test(text.replace(/:\w+:/g, ""));

/** The layers of one thing, with nested faces laid flat. */
class Stack {
  /** @type {Layer[]} */
  layers = [];
  #counted = 0;
  #span;
  #height;
  #area;

  /** @param {{ w: number, h: number }} extent Of the outermost face. */
  constructor({ w, h }) {
    this.#area = w * h;
    this.#span = Math.max(w, h / 1.4);
    this.#height = w > h * 1.5 ? h : 0;
  }

  /** @param {Face} face @param {Scope} scope @param {Layer} frame Where it lies, and what its layers take over. @param {number} depth */
  addFace(face, scope, frame, depth) {
    for (const layer of face.layers) {
      if (++this.#counted > MAX_LAYERS) return;
      const scopes = repeats(layer, scope);
      const inner = faceNamed(scope, layer.face);
      for (const [index, each] of scopes.entries()) {
        if (index > 0 && ++this.#counted > MAX_LAYERS) return;
        const large = workedOut(layer, face, each);
        if (!large) continue;
        const small = layer.small && workedOut({ ...layer, ...layer.small }, face, each);
        const placed = keptPlace(layer, { face, inner, frame, large, small, index, count: scopes.length });
        if (!inner) this.#addLayer(layer, each, placed, { face, box: frame.box });
        else if (depth < MAX_DEPTH) this.#addNested(inner, each, placed, depth + 1);
      }
    }
  }

  /** @param {Face} face @param {Scope} scope @param {Layer} placed @param {number} depth */
  #addNested(face, scope, placed, depth) {
    const { shape, color, edge } = groundOf(face, scope);
    if (shape !== "none" && (color || edge)) this.layers.push({ ...placed, shape, color, edge });
    this.addFace(face, scope, placed, depth);
  }

  /** @param {FaceLayer} layer @param {Scope} scope @param {Layer} placed @param {{ face: Face, box: Box }} frame */
  #addLayer(layer, scope, placed, frame) {
    const [text, file, shape] = [fill(scope, layer.text), fill(scope, layer.image), fill(scope, layer.shape)];
    const [color, plate, edge] = [layer.color, layer.fill, layer.edge].map((part) => (part ? colorFrom(scope, part) : undefined));
    const turn = Number(typeof layer.turn === "string" ? fill(scope, layer.turn) : layer.turn) || undefined;
    /** @param {string} look All that the thing decides. @param {() => Partial<Layer>} make */
    const add = (look, make) => this.layers.push(keptLayer(placed, { look: `${turn} ${edge?.name} ${look}`, make }));
    const isMark = () => placed.box.w * placed.box.h <= this.#area * MARK_SHARE && [layer.image, layer.shape, layer.color].some((part) => part?.includes("{"));
    const sketch = strokesIn(lookUp(scope, layer.sketch));
    if (sketch) {
      add(String(sketch.map(serialOf)), () => ({ sketch, essential: true, turn }));
    } else if (file) {
      const image = pictureUrl(scope, file);
      add(image, () => ({ image, align: layer.align, turn, essential: placed.essential || isMark() }));
    } else if (shape && (color || edge || !layer.color)) {
      add(`${color?.name} ${shape}`, () => ({ shape, color, edge, turn, essential: placed.essential || isMark() }));
    } else if (text) {
      const ink = color ?? this.#inkOn(plate, placed.box);
      add(`${ink?.name} ${ink?.ink} ${plate?.name} ${text}`, () => {
        const usual = !hasWords(text) ? undefined : placed.detail ? this.#span * DETAIL_SHARE : Math.max(this.#span * WORD_SHARE, this.#height * BUTTON_SHARE);
        const size = layer.size ? (layer.size * frame.box.w) / extentOf(frame.face).w : usual;
        return { text, color: ink, fill: plate, edge, size, light: !(layer.bold ?? !placed.detail), align: layer.align, turn };
      });
    }
  }

  /** What can be read on a text's plate, or on the shape that it lies on. @param {Layer["fill"]} plate @param {Box} box */
  #inkOn(plate, box) {
    const under = plate ?? this.layers.findLast((layer) => layer.shape && layer.color && holdsMiddle(layer.box, box))?.color;
    return under && { name: under.ink, body: under.ink, ink: under.body };
  }
}

/** @param {Face} face @param {Scope} scope */
const groundOf = ({ shape = "rounded", color, edge }, scope) =>
  ({ shape, color: color ? colorFrom(scope, color) : undefined, edge: edge ? colorFrom(scope, edge) : undefined });

/** @param {Face} face @param {Data} thing @param {Scope} outer @param {string} [name] What the thing is called, if the face has no label. @returns {Drawing} */
export function drawingOf(face, thing, outer, name) {
  const [scope, extent] = [{ ...outer, it: thing, key: undefined }, extentOf(face)];
  const stack = new Stack(extent);
  stack.addFace(face, scope, keptFrame(face), 1);
  const { layers } = stack;
  const texts = [...layers.filter(({ detail }) => !detail), ...layers.filter(({ detail }) => detail)].flatMap(({ text }) => text ?? []);
  const icons = iconsOf(scope.room);
  return { ...extent, ...groundOf(face, scope), layers, icons, label: inWords(fill(scope, face.label) || name || texts.join(", ") || (layers.some(({ sketch }) => sketch) ? t("A drawing") : titleOf(thing)), icons) };
}
