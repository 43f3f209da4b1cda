const MAX_REMEMBERED = 5000;

/** @type {WeakMap<object, number>} */
const serials = new WeakMap();
let serialsGiven = 0;

/** A number that only this object has. @param {object} [object] */
export function serialOf(object) {
  if (object && !serials.has(object)) serials.set(object, ++serialsGiven);
  return object && serials.get(object);
}

/**
 * Keeps what a function has made, so that what looks the same is measured once and keeps its tag.
 * @template {unknown[]} A @template T @param {(...args: A) => string} keyOf @param {(...args: A) => T} make @returns {(...args: A) => T}
 */
export function remembering(keyOf, make) {
  /** @type {Map<string, T>} */
  const made = new Map();
  return (...args) => {
    const key = keyOf(...args);
    let value = made.get(key);
    if (value === undefined) {
      if (made.size >= MAX_REMEMBERED) made.clear();
      made.set(key, (value = make(...args)));
    }
    return value;
  };
}

/** @param {import("./types.js").Drawing} drawing */
export const drawingKey = ({ layers, icons, ...rest }) => `${serialOf(icons)} ${JSON.stringify(rest)} ${layers.map(layerKey)}`;

/** A sketch is too long to be written out at each drawing. @param {string} key @param {any} value */
const strokesByIdentity = (key, value) => (key === "sketch" ? value?.map(serialOf) : value);

/** @type {WeakMap<object, number>} */
const layerKeys = new WeakMap();
const firstLike = remembering((/** @type {object} */ layer) => JSON.stringify(layer, strokesByIdentity), (layer) => /** @type {number} */ (serialOf(layer)));

/** A number that only equal layers share. @param {import("./types.js").Layer} layer */
export function layerKey(layer) {
  if (!layerKeys.has(layer)) layerKeys.set(layer, firstLike(layer));
  return layerKeys.get(layer);
}
