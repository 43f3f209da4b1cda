// Turns a board's items and ghosts into elements. What has not changed keeps its tag, and so is not drawn again.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Props, Tag } from "../../ui/dom.js" */
/** @import { Scope } from "../types.js" */
/** @import { Target } from "./aim.js" */
/** @import { Frame } from "./geometry.js" */
/** @import { Look } from "./item.js" */
/** @import { Placed } from "./stacks.js" */
import { h } from "../../ui/dom.js";
import { fingerprint, identityOf } from "../binding.js";
import { drawFace, opener } from "../face/draw.js";
import { drawFigure } from "../face/figure.js";
import { isCourse, isRegion, pointsOf, thicknessOf } from "./geometry.js";
import { originalOf, stackOf } from "./guests.js";
import { drawingOfItem, faded, facedLook, frameIn, itemLabel, lookOf } from "./item.js";
import { growths, sizeClass } from "./spacing.js";

/** @typedef {{ item: Data, print: string, identity: string, frame: Frame, look: Look, reading?: ReturnType<typeof opener>, still?: Tag, placed?: Placed }} Known */

// If no more than this go at once, they are pieces and not a map.
const FEW_PIECES = 3;

export class Layers {
  /** @type {WeakMap<object, Known>} A step shares the items that it did not change. */
  #known = new WeakMap();
  /** @type {Map<string, Frame>} By key, as last drawn. */
  #frames = new Map();
  /** @type {Set<string>} Items that came later than the board, perhaps from another widget. */
  #latecomers = new Set();
  /** @type {Data} The one by which the known items were drawn. */
  #layout;

  /** @param {Data} item @param {Scope} scope */
  know(item, scope) {
    if (scope.room.layout !== this.#layout) [this.#layout, this.#known] = [scope.room.layout, new WeakMap()];
    let known = this.#known.get(item);
    // A face may show more of the view than its item.
    const drawing = drawingOfItem(item, scope);
    if (!known || (drawing && drawFigure(drawing) !== known.look.figure)) {
      const frame = frameIn(item, scope);
      const look = faded(drawing ? facedLook(drawing, frame) : lookOf(item, frame, scope), item);
      const reading = drawing?.layers.some(({ text, detail }) => text || detail) ? opener(() => drawFace(drawing), scope) : undefined;
      known = { item, print: fingerprint(originalOf(item)), identity: identityOf(originalOf(item)), frame, look, reading };
      this.#known.set(item, known);
    }
    return known;
  }

  /** The style properties that say how much the items with faces grow. A stack takes only the room of its top. @param {Known[]} items */
  spare(items) {
    const tops = new Map(items.map(({ item, frame }) => [stackOf(item), frame]));
    const roomOf = (/** @type {Known} */ { item, frame }) => {
      const top = stackOf(item) === undefined ? undefined : tops.get(stackOf(item));
      return top && sizeClass(top) === sizeClass(frame) ? top : frame;
    };
    const faced = items.filter(({ look }) => look.figure).map((known) => ({ frame: roomOf(known), least: known.look.least ?? 0 }));
    const lines = faced.length === 0 ? [] : items.filter(({ item }) => item.shape === "line" && !isRegion(item));
    return growths(faced, lines.map(({ item }) => ({ ends: pointsOf(item).filter((_, index, all) => index === 0 || index === all.length - 1), thick: thicknessOf(item) })));
  }

  /** Gives each item a key of its own, and lists those that have moved or come. If most have gone, the map is `replaced`. @param {Known[]} items */
  place(items) {
    const before = this.#frames;
    /** @type {{ key: string, from: Frame, to: Frame }[]} */
    const moves = [];
    this.#frames = new Map();
    const placed = items.map((known, index) => {
      const { item, identity, frame: to } = known;
      const key = this.#frames.has(identity) ? `${identity} ${index}` : identity;
      const from = before.get(key);
      if (from && !isCourse(item) && (from.x !== to.x || from.y !== to.y || from.turn !== to.turn)) moves.push({ key, from, to });
      if (!from && before.size > 0 && item.id !== undefined) this.#latecomers.add(key);
      this.#frames.set(key, to);
      if (known.placed?.key !== key) known.placed = { ...known, key };
      return known.placed;
    });
    const fresh = placed.filter(({ key }) => !before.has(key));
    const gone = before.size - (placed.length - fresh.length);
    return { items: placed, moves, fresh, replaced: gone > Math.max(FEW_PIECES, before.size / 2) };
  }

  /** @param {Known} known @param {string} key @param {Props} [props] */
  #tag({ item, identity, look, reading }, key, props) {
    return h("g.item", {
      key, "data-key": key, "data-id": item.id, "data-stack": stackOf(item), "data-thing": this.#latecomers.has(key) ? identity : undefined, class: look.class, style: look.style,
      role: look.label === undefined ? undefined : "img", "aria-label": look.label, "data-opens": Boolean(reading), ...reading?.props, ...props,
    }, look.content);
  }

  /** An item that cannot be chosen. @param {Known} known @param {string} key */
  still(known, key) {
    if (known.still?.props.key !== key) known.still = this.#tag(known, key);
    return known.still;
  }

  /** @param {Known} known @param {Target} target @param {Props} props */
  spot(known, { key, spot, ghost }, props) {
    const label = known.look.label ?? itemLabel(known.item);
    return this.#tag(known, key, {
      ...spot.props, role: "button", tabindex: -1, "aria-label": spot.order ? `${label}, ${spot.order}` : label, "aria-pressed": spot.chosen, "data-ghost": ghost,
      ...(spot.movable && !ghost ? { "data-thing": known.identity } : { "data-movable": false }), ...props,
    });
  }
}
