/** @import { Data, Game, PatchOperation, Step } from "./index.js" */

const RECENT = 500;

/** @template T @param {T[]} old @param {T[]} [added] */
export const withRecent = (old, added) => (added ? old.concat(added).slice(-RECENT) : old);

/**
 * Copies only the containers on the operation's path.
 * @param {Data} node @param {string[]} keys @param {PatchOperation} operation @returns {Data}
 */
function patched(node, [key, ...rest], operation) {
  if (key === undefined) return operation.value;
  const op = rest.length > 0 ? "replace" : operation.op;
  if (Array.isArray(node)) {
    const index = key === "-" ? node.length : Number(key);
    const copy = node.slice();
    if (op === "remove") copy.splice(index, 1);
    else copy.splice(index, op === "add" ? 0 : 1, patched(node[index], rest, operation));
    return copy;
  }
  // A computed key makes a property of its own even of "__proto__".
  const copy = { ...node, [key]: patched(node[key], rest, operation) };
  if (op === "remove") delete copy[key];
  return copy;
}

/** @param {string} pointer */
const keysOf = (pointer) => pointer.split("/").slice(1).map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/** @param {Game | null} game @param {Step} step @returns {Game} */
export function applyStep(game, step) {
  const before = step.view ? { view: step.view, asks: [], revisable: [], answered: [], actions: [], channels: [], log: [], events: [], result: null, released: false } : game;
  if (!before) throw new Error("the first step must have a view");
  const receivedAt = Date.now();
  const asks = step.asks?.map((ask) => ({ ...ask, deadline: ask.remaining_ms === null ? null : receivedAt + ask.remaining_ms }));
  return {
    view: (step.patch ?? []).reduce((view, operation) => patched(view, keysOf(operation.path), operation), before.view),
    asks: asks?.filter(({ answered }) => !answered) ?? before.asks,
    revisable: asks?.filter(({ answered }) => answered) ?? before.revisable,
    answered: step.answered ?? before.answered,
    actions: step.actions ?? before.actions,
    channels: step.channels ?? before.channels,
    log: withRecent(before.log, step.log),
    events: withRecent(before.events, step.events),
    result: step.result ?? before.result,
    undo: step.undo ?? false,
    undoDeadline: step.undo_until === undefined ? null : receivedAt + (step.held_ms ?? 0) + (step.undo_until - step.now) * 1000,
    timedOut: step.timed_out ?? false,
    released: step.released ?? before.released,
    now: step.now,
    heldMs: step.held_ms ?? 0,
    receivedAt,
  };
}
