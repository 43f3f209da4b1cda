/** @import { Action, OpenAsk } from "../../sdk/index.js" */
/** @import { TapGuard } from "./guard.js" */
/** @import { Offer } from "./offer.js" */
/** @import { Meaning } from "./taps.js" */
/** @import { TableCallbacks, TableState } from "./types.js" */
/** @import { Unsent } from "./unsent.js" */
import { Attempt } from "../ui/attempt.js";
import { humanized } from "../ui/words.js";
import { everyWidget, same } from "./binding.js";
import { takesValue } from "./draft.js";
import { Question } from "./question.js";
import { SketchSaver } from "./sketch/saver.js";
import { Taps } from "./taps.js";
import { unsentOf } from "./unsent.js";

// An action that the player has begun takes a tap before any stage of an ask does.
const ACTION_FAVOUR = 100;
// The page's idea of a deadline may be this much later than the server's.
const CLOCK_SLACK_MS = 2000;

/** @param {Action} action */
export const actionLabel = (action) => action.label ?? humanized(action.name);

const TIMELESS = { deadline: null, remaining_ms: null };

/** A mended translation changes an ask's words, but not its id. @param {OpenAsk} a @param {OpenAsk} b */
const readAlike = (a, b) => a === b || same({ ...a, ...TIMELESS }, { ...b, ...TIMELESS });

/** What a player may do now, and how far they have got with it. It draws nothing. */
export class Moves {
  /** For what is no question, such as an action that takes no value. */
  attempt = new Attempt();
  /** The seat being played, of several. */
  seat = 0;
  /** @type {{ action: Action, question: Question } | null} */
  acting = null;
  /** @type {{ meanings: Meaning[], anchor: Element } | null} A tap that could mean several things. */
  unclear = null;
  /** @type {Unsent | undefined} What the player had begun when their last ask closed without it. */
  unsent;
  /** @type {Offer[]} Those of the last drawing. */
  #offers = [];
  #wasLate = false;
  /** @type {Map<string, { ask: OpenAsk, question: Question }>} By the id of the ask. */
  #asked = new Map();
  /** @type {OpenAsk[]} Those whose answers may still be changed. */
  #revisable = [];
  /** @type {TableState["game"]} The game in which an undo was refused. */
  #final = null;
  #sketches = new SketchSaver();
  #guard;

  /** @param {TableCallbacks} callbacks @param {TapGuard} guard */
  constructor(callbacks, guard) {
    this.callbacks = callbacks;
    this.#guard = guard;
  }

