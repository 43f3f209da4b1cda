import { h } from "./dom.js";
import { clockTime } from "./words.js";

const URGENT_SECONDS = 10;

/** Ticks by itself, so that the passing of time redraws nothing else. */
class Countdown extends HTMLElement {
  static observedAttributes = ["deadline", "wording", "held"];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  connectedCallback() {
    this.#tick();
  }

  attributeChangedCallback() {
    this.#tick();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #tick() {
    clearTimeout(this.#timer);
    const deadline = Number(this.getAttribute("deadline"));
    const left = deadline - Math.max(Date.now(), Number(this.getAttribute("held")));
    const unknown = this.closest("[data-offline]"); // a game's time may have stopped with its server
    const text = (this.getAttribute("wording") ?? "{time}").replace("{time}", unknown ? "–:––" : clockTime(left / 1000));
    if (text !== this.textContent) this.textContent = text;
    this.toggleAttribute("data-urgent", !unknown && left <= URGENT_SECONDS * 1000);
    if ((left > 0 || unknown) && this.isConnected) this.#timer = setTimeout(() => this.#tick(), (Math.abs(deadline - Date.now()) % 1000) + 5);
  }
}
customElements.define("moonhall-countdown", Countdown);

/** @param {number} deadline On the clock of Date.now(). @param {string} [wording] Words round "{time}". @param {number} [held] Until when it stands still. */
export const countdown = (deadline, wording, held) => h("moonhall-countdown", { deadline: Math.round(deadline), wording, held, role: "timer" });

/**
 * A countdown at a table, which stands still through a vacation.
 * @param {number} deadline @param {{ room: { turn_seconds?: number }, game: { receivedAt: number, heldMs: number } }} table
 */
export const gameCountdown = (deadline, { room, game }) => countdown(deadline, undefined, room.turn_seconds && game.heldMs ? game.receivedAt + game.heldMs : undefined);
