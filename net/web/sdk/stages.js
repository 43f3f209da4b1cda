/** @import { Data, Shape, Stage } from "./index.js" */

/** @param {Shape} shape @param {Data[]} answers @returns {Stage | null} */
export function stageAfter(shape, answers) {
  /** @type {Stage | undefined} */
  let stage = shape;
  for (const answer of answers) {
    stage = (stage?.choices?.find(({ key }) => key === answer) ?? stage?.cell?.only?.find(({ x, y }) => x === answer?.x && y === answer?.y))?.next;
  }
  return stage ?? null;
}
