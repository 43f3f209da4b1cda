/** @import { Child } from "../ui/dom.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Scope, TableCallbacks, TableState } from "./types.js" */
import { classes, h, hasTag, mount } from "../ui/dom.js";
import { speaking, t } from "../ui/language.js";
import { iconButton } from "../ui/parts.js";
import { dock } from "./dock.js";
import { allowDragging } from "./drag.js";
import { drawIcons, iconsOf } from "./emblems.js";
import { isolateNames } from "./names.js";
import { Fit } from "./fit.js";
import { preventFlings } from "./flings.js";
import { TapGuard } from "./guard.js";
import { Motion } from "./motion.js";
import { Moves } from "./moves.js";
import { Narrator } from "./narrator.js";
import { outcome } from "./outcome.js";
import { Pacer } from "./pacer.js";
import { pictureMenu, reader, whichMenu } from "./popup.js";
import { besideDisplay, onItsScreen } from "./screens.js";
import { Side } from "./side.js";
import { Sounds } from "./sounds.js";
import { stage } from "./stage.js";
import { Taps } from "./taps.js";
import { drawWidgets } from "./widgets.js";

// A timer may fire a little early by the clock of Date.now().
const TIMER_SLACK_MS = 20;

/** @param {TableState} state */
const isOver = ({ room, game }) => room.state === "finished" || room.state === "failed" || Boolean(game?.result);

/**
 * One viewer's game, in an element that fits any container. It knows no connection:
 * give it state with update(), and it calls back. Its styles are styles/table.css.
 */
export class Table {
  element = document.createElement("div");

  /** @type {() => void} */
  #redraw = mount(this.element, () => speaking(this.#state?.translations, () => this.#state && drawIcons(isolateNames(this.#view(this.#state), this.#state.room.seats), iconsOf(this.#state.room))), () => this.#drawn());
  #fit = new Fit(this.element, this.#redraw);
  #motion = new Motion(this.element);
  #narrator = new Narrator(this.#redraw);
  #guard = new TapGuard(this.element);
  #moves;
  #side;
  #pacer;
  #sounds;
  #kept = new Map();
  /** @type {TableState | null} As it is shown. */
  #state = null;
  /** @type {TableState | null} */
  #latest = null;
  /** @type {Set<string>} The actions that came later than the game. */
  #news = new Set();
  /** @type {((scope: Scope) => Child) | null} What is open over the table. */
  #reading = null;
  #justAsked = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #undoTimer;
  /** Whether a player beside a display has asked for the whole table, as one in another room would. */
  #apart = false;
  /** @type {Draft[]} What was being chosen at the last drawing. */
  #choosing = [];

