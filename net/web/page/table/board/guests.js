// Gives a place to each item that is `at` another. Several at one are spread out on it.
/** @import { Data } from "../../../sdk/index.js" */
/** @import { Scope } from "../types.js" */
/** @import { Frame } from "./geometry.js" */
import { isItem, isRegion } from "./geometry.js";
import { frameIn } from "./item.js";

// Shares of the host: the size of a guest that gives none, and the part that guests stand in.
const GUEST_SHARE = 0.3;
const FLOOR_SHARE = 0.9;

/** @param {Data} value */
export const isGuest = (value) => ["string", "number"].includes(typeof value?.at) && !isItem(value);

/** The name of the stack that an item is in, if any. @param {Data} item */
export const stackOf = (item) => (["string", "number"].includes(typeof item.stack) && !isRegion(item) && item.shape !== "line" ? item.stack : undefined);

/** @type {WeakMap<object, Data>} A guest that has not moved keeps its copy, and so is not drawn again. */
const copies = new WeakMap();
/** @type {WeakMap<object, Data>} */
const originals = new WeakMap();

/** An item as the view has it, which is what a choice equals. @param {Data} item @returns {Data} */
export const originalOf = (item) => originals.get(item) ?? item;

/** @param {Data} guest @param {{ x: number, y: number, w?: number }} place */
export function copyAt(guest, place) {
  const kept = copies.get(guest);
  if (kept && Object.entries(place).every(([key, value]) => kept[key] === value)) return kept;
  const copy = { ...guest, ...place };
  copies.set(guest, copy);
  originals.set(copy, originalOf(guest));
  return copy;
}

/** In rows, and low on a host that has something to read. Those of one stack share a place. @param {Data[]} guests @param {Data} host @param {Frame} frame @param {Scope} scope @returns {[Data, Data][]} */
function spreadOn(guests, host, frame, scope) {
  const side = host.shape === "line" ? frame.w : Math.min(frame.w, frame.h);
  const sizes = guests.map(({ w, h }) => (w === undefined && h === undefined ? { w: side * GUEST_SHARE } : {}));
  const frames = guests.map((guest, index) => frameIn({ ...guest, ...sizes[index] }, scope));
  const [w, h] = [Math.max(...frames.map((each) => each.w)), Math.max(...frames.map((each) => each.h))];
  const places = new Map([...new Set(guests.map((guest) => stackOf(guest) ?? guest))].map((holder, index) => [holder, index]));
  const columns = Math.min(places.size, Math.max(Math.floor((frame.w * FLOOR_SHARE) / w + 1e-9) || 0, Math.ceil(Math.sqrt(places.size))));
  const rows = Math.ceil(places.size / columns);
  const isWritten = (host.text ?? host.face ?? host.icon) !== undefined;
  const drop = isRegion(host) ? (rows * h + (host.h ?? h)) / 2 : (frame.h * FLOOR_SHARE - rows * h) / 2;
  const { x = frame.x, y = frame.y } = isRegion(host) ? host : frame;
  return guests.map((guest, index) => {
    const nth = places.get(stackOf(guest) ?? guest) ?? 0;
    const row = Math.floor(nth / columns);
    const inRow = Math.min(columns, places.size - row * columns);
    const place = { x: x + ((nth % columns) - (inRow - 1) / 2) * w, y: y + (isWritten ? Math.max(0, drop) : 0) + (row - (rows - 1) / 2) * h };
    return [guest, copyAt(guest, { ...place, ...sizes[index] })];
  });
}

/** A board's layers, with a placed copy for each guest whose host is there. @param {Data[][]} layers @param {Scope} scope @returns {Data[][]} */
export function withGuestsPlaced(layers, scope) {
  /** @type {Map<Data, Data[]>} */
  const parties = new Map();
  for (const layer of layers) for (const guest of layer.filter(isGuest)) if (!parties.get(guest.at)?.push(guest)) parties.set(guest.at, [guest]);
  if (parties.size === 0) return layers;
  const hosts = layers.flat().filter((item) => parties.has(item.id) && isItem(item));
  const placed = new Map(hosts.flatMap((host) => spreadOn(parties.get(host.id) ?? [], host, frameIn(host, scope), scope)));
  return layers.map((layer) => layer.flatMap((item) => (isGuest(item) ? (placed.get(item) ?? []) : item)));
}
