// What has just happened: the lines since the player last moved, words at seats, and shown events.
/** @import { ChatLine, Data, Game, GameEvent, Seat } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Scope, Show, TableState, Widget } from "./types.js" */
import { isolate } from "../../sdk/bidi.js";
import { h } from "../ui/dom.js";
import { quoted } from "../ui/quoting.js";
import { asList, everyWidget, fill, holds, lookUp, same } from "./binding.js";
import { Taps } from "./taps.js";

const BUBBLE_MS = 4500;
// Lines that come back after an absence are not being said now.
const STALE_CHAT_MS = 120_000;
const SHOW_SECONDS = 1.8;
// With many waiting, each is shown for less, but for no less than this.
const BRIEFEST_MS = 600;
const MAX_WAITING = 6;
const LINES_ON_ARRIVAL = 3;
// By the byte, which gives a Chinese character the time of three letters.
const READING_MS_PER_BYTE = 50;
const LONGEST_READING_MS = 30_000;
// A bubble cuts off what is longer.
const BUBBLE_READING_MS = 7000;

/** @param {string} words */
const readingTime = (words) => Math.min(LONGEST_READING_MS, new TextEncoder().encode(words).length * READING_MS_PER_BYTE);

/** What the widgets of one type say. @param {Widget[] | undefined} widgets @param {string} type @param {Scope} scope */
const wordsOf = (widgets, type, scope) =>
  everyWidget(widgets).filter((widget) => widget.type === type && (!widget.when || holds(scope, widget.when))).map(({ text }) => fill(scope, text)).join("");

/** What a list of recent items has gained, though it may have lost its oldest. @template T @param {T[]} before @param {T[]} after */
export function gained(before, after) {
  if (before === after) return [];
  for (let kept = Math.min(before.length, after.length); kept > 0; kept--) {
    const dropped = before.length - kept;
    if (after.slice(0, kept).every((item, index) => item === before[dropped + index] || same(item, before[dropped + index]))) return after.slice(kept);
  }
  return before.length === 0 ? after : []; // else it was replaced, as by an undo
}

