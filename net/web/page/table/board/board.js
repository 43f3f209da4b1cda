// The widget of items at free positions.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Scope, Widget } from "../types.js" */
/** @import { Target } from "./aim.js" */
/** @import { Bounds, Frame } from "./geometry.js" */
/** @import { Known } from "./layers.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/language.js";
import { assetUrl, button, iconButton, takeFocus } from "../../ui/parts.js";
import { asList, fill, fingerprint, isTable, lookUp } from "../binding.js";
import { ARROWS } from "../cells.js";
import { colorFrom } from "../colors.js";
import { glide } from "../motion.js";
import { FINGER_PIXELS } from "../taps.js";
import { placeOf, targetAt } from "./aim.js";
import { Camera } from "./camera.js";
import { around, isItem, isRegion, nearestToward, union } from "./geometry.js";
import { isGuest, withGuestsPlaced } from "./guests.js";
import { itemLabel, placing } from "./item.js";
import { Layers } from "./layers.js";
import { boundsOfPicture } from "./picture.js";

const ZOOM_STEP = 1.6;
const PAN_PIXELS = 60;
const MARGIN = 0.03;
const CORNER = 0.12;
// A board of a few items is drawn as if it were so many wide.
const FEWEST_ACROSS = 4;
const FEW_ITEMS = 16;
const LINES_OF_LETTERING = 28;
// As map.css has it.
const MAX_TEXT_GROWTH = 1.7;

/** @param {Data} value */
const belongs = (value) => isItem(value) || isGuest(value);

/** A list of items, one item, or a table of them by any keys. @param {Data} value @returns {Data[]} */
const itemsIn = (value) => (Array.isArray(value) || belongs(value) ? asList(value) : isTable(value) ? Object.values(value) : []).filter(belongs);

/** Makes room for the texts that reach beyond their items, as large as they grow on a phone. @param {Bounds} bounds @param {Known[]} items */
function withWriting(bounds, items) {
  const legible = Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) / LINES_OF_LETTERING;
  return items.reduce((all, { look: { writing } }) => {
    if (!writing) return all;
    const size = Math.max(writing.size, Math.min(legible, writing.size * MAX_TEXT_GROWTH));
    return union(all, around(writing, (size * writing.length) / 2, size / 2)) ?? all;
  }, bounds);
}

