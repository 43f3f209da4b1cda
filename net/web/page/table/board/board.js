// The widget of items at free positions.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Scope, Widget } from "../types.js" */
/** @import { Target } from "./aim.js" */
/** @import { Bounds, Frame } from "./geometry.js" */
/** @import { Known } from "./layers.js" */
/** @import { Placed } from "./stacks.js" */
import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { assetUrl, iconButton, takeFocus } from "../../ui/parts.js";
import { asList, fill, fingerprint, isTable, lookUp } from "../binding.js";
import { ARROWS } from "../cells.js";
import { colorFrom } from "../colors.js";
import { glide } from "../motion.js";
import { overBoard } from "../place/ghost.js";
import { FINGER_PIXELS } from "../taps.js";
import { placeOf, targetAt } from "./aim.js";
import { Camera } from "./camera.js";
import { Extent, LINES_OF_LETTERING } from "./extent.js";
import { fan } from "./fan.js";
import { boundsOf, gapTo, isItem, nearestToward } from "./geometry.js";
import { isGuest, withGuestsPlaced } from "./guests.js";
import { itemLabel, placing } from "./item.js";
import { Layers } from "./layers.js";
import { sideOf } from "./near.js";
import { boundsOfPicture } from "./picture.js";
import { pins } from "./pins.js";
import { Stacks, hiddenBy, withStacksShown } from "./stacks.js";

const ZOOM_STEP = 1.6;
const PAN_PIXELS = 60;
const CORNER = 0.12;

/** @param {Data} value */
const belongs = (value) => isItem(value) || isGuest(value);

/** A list of items, one item, or a table of them by any keys. @param {Data} value @returns {Data[]} */
const itemsIn = (value) => (Array.isArray(value) || belongs(value) ? asList(value) : isTable(value) ? Object.values(value) : []).filter(belongs);

/** Whether something reaches where the zoom buttons are. @param {Bounds} bounds @param {Bounds} whole */
const isInCorner = ({ right, top }, whole) => Math.max(whole.right - right, top - whole.top) < CORNER * Math.max(whole.right - whole.left, whole.bottom - whole.top);

/** An outline apart from its item. @param {string} key @param {Known["look"]} look @param {string} state */
const halo = (key, { class: kind, style: { transform }, outline }, state) =>
  state !== "quiet" && h("g.halo", { key, class: kind.includes("standing") && "standing", "data-state": state, "aria-hidden": true, style: { transform } },
    state === "aimed" && h("g.shade", outline), outline);

/** A copy of a piece that is in hand, on top of its stack. @param {Placed} held @param {Stacks} stacks */
function raised({ key, look }, stacks) {
  const moved = { ...look, style: { ...look.style, transform: stacks.of(key)?.at(-1)?.look.style.transform } };
  return h("g.raised", { key }, h("g.item", { class: look.class, style: moved.style, "data-stack": stacks.nameOf(key) }, look.content), halo(key, moved, "chosen"));
}

let boardsMade = 0;

class Board {
  // Its camera is attached to an element as that is made, so no other board may take it over.
  #serial = ++boardsMade;
  #camera = new Camera();
  #layers = new Layers();
  #extent = new Extent();
  #stacks = new Stacks([], new Map());
  /** The key of an item whose stack is fanned out. */
  #fanned = "";
  /** @type {Data} What the camera last brought into view for an event. */
  #marks;
  /** @type {SVGSVGElement | undefined} */
  #svg;
  /** @type {Target[]} */
  #targets = [];
  /** @type {Map<string, Target[]>} The targets at each place, of the latest stage that has any there. */
  #places = new Map();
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
  /** @type {{ url: string, bounds?: Bounds }} */
  #picture = { url: "" };

