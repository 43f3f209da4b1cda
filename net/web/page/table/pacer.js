/** @import { Game } from "../../sdk/index.js" */
import { same } from "./binding.js";

const READING_MS = 900;
const GLANCE_MS = 350;
const MAX_LAG_MS = 3500;

/**
 * Holds back steps that come too fast to be read. It never holds back an ask or an
 * action, so no time to answer is lost.
 */
export class Pacer {
  /** @type {Game | null} */
  #shown = null;
  /** @type {{ game: Game, dueBy: number }[]} */
  #waiting = [];
  #readAt = 0;
  #hurried = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #wake;

  /** @param {() => void} wake Called when there is more to show. */
  constructor(wake) {
    this.#wake = wake;
  }

  /** Says that the player has done something, whose outcome they expect at once. */
  moved() {
    this.#hurried = true;
  }

  /** Returns the game to show now. @param {Game | null} latest */
  pace(latest) {
    const now = Date.now();
    const before = this.#waiting.at(-1)?.game ?? this.#shown;
    clearTimeout(this.#timer);
    if (!latest || !before || latest.now < before.now || document.hidden) return this.skipTo(latest);
    if (latest !== before) {
      const urgent = this.#hurried || latest.asks.length + before.asks.length > 0 || (!latest.result && !same(latest.actions, before.actions));
      if (urgent) this.#readAt = this.#waiting.length = 0;
      this.#hurried = false;
      this.#waiting.push({ game: latest, dueBy: now + MAX_LAG_MS });
    }
    while (this.#waiting.length > 0 && now >= Math.min(this.#readAt, this.#waiting[0].dueBy)) {
      const [{ game }] = this.#waiting.splice(0, 1);
      const told = game.log !== this.#shown?.log || game.events !== this.#shown.events;
      const needed = told ? READING_MS : game.view !== this.#shown?.view ? GLANCE_MS : 0;
      this.#readAt = now + Math.min(needed, MAX_LAG_MS / (this.#waiting.length + 1));
      this.#shown = game;
    }
    if (this.#waiting.length > 0) this.#timer = setTimeout(this.#wake, Math.min(this.#readAt, this.#waiting[0].dueBy) - now);
    return this.#shown;
  }

  /** @param {Game | null} game */
  skipTo(game) {
    this.#readAt = this.#waiting.length = 0;
    return (this.#shown = game);
  }
}
