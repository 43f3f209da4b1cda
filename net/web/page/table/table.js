/** @import { Action, Game, OpenAsk } from "../../sdk/index.js" */
/** @import { AtTable } from "./controls.js" */
/** @import { Meaning } from "./taps.js" */
/** @import { Scope, TableCallbacks, TableState } from "./types.js" */
import { Attempt } from "../ui/attempt.js";
import { Chat, feed, roomChannels } from "../ui/chat.js";
import { countdown } from "../ui/countdown.js";
import { h, mount } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, forReaders, tabs } from "../ui/parts.js";
import { humanized } from "../ui/words.js";
import { everyWidget, nameOf, same } from "./binding.js";
import { takesValue } from "./draft.js";
import { allowDragging } from "./drag.js";
import { form } from "./form.js";
import { TapGuard } from "./guard.js";
import { Motion } from "./motion.js";
import { outcome } from "./outcome.js";
import { pictureMenu, whichMenu } from "./popup.js";
import { Question } from "./question.js";
import { Taps } from "./taps.js";
import { drawValue } from "./values.js";
import { drawWidgets, stage } from "./widgets.js";

// An action that the player has begun takes a tap before any stage of an ask does.
const ACTION_FAVOUR = 100;

/**
 * One viewer's game, in an element that fits any container. It knows no connection:
 * give it state with update(), and it calls back. Its styles are styles/table.css.
 */
export class Table {
  element = document.createElement("div");

  #callbacks;
  /** @type {() => void} */
  #redraw;
  #kept = new Map();
  #chat;
  #guard;
  #motion = new Motion(this.element);
  #attempt = new Attempt();
  /** @type {TableState | null} */
  #state = null;
  /** The seat being played, of several. */
  #seat = 0;
  /** @type {Map<string, Question>} By the id of the ask. */
  #questions = new Map();
  /** @type {{ action: Action, question: Question } | null} */
  #acting = null;
  /** @type {{ meanings: Meaning[], anchor: Element } | null} A tap that could mean several things. */
  #unclear = null;

