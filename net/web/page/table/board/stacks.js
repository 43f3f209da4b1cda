// Items that lie on one another.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Scope } from "../types.js" */
/** @import { Target } from "./aim.js" */
/** @import { Known } from "./layers.js" */
import { gapTo, isRegion } from "./geometry.js";
import { copyAt, stackOf } from "./guests.js";
import { frameIn } from "./item.js";
import { pairsNear, sideOf } from "./near.js";
import { areAlike } from "./spacing.js";

// Shares of an item's size: how far each of a stack peeps out, and how near another lies that covers some of it, or most.
const PEEP = 0.09;
const COVERING = 0.8;
const HIDING = 0.4;
const MAX_PEEPING = 3;

/** @typedef {Known & { key: string }} Placed */

/** @template T @param {T[]} things @param {(thing: T) => Data} itemOf @returns {T[][]} Each from the bottom. */
function named(things, itemOf) {
  /** @type {Map<Data, T[]>} */
  const stacks = new Map();
  for (const thing of things) {
    const name = stackOf(itemOf(thing));
    if (name !== undefined && !stacks.get(name)?.push(thing)) stacks.set(name, [thing]);
  }
  return [...stacks.values()].filter((stack) => stack.length > 1);
}

/** A board's layers, in which those that lie exactly under the top of their stack peep out. @param {Data[][]} layers @param {Scope} scope */
export function withStacksShown(layers, scope) {
  const moved = new Map(named(layers.flat(), (item) => item).flatMap((stack) => {
    const [top, ...under] = stack.reverse();
    const step = PEEP * sideOf(frameIn(top, scope));
    return under.filter(({ x, y }) => x === top.x && y === top.y).map((item, index) => {
      const shift = step * Math.min(index + 1, MAX_PEEPING);
      return [item, copyAt(item, { x: top.x - shift, y: top.y + shift })];
    });
  }));
  return moved.size === 0 ? layers : layers.map((layer) => layer.map((item) => moved.get(item) ?? item));
}

/** @param {Data} item */
const isCompact = (item) => !isRegion(item) && item.shape !== "line";

/** What lies on what, in one drawing. */
export class Stacks {
  /** @type {Map<string, Placed[]>} By the key of each of its items, from the bottom. */
  #stacks = new Map();
  /** @type {Set<string>} */
  #buried = new Set();
  /** @type {Placed[]} Those chosen in an earlier stage that lie under others of their stack. */
  buriedInHand = [];

  /** Like things that can be chosen, and hide one another, are a stack without being called one. @param {Placed[]} items @param {Map<string, Target>} targets */
  constructor(items, targets) {
    for (const stack of named(items, ({ item }) => item)) for (const { key } of stack) this.#stacks.set(key, stack);
    const compact = targets.size === 0 ? [] : items.filter(({ item }) => isCompact(item));
    const depth = new Map(compact.map((placed, index) => [placed, index]));
    const height = (/** @type {Placed} */ placed) => depth.get(placed) ?? 0;
    for (const [lower, upper] of pairsNear(compact.filter(({ key }) => targets.has(key)), compact)) {
      if (height(upper) <= height(lower) || !areAlike(lower.frame, upper.frame)) continue;
      const apart = Math.hypot((upper.frame.x - lower.frame.x) / lower.frame.w, (upper.frame.y - lower.frame.y) / (lower.item.shape === "hex" ? lower.frame.w : lower.frame.h));
      if (apart < COVERING) this.#buried.add(lower.key);
      const rivals = targets.get(upper.key)?.spot.rank === targets.get(lower.key)?.spot.rank && upper.item.shape === lower.item.shape;
      if (apart >= HIDING || !rivals || this.#stacks.has(upper.key) || stackOf(lower.item) !== undefined) continue;
      const stack = this.#stacks.get(lower.key) ?? [lower];
      stack.push(upper);
      this.#stacks.set(lower.key, stack).set(upper.key, stack);
    }
    this.buriedInHand = this.all.flatMap((stack) => {
      const held = stack.findLast(({ key }) => targets.get(key)?.spot.chosen && !targets.get(key)?.spot.live);
      return held && held !== stack.at(-1) ? [held] : [];
    });
  }

  /** @param {string} key */
  of(key) {
    return this.#stacks.get(key);
  }

  /** What all the items of an item's stack share. @param {string} key */
  nameOf(key) {
    const [lowest] = this.of(key) ?? [];
    return lowest && (stackOf(lowest.item) ?? lowest.key);
  }

  get all() {
    return [...new Set(this.#stacks.values())];
  }

  /** Whether another item lies on it, which its outline must not cross. @param {string} key */
  buries(key) {
    return this.#buried.has(key) || (this.of(key)?.at(-1)?.key ?? key) !== key;
  }
}

/** The pieces that some ghosts would hide, and those ghosts. What a ghost stands on is no piece. @param {Known[]} ghosts @param {Placed[]} items */
export function hiddenBy(ghosts, items) {
  const [pieces, hiders] = [new Set(), new Set()];
  for (const [ghost, piece] of pairsNear(ghosts, ghosts.length === 0 ? [] : items.filter(({ item }) => isCompact(item)))) {
    const stands = piece.look.class.includes("standing") || stackOf(piece.item) !== undefined;
    if (sideOf(piece.frame) > sideOf(ghost.frame) * (stands ? 2 : 0.9) || gapTo(ghost.item, ghost.frame, piece.frame) > sideOf(piece.frame) * HIDING) continue;
    pieces.add(piece);
    if (gapTo(piece.item, piece.frame, ghost.frame) < 0) hiders.add(ghost);
  }
  return { pieces: items.filter((piece) => pieces.has(piece)), hiders };
}