  /** @param {Widget} widget @param {Scope} scope */
  draw(widget, scope) {
    const lists = [widget.items, ...asList(widget.path).map((path) => lookUp(scope, path))];
    const layers = withStacksShown(withGuestsPlaced(lists.map(itemsIn), scope), scope).map((list) => list.map((item) => this.#layers.know(item, scope)));
    const { items, moves, fresh, replaced } = this.#layers.place(layers.flat());
    const ghosts = this.#findTargets(widget, scope, items).filter(({ target }) => target === this.#onTop(target));
    const picture = this.#loadPicture(widget, scope);
    if (replaced) this.#extent.forget();
    const laying = overBoard(widget, scope, this.#camera);
    const map = `${scope.room.game_id} ${picture && this.#picture.url}`;
    const whole = this.#extent.cover(items, ghosts.map(({ known }) => known), { map, picture, sheet: laying?.bounds, snug: Boolean(scope.room.layout?.areas) });
    if (!whole) return null;
    const marked = this.#marked(items, scope);
    queueMicrotask(() => {
      this.#camera.cover(whole);
      this.#followMarks(scope.marks, marked);
      this.#followStage(fresh);
      this.#revealTargets(scope.taps);
      for (const move of moves) this.#glide(move);
    });

    const aimed = this.#aimed();
    const byKey = new Map(this.#targets.map((target) => [target.key, target]));
    const stacks = (this.#stacks = new Stacks(items, byKey));
    const { choosing } = scope.taps;
    // A fan that stayed open for picks closes with their stage.
    const fanned = this.#choosing.every((draft) => choosing.includes(draft)) ? stacks.of(this.#fanned) : undefined;
    if (!fanned) this.#fanned = "";
    /** @param {Known} known @param {Target} target */
    const drawTarget = (known, target) => this.#layers.spot(known, target, {
      "data-aim": target === aimed, ...(stacks.of(target.key) && { "data-movable": false, "data-stack": stacks.nameOf(target.key) }),
      ongrab: (/** @type {Element} */ element) => ((this.#dragged = target.key), target.spot.props.ongrab(element)),
      onland: () => this.#tap(target, false),
    });
    const haloOf = (/** @type {Placed} */ { key, look }) => {
      const target = byKey.get(key);
      return target && halo(key, look, target.spot.chosen || target === aimed ? "chosen" : target.spot.props["data-spot"]);
    };
    const drawItem = (/** @type {Placed} */ placed) => {
      const target = byKey.get(placed.key);
      return target ? [drawTarget(placed, target), stacks.buries(placed.key) && haloOf(placed)] : this.#layers.still(placed, placed.key);
    };
    let drawn = 0;
    /** Its halos lie above its own items, as neighbours would cover them, and under those of later layers. @param {Known[]} layer */
    const drawLayer = (layer) => {
      const own = items.slice(drawn, (drawn += layer.length));
      return h("g",
        h("g", own.map(drawItem)),
        h("g", byKey.size > 0 && own.map((placed) => !stacks.buries(placed.key) && haloOf(placed))),
        h("g", own.map(({ look }) => look.name)));
    };
    // A piece shows through the ghosts on it, until one of them is meant.
    const meant = ghosts.filter(({ target }) => target === aimed || target.spot.chosen).map(({ known }) => known);
    const { pieces, hiders } = hiddenBy(ghosts.map(({ known }) => known).filter((known) => !meant.includes(known)), items);
    const covered = hiddenBy(meant, pieces).pieces;
    const [width, height] = [whole.right - whole.left, whole.bottom - whole.top];
    return h("div.map", { key: this.#serial, class: items.some(({ frame }) => isInCorner(frame.bounds, whole)) && "cornered", style: { "--aspect": width / height, "--sea": colorFrom(scope, widget.color)?.body } },
      h("svg", {
        role: "group", tabindex: 0, "data-grabs": Boolean(laying) || this.#targets.some(({ spot, ghost }) => spot.movable && !ghost), "aria-label": fill(scope, widget.label) || t("Board"), style: { "--lettering": Math.max(width, height) / LINES_OF_LETTERING, ...this.#layers.spare(items) },
        created: (/** @type {SVGSVGElement} */ svg) => this.#camera.attach((this.#svg = svg)),
        onclick: (/** @type {PointerEvent} */ click) => this.#click(click, items), onkeydown: (/** @type {KeyboardEvent} */ key) => this.#key(key),
      },
      SHEEN,
      picture && h("image", { href: this.#picture.url, x: picture.left, y: picture.top, width: picture.right - picture.left, height: picture.bottom - picture.top }),
      layers.map(drawLayer),
      h("g", ghosts.map(({ known, target }) => drawTarget(known, target))),
      h("g.showing-through", { "aria-hidden": true },
        ghosts.map(({ known, target }) => hiders.has(known) && target.spot.live && halo(target.key, known.look, "open")),
        pieces.map((piece) => !covered.includes(piece) && h("g.item", { key: piece.key, class: piece.look.class, style: piece.look.style }, piece.look.content))),
      h("g", { "aria-hidden": true }, stacks.buriedInHand.map((held) => raised(held, stacks))),
      h("g", marked.map(({ look }, index) => halo(`${index}`, look, "marked"))),
      pins(this.#targets, stacks),
      laying?.tag),
      h("div.zoom",
        iconButton("plus", t("Zoom in"), () => this.#camera.zoomBy(ZOOM_STEP)),
        iconButton("minus", t("Zoom out"), () => this.#camera.zoomBy(1 / ZOOM_STEP))),
      fanned && fan(fanned, byKey, { at: () => this.#camera.onScreen(fanned[0].frame), choose: (target) => this.#chooseFanned(target), close: () => this.#closeFan() }));
  }

  /** Returns the ghosts. @param {Widget} widget @param {Scope} scope @param {Placed[]} items */
  #findTargets(widget, scope, items) {
    const spotFor = scope.taps.pile(widget, t("Choose a place on the board"));
    /** @param {Known} known @param {string} key @param {boolean} ghost @returns {{ known: Known, target: Target }[]} */
    const target = (known, key, ghost) => {
      const { item, frame, print } = known;
      const spot = spotFor({
        prints: ghost || item.id === undefined ? [print] : [fingerprint(item.id), print],
        caption: known.look.label ?? itemLabel(item), nameless: (known.look.label ?? item.name) === undefined,
        what: !ghost && (item.at ?? item.stack) !== undefined ? t("Choose a piece") : undefined,
      });
      return spot ? [{ known, target: { key, item, frame, spot, ghost } }] : [];
    };
    const placed = spotFor.offers.length === 0 && !spotFor.naming ? [] : items.flatMap((known) => target(known, known.key, false));
    const unplaced = spotFor.offers.flatMap((offer) => offer.unclaimed.map((index) => offer.shape.choices?.[index].value).filter(isItem));
    const ghosts = unplaced.map((item) => this.#layers.know(item, scope)).flatMap((known) => target(known, `ghost ${known.print}`, true));
    this.#places = new Map();
    for (const { target: found } of [...placed, ...ghosts]) {
      const stack = this.#places.get(placeOf(found));
      if (stack?.[0].spot.rank === found.spot.rank) stack.push(found);
      else if (!stack || stack[0].spot.rank < found.spot.rank) this.#places.set(placeOf(found), [found]);
    }
    this.#targets = [...placed, ...ghosts].map(({ target: found }) => found).filter((found) => found === this.#onTop(found));
    if (!this.#targets.some(({ key, spot }) => key === this.#aim && spot.live)) this.#aim = "";
    const aimed = this.#aimed();
    aimed?.spot.aim({
      label: itemLabel(aimed.item), choose: () => this.#choose(aimed), turn: this.#places.get(placeOf(aimed))?.[1] && (() => this.#turn(aimed)),
      cancel: aimed === this.#onlyPlace() ? undefined : () => (this.#aim = ""),
    });
    return ghosts;
  }

  /** The items that a shown event names by their ids, and any places that it gives. @param {Placed[]} items @param {Scope} scope @returns {Known[]} */
  #marked(items, scope) {
    if (!scope.marks || scope.passing) return [];
    const ids = new Set(scope.marks.map((mark) => (isTable(mark) && !isItem(mark) ? mark.id : mark)));
    return [...items.filter(({ item }) => item.id !== undefined && ids.has(item.id)), ...scope.marks.filter(isItem).map((mark) => this.#layers.know(mark, scope))];
  }

  /** @param {Data} marks @param {Known[]} marked */
  #followMarks(marks, marked) {
    const now = marked.length > 0 ? marks : undefined;
    if (now === this.#marks) return;
    [this.#marks, this.#stage] = [now, ""];
    this.#camera.backOut();
    const part = boundsOf(marked);
    if (part) this.#camera.bringIntoView(part, (FINGER_PIXELS * this.#camera.pixel) / marked.reduce((most, { frame }) => Math.max(most, sideOf(frame)), 0));
  }

  /**
   * In the middle of a move, places too small to tell apart are brought near: once, so that the player may look round.
   * Ghosts on an item that has just been laid count as that too. @param {Known[]} fresh
   */
  #followStage(fresh) {
    const live = this.#targets.filter(({ spot }) => spot.live);
    const staged = live.filter(({ spot }) => spot.aimed);
    const next = staged.length === 0 && live.every(({ ghost }) => ghost) ? live : staged;
    const stage = next.map(placeOf).join();
    if (stage === this.#stage) return;
    this.#stage = stage;
    const part = boundsOf(next);
    if (this.#marks && staged.length === 0) return;
    this.#camera.backOut();
    if (!part || (staged.length === 0 && !fresh.some(({ item, frame }) => next.every((target) => gapTo(item, frame, target.frame) < 0)))) return;
    const pixels = Math.min(...next.map(({ frame }) => sideOf(frame))) / this.#camera.pixel;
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
    const stack = this.#places.get(placeOf(target)) ?? [];
    return stack.find(({ key, spot }) => (spot.live ? key === this.#aim : spot.chosen)) ?? stack.find(({ key }) => key === this.#chosen) ?? stack[0];
  }

  #aimed() {
    return this.#targets.find(({ key, spot }) => spot.live && key === this.#aim) ?? this.#onlyPlace();
  }

  /** Where there is only one place to choose, its ways of lying there are shown at once. */
  #onlyPlace() {
    const live = this.#targets.filter(({ spot }) => spot.live);
    return live.length === 1 && live[0].ghost && live[0].spot.aimed ? live[0] : undefined;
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

  /** @param {PointerEvent} click @param {Placed[]} items */
  #click(click, items) {
    this.#dragged = "";
    const key = /** @type {Element} */ (click.target).closest("[data-key]")?.getAttribute("data-key") ?? "";
    if (click.detail === 0) {
      const target = this.#targets.find((each) => each.key === key);
      return target && this.#tap(target, false);
    }
    if (this.#camera.panned) return undefined;
    const point = this.#camera.pointAt(click);
    const hit = targetAt(this.#targets, point, this.#camera.pixel, click.pointerType === "touch");
    const stacked = this.#stacks.all.flat().findLast(({ item, frame }) => gapTo(item, frame, point) <= 0);
    // A target that is merely near does not take a tap on a stack.
    if (hit && !(stacked && gapTo(hit.target.item, hit.target.frame, point) > 0)) return this.#tap(hit.target, hit.unsure);
    [this.#aim, this.#fanned] = ["", stacked?.key ?? ""];
    return stacked ? undefined : items.find((placed) => placed.key === key)?.reading?.open(click);
  }

  /** @param {Target} target @param {boolean} unsure */
  #tap(target, unsure) {
    if (this.#stacks.of(target.key)) {
      [this.#aim, this.#fanned] = ["", target.key];
      return undefined;
    }
    const turns = target.spot.live && this.#places.get(placeOf(target))?.[1];
    const again = target === this.#aimed();
    if (turns && again) return this.#turn(target);
    if (again || !(turns || (unsure && target.spot.final))) return this.#choose(target);
    this.#aim = target.key;
    return undefined;
  }

  /** The fan stays open for further picks. @param {Target} target */
  #chooseFanned(target) {
    if (!target.spot.live || !target.spot.several) this.#closeFan();
    return this.#choose(target);
  }

  #closeFan() {
    const element = this.#elementOf(this.#fanned);
    this.#fanned = "";
    if (this.#svg) takeFocus(element?.hasAttribute("tabindex") ? element : this.#svg);
  }

  /** @param {Target} target */
  #turn(target) {
    const stack = this.#places.get(placeOf(target)) ?? [];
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
  const key = JSON.stringify([widget.path, widget.image, widget.label, widget.asks, widget.items?.length, scope.repeat, scope.seat]);
  if (!scope.kept.has(key)) scope.kept.set(key, new Board());
  return /** @type {Board} */ (scope.kept.get(key)).draw(widget, scope);
}