/** The seat whose name a line begins with, and the rest of it. @param {string} line @param {Pick<Seat, "seat" | "name">[]} people */
function subjectOf(line, people) {
  const seats = people.flatMap(({ seat, name }) => [name, quoted(name), isolate(quoted(name))].map((written) => ({ seat, name: written })));
  const [subject] = seats.filter(({ name }) => line.startsWith(name) && !/^[a-z\d'’,]/i.test(line.slice(name.length))).sort((a, b) => b.name.length - a.name.length);
  return subject && { seat: subject.seat, words: line.slice(subject.name.length).replace(/^[\s:：]+/, "") };
}

/** @param {Data} layout @param {GameEvent} event @returns {Show | undefined} */
function showOf(layout, { name }) {
  const show = layout?.show && Object.hasOwn(layout.show, name) ? layout.show[name] : undefined;
  return Array.isArray(show) ? { widgets: show } : show;
}

/** @typedef {{ show: Show, event: GameEvent, serial: number, marks: Data[] } & Timing} Moment */
/** @typedef {{ sentAt: number, readingMs: number }} Timing */

/** Whether something short has only just come, so that ending it now would mean that nobody saw it. @param {Timing} timing */
const isFresh = ({ sentAt, readingMs }) => Date.now() - sentAt < SHOW_SECONDS * 1000 && readingMs < BUBBLE_MS;

export class Narrator {
  /** How many of the log's last lines came since the player last moved. */
  recent = 0;
  /** Whether the log ends with a timeout that a move has followed, of which it would seem to speak. */
  outdated = false;
  /** @type {Game | null} */
  #game = null;
  /** @type {ChatLine | undefined | null} The last that was heard; null before any were. */
  #said = null;
  /** @type {Map<number, { serial: number, words?: string, spoken?: boolean, moment?: Moment } & Timing>} By seat. */
  #bubbles = new Map();
  /** @type {Moment[]} The first is being shown. */
  #moments = [];
  /** What the layout's banner says. */
  #phase = "";
  #serial = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  moved() {
    this.recent = 0;
    this.outdated ||= Boolean(this.#game?.timedOut);
    this.#moments.splice(1);
  }

  forget() {
    this.#game = null;
  }

  /** Takes in the game as it is now shown, and returns what is new in it. @param {Scope} scope */
  follow(scope) {
    const { game, room, me } = scope;
    const before = this.#game;
    this.#game = game;
    if (before === game) return { lines: [], events: [] };
    this.#enter(wordsOf(room.layout?.widgets, "banner", scope));
    if (!before || game.now < before.now) {
      this.recent = Math.min(game.log.length, LINES_ON_ARRIVAL);
      this.outdated = false;
      this.#moments = [];
      this.#bubbles.clear();
      return { lines: [], events: [] };
    }
    const [lines, events] = [gained(before.log, game.log), gained(before.events, game.events)];
    if (lines.length === 0 && before.log !== game.log && !same(before.log, game.log)) this.#bubbles.clear(); // what they say was undone
    this.recent = Math.min(game.log.length, this.recent + lines.length);
    this.outdated &&= lines.length === 0;
    const quiet = everyWidget(room.layout?.widgets).some((widget) => widget.quiet);
    for (const subject of (quiet ? [] : lines).map((line) => subjectOf(line, room.seats))) {
      if (subject?.words && subject.seat !== me) this.#say(subject.seat, { words: subject.words });
    }
    const earlier = this.#moments.length;
    for (const event of events) this.#announce(event, scope);
    if (game.result && !before.result) this.#skipToEnding(earlier);
    return { lines, events };
  }

  /** What ended the game must not wait behind older news, which would seem to be its cause. @param {number} earlier How many moments came before. */
  #skipToEnding(earlier) {
    if (earlier === 0 || this.#moments.length <= earlier) return;
    this.#moments.splice(0, earlier);
    this.#time();
  }

  /** What was said in one phase would mislead in the next. @param {string} phase */
  #enter(phase) {
    if (phase === this.#phase) return;
    this.#phase = phase;
    const [shown] = this.#moments;
    this.#moments = this.#moments.filter(isFresh);
    if (this.#moments[0] !== shown) this.#time();
    for (const [seat, bubble] of this.#bubbles) if (!isFresh(bubble)) this.#bubbles.delete(seat);
  }

  /** @param {ChatLine[]} lines @param {TableState["you"]} you */
  overhear(lines, you) {
    const last = this.#said;
    this.#said = lines.at(-1);
    if (last === null) return;
    for (const { seat, text, line_id, at } of lines) {
      if (seat && Date.now() - at < STALE_CHAT_MS && !you.includes(seat) && (!last || line_id > last.line_id)) this.#say(seat, { words: text, spoken: true });
    }
  }

  /** @param {number} seat @param {{ words?: string, spoken?: boolean, moment?: Moment }} content */
  #say(seat, content, least = BUBBLE_MS) {
    const serial = ++this.#serial;
    const readingMs = content.moment?.readingMs ?? Math.min(BUBBLE_READING_MS, readingTime(content.words ?? ""));
    this.#bubbles.set(seat, { serial, sentAt: Date.now(), readingMs, ...content });
    setTimeout(() => this.#bubbles.get(seat)?.serial === serial && this.#bubbles.delete(seat) && this.#redraw(), Math.max(least, readingMs));
  }

  /** @param {GameEvent} event @param {Scope} outer */
  #announce(event, outer) {
    const show = showOf(outer.room.layout, event);
    const scope = { ...outer, event: event.data };
    const marks = asList(lookUp(scope, show?.mark));
    if (!show || (marks.length === 0 && !show.widgets?.some(({ when }) => !when || holds(scope, when)))) return;
    const moment = { show, event, serial: ++this.#serial, marks, sentAt: Date.now(), readingMs: readingTime(wordsOf(show.widgets, "text", scope)) };
    const seats = asList(lookUp(scope, show.seat));
    for (const seat of seats) this.#say(seat, { moment }, show.seconds ? show.seconds * 1000 : BUBBLE_MS);
    if (seats.length > 0) return;
    if (this.#moments.length > MAX_WAITING) this.#moments.splice(1, 1);
    if (this.#moments.push(moment) === 1) queueMicrotask(() => this.#time());
  }

  #time() {
    const [moment] = this.#moments;
    if (!moment) return;
    const millis = Math.max(BRIEFEST_MS, moment.readingMs, (1000 * (moment.show.seconds ?? SHOW_SECONDS)) / Math.sqrt(this.#moments.length));
    setTimeout(() => this.#moments[0] === moment && this.next(), millis);
  }

  /** What is to be marked on the table: for the event over it, or else for the latest at a seat. */
  get marks() {
    const atSeats = [...this.#bubbles.values()].flatMap(({ moment }) => moment ?? []).sort((a, b) => b.serial - a.serial);
    return [...this.#moments.slice(0, 1), ...atSeats].find(({ marks }) => marks.length > 0)?.marks;
  }

  /** Ends what is being shown. */
  next() {
    if (!this.#moments.shift()) return;
    this.#time();
    this.#redraw();
  }

  /** @param {Moment} moment @param {Scope} scope */
  #widgets({ show, event }, scope) {
    return scope.draw(show.widgets, { ...scope, event: event.data, taps: new Taps(), passing: true });
  }

  /** A tap on it ends it, and never reaches what it hides. @param {Scope} scope @returns {Child} */
  shown(scope) {
    const [moment] = this.#moments;
    const widgets = moment ? this.#widgets(moment, scope) : [];
    return h("div.showing", { role: "status" }, widgets.length > 0 && h("div.moment", { key: moment.serial, "data-event": moment.event.name, onclick: () => this.next() }, widgets));
  }

  /** @param {Scope} scope At a seat. @returns {Child} */
  bubble(scope) {
    const { serial, words, spoken, moment } = this.#bubbles.get(scope.seat) ?? {};
    // Screen readers have had the words from the log or the chat.
    return serial && h("div.bubble", { key: serial, "data-spoken": spoken, "aria-hidden": !moment }, moment ? this.#widgets(moment, scope) : h("bdi", words));
  }
}
