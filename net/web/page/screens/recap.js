/** @import { Game } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
import { applyStep } from "../../sdk/index.js";
import { changesBetween } from "../table/changes.js";
import { feed } from "../ui/chat.js";
import { isShared } from "../table/device.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { button, iconButton } from "../ui/parts.js";
import { STEP_MS, moments } from "./replay.js";

/** A live game is not interrupted for so short an absence. */
const BLINK_MS = 15_000;
const NOTICE_GAP_PIXELS = 4;

/** Notices lie over the top of the page, and are moved down to keep off the recap. @param {Element} recap */
function keepNoticesOff(recap) {
  const observer = new ResizeObserver(() => {
    const shown = document.querySelector(".missed");
    document.body.style.setProperty("--below-recap", `${shown ? shown.getBoundingClientRect().bottom + NOTICE_GAP_PIXELS : 0}px`);
    if (!recap.isConnected) observer.disconnect();
  });
  observer.observe(recap);
}

/** What has happened in a game since the player last looked: in words, and played again on the table. */
export class Missed {
  /** @type {Game[]} The game as it was left, and after each step since. */
  #moments = [];
  /** @type {string[]} */
  #lines = [];
  #at = -1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #redraw;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#redraw = visit.app.redraw;
    visit.onLeave(() => this.clear());
    visit.onLeave(visit.client.on("step", () => this.#fetch(visit)));
    this.#fetch(visit);
  }

  /** @param {Visit} visit */
  async #fetch({ app, client, param }) {
    const lastSeen = app.seats.lastSeen.get(param);
    if (!lastSeen || client.room?.id !== param || !client.game || document.hidden || isShared(client)) return; // anyone may be holding a shared device
    app.seats.lastSeen.delete(param);
    if (!client.room.turn_seconds && Date.now() - lastSeen < BLINK_MS) return;
    const { room, you } = client;
    const recap = await client.recap(lastSeen).catch(() => null); // the table is whole without it
    const since = recap ? moments(recap.steps, recap.before) : [];
    if (!recap || since.length === 0) return;
    this.clear();
    this.#moments = [recap.before, ...since].map((game) => ({ ...game, asks: [], revisable: [], actions: [], result: null }));
    let before = recap.before;
    this.#lines = recap.steps.flatMap((step) => {
      const [earlier, later] = [before, (before = applyStep(before, step))];
      return step.log?.length ? step.log : changesBetween(room, you[0], earlier, later);
    });
  }

  clear() {
    this.#show(-1);
    this.#moments = [];
  }

  /** The earlier moment that the table is to show, if any. @returns {Game | undefined} */
  get moment() {
    return this.#moments[this.#at];
  }

  /** @param {number} index */
  #show(index) {
    clearTimeout(this.#timer);
    this.#at = index < this.#moments.length ? index : -1;
    if (this.#at >= 0) this.#timer = setTimeout(() => this.#show(index + 1), STEP_MS);
    this.#redraw();
  }

  view() {
    return this.#moments.length > 0 && h("section.panel.missed", { key: "missed", "aria-label": t("Since you last looked"), created: keepNoticesOff },
      h("header",
        h("h2", t("Since you last looked")),
        this.moment
          ? button([icon("last"), t("Skip")], () => this.#show(-1), { class: "small" })
          : button([icon("play"), t("Show me")], () => this.#show(0), { class: "small" }),
        iconButton("close", t("Hide what happened"), () => this.clear())),
      this.#lines.length > 0 ? feed(t("What happened"), this.#lines.map((line) => h("p", line))) : h("p.muted", t("The table has changed.")));
  }
}