  /** Returns whether there is a new ask. @param {TableState} state @param {boolean} over */
  follow(state, over) {
    const { game, you } = state;
    const { answer } = this.callbacks;
    // An ask may come before the room that gives its seat. It is new when both are here.
    const asks = over ? [] : (game?.asks ?? []).filter(({ seat }) => you.includes(seat));
    const fresh = asks.some(({ id }) => !this.#asked.has(id));
    this.#revisable = over || !answer ? [] : (game?.revisable ?? []).filter(({ seat }) => you.includes(seat));
    const changing = this.#revisable.filter(({ id }) => this.#asked.get(id)?.ask.answered);
    const gone = [...this.#asked.values()].filter(({ ask: { id } }) => ![...asks, ...changing].some((ask) => ask.id === id));
    const closed = gone.length > 0;
    if (closed) [this.unsent] = gone.flatMap((asked) => unsentOf(asked, this.#offers, this.#hasTimedOut(asked.ask, game)) ?? []);
    this.#wasLate = Boolean(game?.timedOut);
    if (!this.#wasLate && !this.unsent?.change) this.unsent = undefined;
    if (this.#comeUnawares(asks)) this.#guard.surprise();
    if (!you.includes(this.seat)) this.seat = you[0] ?? 0;
    // Turns to a seat that is asked, but only as asks change, so that the player may look at another.
    if ((fresh || closed) && !asks.some(({ seat }) => seat === this.seat)) this.seat = asks[0]?.seat ?? this.seat;
    this.#asked = new Map(answer && [...asks, ...changing].map((ask) => {
      const known = this.#asked.get(ask.id);
      const question = known && readAlike(known.ask, ask) ? known.question : this.#question(ask);
      return [ask.id, { ask, question }];
    }));
    if (over || !game?.actions.some((action) => same(action, this.acting?.action))) this.acting = null;
    if (fresh || closed) this.attempt.refusal = null;
    this.#sketches.follow(state, this.#asked.values());
    if (closed) this.unclear = null;
    return fresh;
  }

  /** `timedOut` may be left from an earlier ask. @param {OpenAsk} closed @param {TableState["game"]} game */
  #hasTimedOut({ deadline }, game) {
    return Boolean(game?.timedOut) && (!this.#wasLate || (deadline ?? Infinity) < Date.now() + CLOCK_SLACK_MS);
  }

  /** Whether any is new, and neither follows the player's own move nor renews one that was open. @param {OpenAsk[]} asks */
  #comeUnawares(asks) {
    const before = [...this.#asked.values()];
    if (this.attempt.busy || this.acting?.question.attempt.busy || before.some(({ question }) => question.attempt.busy)) return false;
    return asks.some(({ seat, name }) => !before.some(({ ask }) => ask.seat === seat && ask.name === name));
  }

  /** @param {OpenAsk} ask */
  #question(ask) {
    return new Question(ask, ask.prompt ?? humanized(ask.name), (value) => this.reply(ask, this.callbacks.answer?.(ask, value)), this.#guard);
  }

  /** A change is over once it is taken, even if the answer is the same as before. @param {OpenAsk} ask @param {Promise<unknown> | undefined} request */
  async reply(ask, request) {
    await request;
    if (ask.answered) this.#asked.delete(ask.id);
  }

  /** The asks of the seat that is being played which have an answer that is not being changed. */
  get answered() {
    return this.#revisable.filter(({ id, seat }) => seat === this.seat && !this.#asked.has(id));
  }

  /** Opens an ask again. Its answer stands until another is sent. @param {OpenAsk} ask */
  change(ask) {
    this.#guard.arm();
    this.#asked.set(ask.id, { ask, question: this.#question(ask) });
  }

  /** @param {OpenAsk} ask */
  dropChange(ask) {
    this.#guard.arm();
    this.#asked.delete(ask.id);
  }

  /** The asks of the seat that is being played. */
  get open() {
    return [...this.#asked.values()].filter(({ ask }) => ask.seat === this.seat);
  }

  /** For one drawing. @param {TableState} state */
  taps({ room }) {
    const names = new Set(everyWidget(room.layout?.widgets).flatMap(({ asks }) => asks ?? []));
    const offers = [...(this.acting?.question.offers(names, ACTION_FAVOUR) ?? []), ...this.open.flatMap(({ question }) => question.offers(names))];
    this.#offers = offers;
    const taps = new Taps(offers, (meanings, anchor) => {
      this.#guard.arm();
      this.unclear = { meanings, anchor };
    }, this.open.map(({ ask }) => ask.name));
    taps.sent = this.answered.map(({ name }) => name);
    return taps;
  }

  /** Actions are the viewer's own seat's, whichever they are playing. @param {Action} action */
  begin(action) {
    const send = async (/** @type {unknown} */ value) => {
      await this.callbacks.act?.(action.name, value);
      this.acting = null;
    };
    if (!takesValue(action) && !action.confirm) return this.run(() => send(undefined));
    const question = new Question(action, actionLabel(action), send, this.#guard);
    this.#guard.arm();
    this.acting = { action, question };
    return takesValue(action) ? undefined : question.submit(question.draft);
  }

  /** @param {() => unknown} work */
  run(work) {
    this.#guard.arm();
    return this.attempt.run(work);
  }

  /** No step says that the time for it has passed, or that another's secret move has ended it. @param {TableState} state */
  canUndo({ game, stopped }) {
    return Boolean(this.callbacks.undo && game?.undo) && game !== this.#final && (stopped || Date.now() < (game?.undoDeadline ?? Infinity));
  }

  /** @param {TableState} state */
  async undo({ game }) {
    await this.run(() => this.callbacks.undo?.());
    if (this.attempt.refusal?.code === "stale") this.#final = game;
    if (this.#asked.size === 0) this.attempt.refusal = null; // the turn has ended meanwhile
  }

  dropAction() {
    this.#guard.arm();
    this.acting = null;
  }

  /** Undoes the latest thing that can be. */
  back() {
    const acting = this.acting?.question;
    if (this.unclear) this.unclear = null;
    else if (acting?.canGoBack && takesValue(acting.draft.shape)) acting.back();
    else if (acting) this.dropAction();
    else this.open.find(({ question }) => question.canGoBack)?.question.back();
  }
}
