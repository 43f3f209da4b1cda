/** @import { OpenAsk } from "../../../sdk/index.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Question } from "../question.js" */
/** @import { TableState } from "../types.js" */
/** @import { Sketch } from "./sketch.js" */
import { keptInTab } from "../../../sdk/storage.js";

// So long before its deadline, a drawing still gets there over a slow network.
const LEAD_MS = 1500;
const LONGEST_TIMER_MS = 2 ** 31;

/** @param {Draft} draft @returns {Sketch[]} */
const sketchesOf = (draft) => (draft.sketch ? [draft.sketch] : [...draft.parts.values()].flatMap(sketchesOf));

/** Keeps a sketch in the tab, and gives it what was kept for the same ask. @param {Sketch} sketch @param {Question} question @param {string} key @param {string} ask */
function keep(sketch, question, key, ask) {
  const before = JSON.parse(keptInTab.getItem(key) ?? "{}");
  if (before.ask === ask) sketch.strokes = before.strokes;
  sketch.onchange = () => {
    question.attempt.refusal = null; // it was of another drawing
    keptInTab.setItem(key, JSON.stringify({ ask, strokes: sketch.strokes }));
  };
}

/** @param {Question} question */
function sendUnfinished(question) {
  const { draft, attempt: { refusal } } = question;
  const begun = draft.taken.some(({ sketch }) => sketch?.value.length);
  if (begun && draft.complete && refusal?.code !== "invalid") question.sendNow();
}

/** Sees that no drawing is lost, to a reload or to the clock. */
export class SketchSaver {
  /** @type {WeakSet<Question>} */
  #known = new WeakSet();
  /** @type {ReturnType<typeof setTimeout>[]} */
  #timers = [];

  /** @param {TableState} state @param {Iterable<{ ask: OpenAsk, question: Question }>} asked */
  follow({ room, offline, stopped, still }, asked) {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    for (const { ask, question } of asked) {
      if (!this.#known.has(question)) {
        this.#known.add(question);
        sketchesOf(question.draft).forEach((sketch, n) => keep(sketch, question, `moonhall:sketch:${ask.seat}:${ask.name}:${n}`, `${room.game_id} ${ask.id}`));
      }
      const wait = (ask.deadline ?? Infinity) - LEAD_MS - Date.now();
      if (wait > -LEAD_MS && wait < LONGEST_TIMER_MS && !offline && !stopped && !still) this.#timers.push(setTimeout(sendUnfinished, wait, question));
    }
  }
}
