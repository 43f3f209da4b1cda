/** @import { Game, OpenAsk } from "../sdk/index.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Play } from "./types.js" */
import { Table } from "../page/table/table.js";
import { h } from "../page/ui/dom.js";
import { icon } from "../page/ui/icons.js";
import { language, translations } from "../page/ui/language.js";
import { languageName } from "../page/ui/languages.js";
import { levelSelect } from "../page/ui/levels.js";
import { button, tabs } from "../page/ui/parts.js";
import { clockTime } from "../page/ui/words.js";
import { applyStep } from "../sdk/index.js";
import { Fit } from "./fit.js";
import { Languages } from "./languages.js";

/** @typedef {"all" | "asked" | number} Filter Which viewers are shown. */

/** @typedef {{ phone?: boolean, language?: string }} Look How one viewer's table is shown. */

/** @typedef {"table" | "data" | "fit"} ShowAs */

const WATCHER = 0;

/** @type {[number, string][]} */
const ZOOMS = [[0.55, "Small"], [0.75, "Medium"], [1, "Large"]];

const phoneIcon = () => h("svg.handset", { viewBox: "0 0 24 24", "aria-hidden": true },
  h("path", { d: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM11 18h2" }));

/** @param {Play} play */
function roomOf({ rules, options, state, seats }) {
  const seated = seats.map(({ name, bot = false }, index) => ({ seat: index + 1, name, bot, ready: false, online: true }));
  return { game: rules.id, title: rules.title, state, seats: seated, options, layout: rules.layout };
}

/** Those that a viewer plays, its own first. @param {Game["view"] | undefined} view @param {number} seat */
const seatsOf = (view, seat) => Object.keys(view?.private ?? {}).map(Number).sort((a, b) => Number(b === seat) - Number(a === seat));

/** A table for each seat and for a watcher, each with only what that viewer is sent. */
export class Seats {
  #bench;
  /** @type {Map<number, { table: Table, game: Game }>} By viewer. */
  #panes = new Map();
  /** @type {Play | null} */
  #shown = null;
  /** @type {number | null} */
  #zoom = null;
  /** @type {Filter} */
  #filter = "all";
  /** @type {ShowAs} */
  #showAs = "table";
  /** @type {Map<number, Look>} By viewer. */
  #looks = new Map();

  #languages;
  #fit;
  #stale = false;

  /** @param {Bench} bench @param {() => void} redraw */
  constructor(bench, redraw) {
    this.#bench = bench;
    this.#fit = new Fit(redraw);
    this.#languages = new Languages(() => {
      this.#panes.clear(); // a table keeps the words of an open ask
      this.#stale = true;
      redraw();
    });
  }

  /** @param {number} seat */
  #translations(seat) {
    return this.#languages.get(this.#looks.get(seat)?.language ?? language);
  }

  /** @param {Play} play */
  #update(play) {
    const { rules, clock } = play;
    if (rules.id !== this.#shown?.rules.id || play.seats.length !== this.#shown.seats.length) {
      this.#panes.clear();
      this.#looks.clear();
      this.#zoom = null;
      this.#filter = "all";
    }
    const before = this.#shown;
    // The log of another line, or of other rules, is no news.
    const replaced = rules.version !== before?.rules.version || play.seed !== before?.seed || play.cursor < before.cursor;
    if (replaced) for (const { table } of this.#panes.values()) table.skip();
    [this.#shown, this.#stale] = [play, false];
    const room = roomOf(play);
    play.viewers.forEach(({ snapshot, told }, seat) => {
      const table = this.#panes.get(seat)?.table ?? this.#newTable(seat);
      const spoken = this.#translations(seat);
      const translator = spoken.of(rules.id);
      const game = applyStep(null, { ...translator.step(snapshot), events: told.flatMap((step) => translator.step(step).events) });
      table.element.lang = spoken.language;
      if (!clock.running) for (const ask of [...game.asks, ...game.revisable]) ask.deadline = null;
      table.update({ room: translator.room(room), game, stopped: !clock.running, translations: spoken, you: seatsOf(game.view, seat) });
      this.#panes.set(seat, { table, game });
    });
  }

  /** @param {number} seat */
  #newTable(seat) {
    /** @param {string} type @param {object} fields */
    const request = (type, fields) => this.#bench.request(type, fields).catch((refusal) => {
      throw Object.assign(refusal, this.#translations(seat).of(this.#shown?.rules.id).step({ message: refusal.message, texts: refusal.texts }));
    });
    return new Table(seat === WATCHER ? {} : {
      answer: (ask, value) => request("answer", { seat, ask: ask.id, value }),
      pass: (ask) => request("pass", { seat, ask: ask.id }),
      undo: () => request("undo", { seat }),
      act: (name, value) => request("act", { seat, name, value }),
    });
  }

  /** @param {Play} play */
  view(play) {
    if (play !== this.#shown || this.#stale) this.#update(play);
    const viewers = [...play.seats.map((_, index) => index + 1), WATCHER];
    const asked = (/** @type {number} */ seat) => Boolean(this.#panes.get(seat)?.game.asks.length);
    const filter = this.#filter;
    const matching = viewers.filter((seat) => filter === "all" || (filter === "asked" ? asked(seat) : seat === filter));
    const shown = matching.length > 0 ? matching : [WATCHER];
    const zoom = this.#zoom ?? ZOOMS[shown.length > 7 ? 0 : shown.length > 2 ? 1 : 2][0];
    /** @type {[Filter, import("../page/ui/dom.js").Child][]} */
    const choices = [["all", "All"], ["asked", "Asked"]];
    for (const seat of viewers) choices.push([seat, seat === WATCHER ? "Watcher" : [seat, asked(seat) && h("span.dot", { title: "Is asked" })]]);
    const setBots = (/** @type {(seat: number) => boolean} */ isBot) => () => this.#setBots(play, isBot);
    return [
      h("div.seat-bar",
        tabs("Seats to show", choices, filter, (chosen) => (this.#filter = chosen)),
        h("div.moves", { role: "group", "aria-label": "Who plays" },
          button("All people", setBots(() => false), { class: "quiet small" }),
          button("Me and bots", setBots((seat) => seat !== (Number(filter) || 1)), { class: "quiet small" }),
          button("All bots", setBots(() => true), { class: "quiet small" })),
        levelSelect(play.seats[0].level, (level) => this.#bench.do("set_level", { level })),
        tabs("Show as", [["table", "Table"], ["data", "Data"], ["fit", "Fit"]], this.#showAs, (how) => (this.#showAs = /** @type {ShowAs} */ (how))),
        h("select", { "aria-label": "Size", value: zoom, onchange: (/** @type {any} */ event) => (this.#zoom = Number(event.target.value)) },
          ZOOMS.map(([value, label]) => h("option", { value }, label)))),
      h("div.panes", { style: { "--zoom": zoom } },
        (this.#showAs === "fit" ? [shown.find(asked) ?? shown[0]] : shown).map((seat) => this.#pane(play, seat))),
    ];
  }

  /** @param {Play} play @param {(seat: number) => boolean} isBot */
  #setBots(play, isBot) {
    return this.#bench.do("set_bots", { bots: play.seats.map((_, index) => isBot(index + 1)) });
  }

  /** @param {Play} play @param {number} seat */
  #pane(play, seat) {
    const { table, game } = /** @type {{ table: Table, game: Game }} */ (this.#panes.get(seat));
    const { name = "Watcher", bot = false } = play.seats[seat - 1] ?? {};
    const switchTo = (/** @type {boolean} */ on) => this.#setBots(play, (other) => (other === seat ? on : Boolean(play.seats[other - 1].bot)));
    const look = this.#looks.get(seat) ?? {};
    const change = (/** @type {Look} */ changes) => () => this.#looks.set(seat, { ...look, ...changes });
    const setLanguage = (/** @type {any} */ { target }) => {
      change({ language: target.value })();
      this.#panes.delete(seat);
      this.#stale = true;
    };
    const { snapshot } = play.viewers[seat];
    const drawn = look.phone ? h("div.phone", table.element) : table.element;
    return h("section.pane", { key: this.#showAs === "fit" ? "fit" : seat, "data-viewer": seat, "data-asked": game.asks.length > 0, "aria-label": name },
      h("header",
        h("h2", seat === WATCHER && icon("eye"), name),
        this.#showAs === "table" && button(phoneIcon(), change({ phone: !look.phone }),
          { class: "quiet", "aria-label": "Phone", "aria-pressed": Boolean(look.phone), title: "Show this table on a phone's screen, 390 × 720" }),
        h("select.language", { "aria-label": `Language of ${name}`, value: look.language ?? language, onchange: setLanguage },
          translations.languages.map((code) => h("option", { value: code }, languageName(code)))),
        seat !== WATCHER && tabs(`Who plays ${name}`, [[false, "Person"], [true, "Bot"]], bot, switchTo)),
      this.#showAs === "table" && drawn,
      this.#showAs === "data" && h("pre.sent", formatted({ view: game.view, asks: snapshot.asks, events: game.events })),
      this.#showAs === "fit" && this.#fit.view({ room: roomOf(play), snapshot, you: seatsOf(game.view, seat) }, look.language ?? language,
        `${this.#translations(seat).editions[play.rules.id]} ${this.#bench.state?.assets}`),
      game.asks.map((ask) => this.#shortcuts(play, seat, ask)));
  }

  /** @param {Play} play @param {number} seat @param {OpenAsk} ask */
  #shortcuts(play, seat, { id, name, remaining_ms }) {
    const reply = (/** @type {string} */ type) => () => this.#bench.do(type, { seat, ask: id });
    return h("footer", { key: id },
      h("span.grow", { title: name }, remaining_ms !== null && !play.clock.running && `${clockTime(remaining_ms / 1000)} `, h("code", name)),
      button("Bot's move", reply("bot"), { class: "quiet", title: "Let a bot answer this once" }),
      remaining_ms !== null && button("Time out", reply("timeout"), { class: "quiet" }));
  }
}

/** JSON in which a list or object of scalars stays on one line. @param {unknown} value @returns {string} */
function formatted(value, indent = "") {
  if (!(value instanceof Object) || !Object.values(value).some((item) => item instanceof Object)) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const items = Object.entries(value).map(([key, item]) => `${indent} ${isList ? "" : `${JSON.stringify(key)}: `}${formatted(item, `${indent} `)}`);
  return `${isList ? "[" : "{"}\n${items.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}
