// The widget that is a small page of the game's own. frame.js is the other side of its messages.
/** @import { Draft } from "./draft.js" */
/** @import { Question } from "./question.js" */
/** @import { Spot } from "./taps.js" */
/** @import { Scope, Widget } from "./types.js" */
import { FILES_MAY_CHANGE, FRAME } from "../server.js";
import { h } from "../ui/dom.js";
import { gameLanguage, t } from "../ui/language.js";
import { assetUrl } from "../ui/parts.js";
import { fill, lookUp } from "./binding.js";
import { optionText } from "./controls.js";

// The table cannot see taps in a frame, so a double tap is known by its time alone.
const DOUBLE_TAP_MS = 400;
const LOOK_AGAIN_MS = 1000;

/** @type {WeakMap<Element, (message: any) => void>} By frame. */
const listeners = new WeakMap();

addEventListener("message", ({ source, data }) => {
  for (const frame of document.querySelectorAll("iframe")) if (frame.contentWindow === source) listeners.get(frame)?.(data);
});

let customsMade = 0;

class Custom {
  // A frame holds one page for good, so no other widget may take it over.
  #serial = ++customsMade;
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** @type {Element | undefined} */
  #element;
  #url = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {string | null | undefined} Null if it cannot be had. */
  #html;
  /** Counts the pages, as each gets a new frame. */
  #version = 0;
  #failed = false;
  #state = {};
  #sent = "";
  /** @type {Map<string, { spot: Spot, question: Question }>} By the id of a choice. */
  #spots = new Map();
  /** @type {Draft[]} */
  #choosing = [];
  /** Counts asks and stages, so that a choice of one never answers the next. */
  #round = 0;
  #lastChoice = { round: 0, at: -Infinity };
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {Widget} widget @param {Scope} scope */
  draw(widget, scope) {
    const url = assetUrl(scope.room.folder ?? scope.room.game, widget.page ?? "");
    if (url !== this.#url) this.#fetch(url, FILES_MAY_CHANGE && !scope.room.folder && !scope.still);
    const choices = this.#claim(widget, scope);
    this.#state = { value: lookUp(scope, widget.path), choices, language: gameLanguage(scope.room.game) };
    queueMicrotask(() => this.#send());
    const title = fill(scope, widget.label) || t("Board");
    return h("div.custom", {
      key: this.#serial, "data-asked": choices.length > 0, style: { "--aspect": widget.aspect ?? 1 }, created: (/** @type {Element} */ element) => (this.#element = element),
    }, typeof this.#html === "string" && h("iframe", {
      key: this.#version, title, sandbox: "allow-scripts", src: FRAME,
      onload: (/** @type {{ target: HTMLIFrameElement }} */ { target }) => this.#open(target),
    }), this.#failed && h("p.problem", t("This part of the table could not be drawn.")));
  }

  /** A room with no folder of its own shows the game's files as they are now, so it looks out for a save. @param {string} url @param {boolean} mayChange */
  async #fetch(url, mayChange) {
    clearTimeout(this.#timer);
    this.#url = url;
    const html = await fetch(url).then((response) => (response.ok ? response.text() : null)).catch(() => undefined);
    if (url !== this.#url) return;
    const unreached = html === undefined;
    // One that is off the page stops looking until it is drawn again.
    if (mayChange || unreached) this.#timer = setTimeout(() => (this.#element?.isConnected ? this.#fetch(url, mayChange) : (this.#url = "")), LOOK_AGAIN_MS);
    if (unreached ? this.#html !== undefined : html === this.#html) return;
    [this.#html, this.#failed] = [html ?? null, typeof html !== "string"];
    this.#version++;
    this.#redraw();
  }

  /** A page that has failed takes no choices, so they get their usual controls. @param {Widget} widget @param {Scope} scope */
  #claim({ asks = [] }, { taps }) {
    if (taps.isNewSince(this.#choosing)) this.#round++;
    this.#choosing = taps.choosing;
    this.#spots.clear();
    const spotFor = taps.pile({ asks: this.#failed ? [] : asks }, t("Choose one"));
    return spotFor.offers.filter(({ live }) => live).flatMap(({ question, draft, shape }) => (shape.choices ?? []).flatMap(({ key, value = key, seat }, index) => {
      const spot = spotFor(shape.hidden ? { back: index } : { seat, values: [value] });
      if (!spot) return [];
      const id = `${this.#round} ${this.#spots.size}`;
      this.#spots.set(id, { spot, question });
      return [{ id, value: seat ?? value, label: optionText(draft, index), chosen: spot.chosen }];
    }));
  }

  /** @param {HTMLIFrameElement} frame */
  #open(frame) {
    this.#frame = frame;
    listeners.set(frame, (message) => this.#hear(message));
    frame.contentWindow?.postMessage({ html: this.#html, title: frame.title }, "*");
  }

  #send() {
    if (!this.#frame?.isConnected) return;
    const { color, fontFamily } = getComputedStyle(this.#frame);
    const message = { state: this.#state, style: { color, fontFamily } };
    const print = JSON.stringify(message);
    if (print !== this.#sent) this.#frame.contentWindow?.postMessage(message, "*");
    this.#sent = print;
  }

  /** @param {any} message Whatever the game's page has sent. */
  #hear(message) {
    if (message?.type === "choose") {
      this.#choose(message.id, message.pressedAt);
    } else if (message?.type === "ready") {
      this.#sent = "";
      this.#send();
    } else if (message?.type === "failed" && !this.#failed) {
      this.#failed = true;
      this.#redraw();
    }
  }

  /** @param {string} id @param {number | undefined} pressedAt By Date.now(), if a finger or a mouse chose. */
  async #choose(id, pressedAt) {
    const [{ spot, question } = {}, { round, at }] = [this.#spots.get(id), this.#lastChoice];
    if (typeof pressedAt === "number" && !spot?.movable && question?.wasUnseenAt(performance.now() - (Date.now() - pressedAt))) return;
    if (!spot || !this.#frame || (round !== this.#round && performance.now() - at < DOUBLE_TAP_MS)) return;
    this.#lastChoice = { round: this.#round, at: performance.now() };
    const sending = spot.tap(this.#frame);
    this.#redraw();
    await sending;
    this.#redraw();
  }
}

/** @param {Widget} widget @param {Scope} scope */
export function customWidget(widget, scope) {
  const key = JSON.stringify([widget, scope.seat, scope.repeat, scope.passing]);
  if (!scope.kept.has(key)) scope.kept.set(key, new Custom(scope.redraw));
  return /** @type {Custom} */ (scope.kept.get(key)).draw(widget, scope);
}