/** @param {Bounds} bounds @param {Known[]} items @param {boolean} pictured @param {boolean} snug Whether an area bounds its size. */
function withMargin({ left, top, right, bottom }, items, pictured, snug) {
  const sizes = items.length > FEW_ITEMS || pictured ? [] : items.filter(({ item }) => !isRegion(item)).map(({ frame }) => Math.min(frame.w, frame.h));
  const least = FEWEST_ACROSS * (sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0);
  const margin = pictured ? 0 : MARGIN * Math.max(right - left, bottom - top) || 1;
  const [x, y] = [right - left, bottom - top].map((size) => Math.max(margin, (least - (snug ? Math.max(right - left, bottom - top) : size)) / 2));
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

/** Whether something reaches where the zoom buttons are. @param {Bounds} bounds @param {Bounds} whole */
const isInCorner = ({ right, top }, whole) => Math.max(whole.right - right, top - whole.top) < CORNER * Math.max(whole.right - whole.left, whole.bottom - whole.top);

let boardsMade = 0;

class Board {
  // Its camera is attached to an element as that is made, so no other board may take it over.
  #serial = ++boardsMade;
  #camera = new Camera();
  #layers = new Layers();
  /** @type {SVGSVGElement | undefined} */
  #svg;
  /** @type {Target[]} */
  #targets = [];
  /** @type {Map<string, Target[]>} The targets at each place, of the latest stage that has any there. */
  #stacks = new Map();
  /** The key of the target that waits to be confirmed. */
  #aim = "";
  /** The key of the target that was last chosen, to which Back returns. */
  #chosen = "";
  /** The key of the item that was last dragged, and so need not glide. */
  #dragged = "";
  /** The places of the stage that the camera last looked at. */
  #stage = "";
  /** @type {Scope["taps"]["choosing"]} */
  #choosing = [];
  /** @type {Bounds | null} Of all ghosts so far, so that the view does not shrink between turns. */
  #haunts = null;
  /** @type {{ url: string, bounds?: Bounds }} */
  #picture = { url: "" };

  /** @param {Widget} widget @param {Scope} scope */
  draw(widget, scope) {
    const lists = [widget.items, ...asList(widget.path).map((path) => lookUp(scope, path))];
    const layers = withGuestsPlaced(lists.map(itemsIn), scope).map((list) => list.map((item) => this.#layers.know(item, scope)));
    const items = layers.flat();
    const { keys, moves } = this.#layers.place(items);
    const ghosts = this.#findTargets(widget, scope, items, keys);
    const picture = this.#loadPicture(widget, scope);
    const content = items.reduce((all, { frame }) => union(all, frame.bounds), union(picture, this.#haunts));
    if (!content) return null;
    const whole = withMargin(withWriting(content, items), items.length > 0 ? items : ghosts.map(({ known }) => known), Boolean(picture), Boolean(scope.room.layout?.areas));
    queueMicrotask(() => {
      this.#camera.cover(whole);
      this.#followStage();
      this.#revealTargets(scope.taps);
      for (const move of moves) this.#glide(move);
    });

    const aimed = this.#aimed();
    const byKey = new Map(this.#targets.map((target) => [target.key, target]));
    /** @param {Known} known @param {Target} target */
    const drawTarget = (known, target) => this.#layers.spot(known, target, {
      "data-aim": target === aimed,
      ongrab: (/** @type {Element} */ element) => ((this.#dragged = target.key), target.spot.props.ongrab(element)),
      onland: () => this.#tap(target, false),
    });
    let drawn = 0;
    /** Its halos lie above its own items, and under those of later layers. @param {Known[]} layer */
    const drawLayer = (layer) => {
      const own = keys.slice(drawn, (drawn += layer.length));
      const targets = own.map((key) => byKey.get(key));
      return h("g",
        h("g", layer.map((known, index) => (targets[index] ? drawTarget(known, targets[index]) : this.#layers.still(known, own[index])))),
        h("g", targets.map((target) => target && this.#halo(target, scope, target === aimed))),
        h("g", layer.map(({ look }) => look.name)));
    };
    const [width, height] = [whole.right - whole.left, whole.bottom - whole.top];
    return h("div.map", { key: this.#serial, class: items.some(({ frame }) => isInCorner(frame.bounds, whole)) && "cornered", style: { "--aspect": width / height, "--sea": colorFrom(scope, widget.color)?.body } },
      h("svg", {
        role: "group", tabindex: 0, "data-grabs": this.#targets.some(({ spot, ghost }) => spot.movable && !ghost), "aria-label": fill(scope, widget.label) || t("Board"), style: { "--lettering": Math.max(width, height) / LINES_OF_LETTERING, ...this.#layers.spare(items) },
        created: (/** @type {SVGSVGElement} */ svg) => this.#camera.attach((this.#svg = svg)),
        onclick: (/** @type {PointerEvent} */ click) => this.#click(click, items, keys), onkeydown: (/** @type {KeyboardEvent} */ key) => this.#key(key),
      },
      SHEEN,
      picture && h("image", { href: this.#picture.url, x: picture.left, y: picture.top, width: picture.right - picture.left, height: picture.bottom - picture.top }),
      layers.map(drawLayer),
      h("g", ghosts.filter(({ target }) => target === this.#onTop(target)).map(({ known, target }) => drawTarget(known, target)))),
      h("div.zoom",
        iconButton("plus", t("Zoom in"), () => this.#camera.zoomBy(ZOOM_STEP)),
        iconButton("minus", t("Zoom out"), () => this.#camera.zoomBy(1 / ZOOM_STEP))),
      aimed && h("div.aiming", { "data-high": aimed.frame.y > whole.top + height * 0.6 },
        this.#stacks.get(placeOf(aimed))?.[1] && button([icon("turn"), t("Turn")], () => this.#turn(aimed), { key: "turn" }),
        button(t("Confirm"), () => this.#choose(aimed), { key: "confirm", class: "primary", "aria-label": t("Confirm: {label}", { label: itemLabel(aimed.item) }) })));
  }

  /** Returns the ghosts. @param {Widget} widget @param {Scope} scope @param {Known[]} items @param {string[]} keys */
  #findTargets(widget, scope, items, keys) {
    const spotFor = scope.taps.pile(widget, t("Choose a place on the board"));
    /** @param {Known} known @param {string} key @param {boolean} ghost @returns {{ known: Known, target: Target }[]} */
    const target = (known, key, ghost) => {
      const { item, frame, print } = known;
      const spot = spotFor({ prints: ghost || item.id === undefined ? [print] : [fingerprint(item.id), print], caption: known.look.label ?? itemLabel(item) });
      return spot ? [{ known, target: { key, item, frame, spot, ghost } }] : [];
    };
    const placed = spotFor.offers.length === 0 ? [] : items.flatMap((known, index) => target(known, keys[index], false));
    const unplaced = spotFor.offers.flatMap((offer) => offer.unclaimed.map((index) => offer.shape.choices?.[index].value).filter(isItem));
    const ghosts = unplaced.map((item) => this.#layers.know(item, scope)).flatMap((known) => target(known, `ghost ${known.print}`, true));
    this.#haunts = ghosts.reduce((all, { known }) => union(all, known.frame.bounds), this.#haunts);
    this.#stacks = new Map();
    for (const { target: found } of [...placed, ...ghosts]) {
      const stack = this.#stacks.get(placeOf(found));
      if (stack?.[0].spot.rank === found.spot.rank) stack.push(found);
      else if (!stack || stack[0].spot.rank < found.spot.rank) this.#stacks.set(placeOf(found), [found]);
    }
    this.#targets = [...placed, ...ghosts].map(({ target: found }) => found).filter((found) => found === this.#onTop(found));
    if (!this.#targets.some(({ key, spot }) => key === this.#aim && spot.live)) this.#aim = "";
    const aimed = this.#aimed();
    if (aimed && (!this.#aim || this.#stacks.get(placeOf(aimed))?.[1])) for (const offer of spotFor.offers) if (offer.live && offer.shape.choices && offer.draft.single) offer.advice = offer.claimedAs && t("Choose how it lies, and confirm");
    return ghosts;
  }

  /** In the middle of a move, places too small to tell apart are brought near: once, so that the player may look round. */
  #followStage() {
    const next = this.#targets.filter(({ spot }) => spot.live && spot.aimed);
    const stage = next.map(placeOf).join();
    if (stage === this.#stage) return;
    this.#stage = stage;
    const part = next.reduce((all, { frame }) => union(all, frame.bounds), /** @type {Bounds | null} */ (null));
    this.#camera.backOut();
    if (!part) return;
    const pixels = Math.min(...next.map(({ frame }) => Math.max(frame.w, frame.h))) / this.#camera.pixel;
    if (pixels < FINGER_PIXELS && !this.#dragged) this.#camera.closeIn(part, (2 * FINGER_PIXELS) / pixels);
  }

  /** A player who has zoomed in elsewhere is shown what a new ask is about. @param {Scope["taps"]} taps */
  #revealTargets(taps) {
    const live = this.#targets.filter(({ spot }) => spot.live);
    if (taps.isNewSince(this.#choosing) && live.length > 0 && !live.some(({ frame }) => this.#camera.sees(frame))) this.#camera.reveal(live[0].frame);
    this.#choosing = taps.choosing;
  }

  /** The one that is shown of the targets at a target's place. @param {Target} target */
  #onTop(target) {
    const stack = this.#stacks.get(placeOf(target)) ?? [];
    return stack.find(({ key, spot }) => (spot.live ? key === this.#aim : spot.chosen)) ?? stack.find(({ key }) => key === this.#chosen) ?? stack[0];
  }

  /** Where there is only one place to choose, its ways of lying there are shown at once. */
  #aimed() {
    const live = this.#targets.filter(({ spot }) => spot.live);
    return live.find(({ key }) => key === this.#aim) ?? (live.length === 1 && live[0].ghost && live[0].spot.aimed ? live[0] : undefined);
  }

  /** An outline apart from the item, as neighbours would cover an item's own. @param {Target} target @param {Scope} scope @param {boolean} aimed */
  #halo({ key, item, spot }, scope, aimed) {
    const { look } = this.#layers.know(item, scope);
    const state = spot.chosen || aimed ? "chosen" : spot.props["data-spot"];
    return state !== "quiet" && h("g.halo", { key, "data-state": state, "aria-hidden": true, style: { transform: look.style.transform } }, look.outline);
  }

  /** @param {Widget} widget @param {Scope} scope */
  #loadPicture(widget, scope) {
    const file = fill(scope, widget.image);
    const url = file && assetUrl(scope.room.folder ?? scope.room.game, file);
    if (url !== this.#picture.url) {
      const picture = (this.#picture = /** @type {{ url: string, bounds?: Bounds }} */ ({ url }));
      // The board can be played without it.
      if (url) boundsOfPicture(url).then((bounds) => ((picture.bounds = bounds), scope.redraw()), () => {});
    }
    return this.#picture.bounds ?? null;
  }

  /** @param {string} key */
  #elementOf(key) {
    return /** @type {SVGElement | null | undefined} */ (this.#svg?.querySelector(`[data-key="${CSS.escape(key)}"]`));
  }

  /** @param {{ key: string, from: Frame, to: Frame }} move */
  #glide({ key, from, to }) {
    const nearTurn = to.turn + ((((from.turn - to.turn) % 360) + 540) % 360) - 180;
    if (key === this.#dragged) this.#dragged = "";
    else glide(this.#elementOf(key), placing({ ...from, turn: nearTurn }), placing(to));
  }

  /** @param {PointerEvent} click @param {Known[]} items @param {string[]} keys */
  #click(click, items, keys) {
    this.#dragged = "";
    const key = /** @type {Element} */ (click.target).closest("[data-key]")?.getAttribute("data-key") ?? "";
    if (click.detail === 0) {
      const target = this.#targets.find((each) => each.key === key);
      return target && this.#tap(target, false);
    }
    if (this.#camera.panned) return undefined;
    const hit = targetAt(this.#targets, this.#camera.pointAt(click), this.#camera.pixel, click.pointerType === "touch");
    if (!hit) this.#aim = "";
    return hit ? this.#tap(hit.target, hit.unsure) : items[keys.indexOf(key)]?.reading?.open(click);
  }

  /** @param {Target} target @param {boolean} unsure */
  #tap(target, unsure) {
    const stacked = target.spot.live && this.#stacks.get(placeOf(target))?.[1];
    const again = target === this.#aimed();
    if (stacked && again) return this.#turn(target);
    if (again || !(stacked || (unsure && target.spot.final))) return this.#choose(target);
    this.#aim = target.key;
    return undefined;
  }

  /** @param {Target} target */
  #turn(target) {
    const stack = this.#stacks.get(placeOf(target)) ?? [];
    this.#aim = stack[(stack.indexOf(target) + 1) % stack.length].key;
    this.#keepFocus();
  }

  /** @param {Target} target */
  #choose(target) {
    [this.#aim, this.#chosen] = ["", target.key];
    this.#keepFocus();
    return target.spot.tap(this.#elementOf(target.key) ?? /** @type {Element} */ (this.#svg));
  }

  /** A ghost that has the focus is about to go. */
  #keepFocus() {
    if (this.#svg && document.activeElement?.matches("[data-ghost]:focus-visible")) takeFocus(this.#svg);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, shiftKey } = event;
    const way = ARROWS[key];
    const live = this.#targets.filter(({ spot }) => spot.live);
    const here = this.#targets.find((target) => target.key === /** @type {Element} */ (event.target).getAttribute("data-key"));
    if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
    if (way && (shiftKey || live.length === 0)) this.#camera.panBy(way[0] * PAN_PIXELS, way[1] * PAN_PIXELS);
    else if (way) this.#focus(here ? nearestToward(live.map((target) => ({ ...target.frame, target })), here.frame, way)?.target : live[0]);
    else if (key === " ") this.#focus(live[(live.findIndex((target) => target === here) + 1) % live.length]);
    else if (key === "+" || key === "=") this.#camera.zoomBy(ZOOM_STEP, here?.frame);
    else if (key === "-") this.#camera.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") this.#camera.zoomBy(0);
    else if (key === "Enter" && !event.repeat) this.#elementOf((here ?? this.#aimed())?.key ?? "")?.dispatchEvent(new PointerEvent("click", { bubbles: true, cancelable: true }));
    else return undefined;
    return event.preventDefault();
  }

  /** @param {Target} [target] */
  #focus(target) {
    if (!target) return;
    this.#camera.reveal(target.frame);
    this.#elementOf(target.key)?.focus({ preventScroll: true });
  }
}

const SHEEN = h("linearGradient", { id: "moonhall-sheen", x2: 0.5, y2: 1 },
  h("stop", { "stop-color": "#fff", "stop-opacity": 0.26 }), h("stop", { offset: 0.5, "stop-color": "#888", "stop-opacity": 0 }), h("stop", { offset: 1, "stop-opacity": 0.2 }));

/** @param {Widget} widget @param {Scope} scope */
export function boardWidget(widget, scope) {
  const key = JSON.stringify([widget.path, widget.image, widget.label, widget.asks, widget.items?.length, scope.seat]);
  if (!scope.kept.has(key)) scope.kept.set(key, new Board());
  return /** @type {Board} */ (scope.kept.get(key)).draw(widget, scope);
}