  /** @param {TableCallbacks} callbacks */
  constructor(callbacks) {
    this.#callbacks = callbacks;
    this.#chat = callbacks.chat && new Chat(callbacks.chat);
    this.element.className = "table";
    allowDragging(this.element, this.#motion);
    this.#guard = new TapGuard(this.element);
    this.#redraw = mount(this.element, () => this.#state && this.#view(this.#state));
  }

  /** @param {TableState} state */
  update(state) {
    const { answer } = this.#callbacks;
    const asks = state.game?.asks ?? [];
    const fresh = asks.find(({ id }) => !this.#questions.has(id));
    const closed = [...this.#questions.keys()].some((id) => !asks.some((ask) => ask.id === id));
    if (!state.you.includes(this.#seat)) this.#seat = state.you[0] ?? 0;
    // Turns to a seat that is asked, but only as asks change, so that the player may look at another.
    if ((fresh || closed) && !asks.some(({ seat }) => seat === this.#seat)) this.#seat = asks[0]?.seat ?? this.#seat;
    this.#questions = new Map(answer && asks.map((ask) =>
      [ask.id, this.#questions.get(ask.id) ?? new Question(ask, promptOf(ask), (value) => answer(ask, value), this.#guard)]));
    if (!state.game?.actions.some((action) => same(action, this.#acting?.action))) this.#acting = null;
    if (fresh) this.#attempt.refusal = null;
    if (closed) this.#unclear = null;
    if (state.game?.view !== this.#state?.game?.view) this.#motion.watch();
    this.#state = { ...state };
    this.#redraw();
  }

  /** @param {TableState} state */
  #view(state) {
    const { room, game, you } = state;
    const over = room.state === "finished" || room.state === "failed" || Boolean(game?.result);
    const open = (over ? [] : (game?.asks ?? [])).flatMap((ask) => {
      const question = this.#questions.get(ask.id);
      return question && ask.seat === this.#seat ? { ask, question } : [];
    });
    const acting = over ? null : this.#acting;
    const names = new Set(everyWidget(room.layout?.widgets).flatMap(({ asks }) => asks ?? []));
    const offers = [...(acting?.question.offers(names, ACTION_FAVOUR) ?? []), ...open.flatMap(({ question }) => question.offers(names))];
    const table = { folder: room.folder ?? room.game, offers };
    const taps = new Taps(offers, (meanings, anchor) => {
      this.#guard.arm();
      this.#unclear = { meanings, anchor };
    });
    const scope = game && {
      room, game, still: Boolean(state.still), me: this.#seat, seat: this.#seat, taps, draw: drawWidgets, kept: this.#kept, redraw: this.#redraw,
    };
    const menu = () => (this.#unclear ? whichMenu(this.#unclear, () => (this.#unclear = null)) : pictureMenu(table));

    // The stage comes first, as the dock has controls only for what it leaves.
    const drawnStage = scope ? stage(scope, menu) : h("section.stage", !over && h("p.nothing", "Setting the table…"));
    const log = game?.log ?? [];
    const side = [
      log.length > 0 && h("section.panel.log", h("header", h("h2", "Log")), feed("Log", log.map((line) => h("p", line)))),
      this.#chat?.view(state.chatLines ?? [], game && !over ? game.channels : roomChannels(you.length > 0)),
    ].filter(Boolean);

    return h("div.table-parts",
      h("div.play", { onkeydown: (/** @type {KeyboardEvent} */ { key }) => void (key === "Escape" && this.#back(open.map(({ question }) => question))) },
        drawnStage,
        (over || !state.still) && h("section.dock", { "aria-label": "Your moves", "data-asked": open.length > 0 },
          log.length > 0 && !over && h("p.latest", { "aria-hidden": true }, log.at(-1)),
          forReaders(h("span", { role: "status" }, open.map(({ question }) => question.prompt).join(" "))),
          game && you.length > 1 && this.#seatTabs(state, game),
          over && outcome(state, scope, this.#callbacks, this.#attempt),
          acting && this.#actionForm(acting.action, acting.question, table),
          scope && open.map(({ ask, question }) => this.#askForm(ask, question, table, scope)),
          !over && open.length === 0 && !acting && this.#idle(state),
          open.length === 0 && !acting && state.onward,
          !over && game && !acting?.question.confirming && this.#actions(game),
          this.#attempt.problem())),
      side.length > 0 && h("div.side", side));
  }

  /** @param {TableState} state */
  #idle({ you, game }) {
    const { leave } = this.#callbacks;
    if (!game?.released) return h("p.idle", you.length > 0 ? "Waiting for the others…" : "You are watching.");
    return h("div.released",
      h("p", { role: "status" }, h("b", "You are out, and free to go."), h("small", "Stay to watch, or leave: your result is the same.")),
      leave && button("Back to the hall", () => this.#attempt.run(leave), { class: "small" }));
  }

  /** @param {TableState} state @param {Game} game */
  #seatTabs(state, game) {
    const label = (/** @type {number} */ seat) =>
      [nameOf(state, seat), game.asks.some((ask) => ask.seat === seat) && h("span.dot", forReaders("to play"))];
    return tabs("Play as", state.you.map((seat) => [seat, label(seat)]), this.#seat, (seat) => (this.#seat = seat));
  }

  /** Undoes the latest thing that can be. @param {Question[]} asked */
  #back(asked) {
    const acting = this.#acting?.question;
    if (this.#unclear) this.#unclear = null;
    else if (acting?.canGoBack && takesValue(acting.draft.shape)) acting.back();
    else if (acting) this.#acting = null;
    else asked.find(({ canGoBack }) => canGoBack)?.back();
  }

  /** @param {OpenAsk} ask @param {Question} question @param {AtTable} table @param {Scope} scope */
  #askForm(ask, question, table, scope) {
    const { pass } = this.#callbacks;
    return h("div.ask", { key: ask.id, "data-ask": ask.name, "data-id": ask.id },
      h("header", h("h2", question.prompt), ask.deadline !== null && countdown(ask.deadline)),
      ask.data !== undefined && !scope.room.layout?.widgets && h("div.plain", drawValue(ask.data, { ...scope, taps: new Taps() })),
      form(question, table, { extra: ask.optional && pass && button("Pass", () => question.run(() => pass(ask))) }),
      question.attempt.problem());
  }

  /** @param {Action} action @param {Question} question @param {AtTable} table */
  #actionForm(action, question, table) {
    const close = () => {
      this.#guard.arm();
      this.#acting = null;
    };
    return h("div.ask", { key: action.name, "data-action": action.name },
      (takesValue(action) || !question.confirming) && h("header", h("h2", question.prompt)),
      form(question, table, { extra: button("Cancel", close), cancel: takesValue(action) ? undefined : close }),
      question.attempt.problem());
  }

  /** @param {Game} game */
  #actions(game) {
    const { act, undo } = this.#callbacks;
    if (!act || game.actions.length === 0 && !game.undo) return null;
    const takeBack = () => {
      this.#guard.arm();
      return undo && this.#attempt.run(undo);
    };
    /** @param {Action} action */
    const begin = (action) => {
      // Actions are offered to the viewer's own seat, whichever they are playing.
      const send = (/** @type {unknown} */ value) => act(action.name, value).then(() => (this.#acting = null));
      this.#guard.arm();
      if (!takesValue(action) && !action.confirm) return this.#attempt.run(() => send(undefined));
      const question = new Question(action, actionLabel(action), send, this.#guard);
      this.#acting = { action, question };
      return takesValue(action) ? undefined : question.submit(question.draft);
    };
    return h("div.actions",
      game.undo && undo && button([icon("previous"), "Undo"], takeBack, { key: "undo", class: "small" }),
      game.actions.map((action) => button(actionLabel(action), () => begin(action), { class: "quiet small" })));
  }
}

/** @param {OpenAsk} ask */
const promptOf = (ask) => ask.prompt ?? humanized(ask.name);

/** @param {Action} action */
const actionLabel = (action) => action.label ?? humanized(action.name);