  /** @param {TableCallbacks} callbacks @param {{ live?: boolean }} [how] A live table paces quick steps, and has sound. */
  constructor(callbacks, { live = false } = {}) {
    const [answer, pass, act, undo] = [this.#move(callbacks.answer), this.#move(callbacks.pass), this.#move(callbacks.act), this.#move(callbacks.undo)];
    this.element.className = "table";
    allowDragging(this.element, this.#motion);
    preventFlings(this.element);
    this.#moves = new Moves({ ...callbacks, answer, pass, act, undo }, this.#guard);
    this.#side = new Side(callbacks.chat);
    this.#pacer = live ? new Pacer(() => this.#latest && this.update(this.#latest)) : null;
    this.#sounds = live ? new Sounds(this.element) : null;
    this.element.addEventListener("pointerdown", ({ target }) => /** @type {Element} */ (target).closest(".moment") || this.#narrator.next());
  }

  get sounds() {
    return this.#sounds;
  }

  /** Says that what happens up to the next update is no news. */
  skip() {
    this.#narrator.forget();
    this.#side.moved();
  }

  /** @template {unknown[]} T @param {((...args: T) => Promise<unknown>) | undefined} send @returns {typeof send} */
  #move(send) {
    return send && ((...args) => {
      for (const part of [this.#narrator, this.#side, this.#pacer, this.#sounds]) part?.moved();
      return send(...args);
    });
  }

  /** @param {TableState} latest */
  update(latest) {
    const before = this.#state?.game;
    if (latest.room.game_id !== this.#latest?.room.game_id) this.skip();
    const game = !this.#pacer ? latest.game : latest.still ? this.#pacer.skipTo(latest.game) : this.#pacer.pace(latest.game);
    const room = { ...latest.room, ...(game !== latest.game && { state: /** @type {const} */ ("playing") }), ...(this.#apart && { display: undefined }) };
    const state = onItsScreen({ ...latest, game, room });
    [this.#state, this.#latest] = [state, latest];
    this.element.toggleAttribute("data-offline", Boolean(state.offline));
    this.#justAsked = this.#moves.follow(state, isOver(state)) || this.#justAsked;
    clearTimeout(this.#undoTimer);
    if (game?.undoDeadline) this.#undoTimer = setTimeout(this.#redraw, game.undoDeadline - Date.now() + TIMER_SLACK_MS);
    if (game?.view !== before?.view) this.#motion.watch();
    for (const { name } of (before && game?.actions) ?? []) if (!before?.actions.some((action) => action.name === name)) this.#news.add(name);

    const scope = this.#scope(state, new Taps());
    const { lines = [], events = [] } = scope ? this.#narrator.follow(scope) : {};
    this.#narrator.overhear(state.chatLines ?? [], state.you);
    this.#side.logged(lines.length);
    if (!state.still) this.#sounds?.follow(state, events);
    this.#redraw();
  }

  /** @param {TableState} state @param {Taps} taps @returns {Scope | null} */
  #scope({ room, game, still = false, stopped = false }, taps) {
    const { seat } = this.#moves;
    return game && {
      room, game, still, stopped, me: seat, seat, taps, shape: this.#fit.shape, upright: this.#fit.upright, draw: drawWidgets, kept: this.#kept, redraw: this.#redraw, marks: this.#narrator.marks,
      read: (draw) => (this.#reading = draw), bubble: (scope) => this.#narrator.bubble(scope),
    };
  }

  /** @param {TableState} state */
  #view(state) {
    const [moves, over, { shape }, { recent, outdated }] = [this.#moves, isOver(state), this.#fit, this.#narrator];
    const taps = moves.taps(state);
    this.#justAsked ||= taps.isNewSince(this.#choosing);
    this.#choosing = taps.choosing;
    const scope = this.#scope(state, taps);
    const table = { folder: state.room.folder ?? state.room.game, offers: taps.offers, scope };
    const overlays = (/** @type {Scope} */ at) => [
      this.#narrator.shown(at),
      moves.unclear ? whichMenu(moves.unclear, () => (moves.unclear = null)) : pictureMenu(table),
      this.#reading && reader(this.#reading(at), () => this.#stopReading()),
    ];

    // The stage comes first, as the dock has controls only for what it leaves.
    const drawnStage = scope ? stage(scope, () => overlays(scope)) : h("section.stage", !over && h("p.nothing", t("Setting the table…")));
    if (state.onDisplay) return h("div.table-parts", { "data-shape": "wide" }, drawnStage, over && h("section.dock", outcome(state, scope, {}, moves.attempt)));
    const beside = shape === "wide";
    const side = this.#side.view(state, { over, beside, recent });
    const sounds = this.#sounds;
    const tools = [
      !beside && this.#side.buttons(state),
      this.#wholeTableButton(),
      sounds && !besideDisplay(state) && iconButton(sounds.muted ? "silent" : "loud", sounds.muted ? t("Turn sound on") : t("Turn sound off"), () => sounds.toggle()),
    ];
    const docked = over || !state.still || (!beside && Boolean(state.game?.log.length));
    const drawnDock = docked && dock(state, moves, scope, { table, over, recent: beside ? null : recent, outdated, tools, news: this.#news });
    const sketching = hasTag(drawnDock, "pad");
    const kinds = classes({
      compact: !beside, sided: side, chatting: !beside && !sketching && side && this.#side.open === "chat", docked, counting: drawnDock && drawnDock.props.class === "counting",
      sketching, padded: sketching && !hasTag(drawnDock, "fields"),
    });
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => void (key === "Escape" && this.#back());
    return h("div.table-parts", { class: kinds, "data-shape": shape, onkeydown }, drawnStage, drawnDock, side);
  }

  #wholeTableButton() {
    const latest = this.#latest;
    const toggle = () => {
      this.#apart = !this.#apart;
      if (this.#latest) this.update(this.#latest);
    };
    return latest && besideDisplay(latest) && iconButton("tv", t("I cannot see the TV"), toggle, { "aria-pressed": this.#apart });
  }

  #drawn() {
    this.#fit.apply(this.#justAsked);
    this.#justAsked = false;
    this.#motion.follow();
  }

  #stopReading() {
    this.#guard.arm();
    this.#reading = null;
  }

  #back() {
    if (this.#reading) this.#reading = null;
    else if (this.#side.open) this.#side.open = "";
    else this.#moves.back();
  }
}
