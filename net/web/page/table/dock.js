// The panel under the game: what has just happened, what is asked, and the actions.
/** @import { Action, OpenAsk } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { AtTable } from "./controls.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Question } from "./question.js" */
/** @import { Scope, TableState } from "./types.js" */
import { gameCountdown } from "../ui/countdown.js";
import { classes, h, hasTag } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { button, forReaders, tabs } from "../ui/parts.js";
import { asList, everyWidget, lookUp, nameOf } from "./binding.js";
import { takesValue } from "./draft.js";
import { form } from "./form.js";
import { actionLabel } from "./moves.js";
import { outcome } from "./outcome.js";
import { sentAnswer } from "./sent.js";
import { Taps } from "./taps.js";
import { timeoutNotice } from "./timeout.js";
import { unsentNotice } from "./unsent.js";
import { drawValue } from "./values.js";

// A longer one does not fit beside a button on a phone.
const SHORT_PROMPT = 26;

/** @param {TableState} state @param {Moves} moves */
function seatTabs(state, moves) {
  const label = (/** @type {number} */ seat) =>
    [nameOf(state, seat), state.game?.asks.some((ask) => ask.seat === seat) && h("span.dot", forReaders(t("to play")))];
  return tabs(t("Play as"), state.you.map((seat) => [seat, label(seat)]), moves.seat, (seat) => (moves.seat = seat));
}

/** @param {{ ask: OpenAsk, question: Question }} asked @param {Moves} moves @param {AtTable} table @param {Scope} scope @param {boolean} named On a shared device. */
function askForm({ ask, question }, moves, table, scope, named) {
  const { pass } = moves.callbacks;
  const data = ask.data !== undefined && !scope.room.layout?.widgets && h("div.plain", drawValue(ask.data, { ...scope, taps: new Taps() }));
  const { label = t("Pass"), confirm } = ask.pass ?? {};
  const passing = ask.optional && pass && button(label, () => question.pass(label, confirm, () => moves.reply(ask, pass(ask))));
  const answer = form(question, table, { extra: ask.answered ? h("div.moves", passing, button(t("Cancel"), () => moves.dropChange(ask))) : passing });
  const is = (/** @type {string} */ kind) => !data && answer.props.class?.includes(kind);
  const kinds = classes({ wordy: question.prompt.length > SHORT_PROMPT, unsure: question.confirming, "one-row": is("brief"), "two-rows": is("numeric") || (is("one-way-out") && !is("brief")), "in-hand": is("in-hand") });
  return h("div.ask", { key: ask.id, class: kinds, "data-ask": ask.name, "data-id": ask.id },
    h("header", named && h("bdi.badge.accent.whose", nameOf(scope, ask.seat)), h("h2", question.prompt), ask.deadline !== null && gameCountdown(ask.deadline, scope)),
    data,
    answer,
    question.attempt.problem());
}

/** @param {{ action: Action, question: Question }} acting @param {Moves} moves @param {AtTable} table */
function actionForm({ action, question }, moves, table) {
  const close = () => moves.dropAction();
  return h("div.ask", { key: action.name, class: question.confirming && "unsure", "data-action": action.name },
    (takesValue(action) || !question.confirming) && h("header", h("h2", question.prompt)),
    form(question, table, { extra: button(t("Cancel"), close), cancel: takesValue(action) ? undefined : close }),
    question.attempt.problem());
}

/** Whether there are no others, or the layout marks whose turn it is and marks nobody. @param {Scope} scope */
function isPause(scope) {
  const marks = everyWidget(scope.room.layout?.widgets).filter(({ type, turn }) => type === "seats" && turn);
  return scope.room.seats.length === 1 || (marks.length > 0 && marks.every(({ turn }) => asList(lookUp(scope, turn)).length === 0));
}

/** @param {TableState} state @param {Moves} moves @param {Scope | null} scope */
function idle({ you, game }, moves, scope) {
  const { leave } = moves.callbacks;
  if (!game?.released) return h("p.idle", you.length === 0 ? t("You are watching.") : scope && isPause(scope) ? t("Please wait…") : t("Waiting for the others…"));
  return h("div.released",
    h("p", { role: "status" }, h("b", t("You are out, and free to go.")), h("small", t("Stay to watch, or leave: your result is the same."))),
    leave && button(t("Back to the hall"), () => moves.run(leave), { class: "small" }));
}

/** The last line, or all since the player last moved. Screen readers have them from here while the log is closed. @param {string[]} log @param {number} recent */
const latest = (log, recent) =>
  h("div.latest", { role: "log", "aria-label": t("Since your last move"), tabindex: 0, "data-old": recent === 0 },
    h("p", log.slice(-Math.max(1, recent)).map((line) => h("span", `${line} `))));

/**
 * @param {TableState} state @param {Moves} moves @param {Scope | null} scope
 * @param {{ table: AtTable, over: boolean, recent: number | null, outdated: boolean, tools: Child, news: Set<string> }} parts
 * `recent` is null where the log is in view, and `news` names the actions that came later than the game.
 */
export function dock(state, moves, scope, { table, over, recent, outdated, tools, news }) {
  const { game, you } = state;
  const { open, acting } = moves;
  const told = recent !== null && game && game.log.length > 0;
  const offered = over || !moves.callbacks.act || acting ? [] : (game?.actions ?? []);
  const undo = !over && !acting && moves.canUndo(state);
  const buttons = [
    ...(undo ? [button([icon("previous"), t("Undo")], () => moves.undo(state), { key: "take back", class: "small" })] : []),
    ...offered.map((action) => button(actionLabel(action), () => moves.begin(action), { key: action.name, class: news.has(action.name) ? "small fresh" : "small" })),
  ];
  const actions = buttons.length > 0 && h("div.actions", buttons);
  const apart = told && buttons.length > 1;
  const unbusy = open.length === 0 && !acting;
  const forms = [...(acting ? [actionForm(acting, moves, table)] : []), ...(scope ? open.map((asked) => askForm(asked, moves, table, scope, Boolean(state.device))) : [])];
  const inHand = forms.length === 1 && you.length === 1 && forms[0].props.class?.includes("in-hand");
  return h("section.dock", { class: hasTag(forms, "bundle") ? "counting" : inHand && "in-hand", "aria-label": t("Your moves"), "data-asked": open.length > 0 },
    forReaders(h("span", { role: "status" }, open.map(({ question }) => question.prompt).join(" "))),
    h("div.strip", told && latest(outdated ? [] : game.log, recent), h("div.tools", !apart && actions, h("div.openers", tools))),
    h("div.asks", { class: forms.length > 1 && "several" },
      !over && (moves.unsent ? unsentNotice(moves.unsent) : timeoutNotice(game)),
      you.length > 1 && seatTabs(state, moves),
      over && outcome(state, scope, moves.callbacks, moves.attempt),
      forms,
      !acting && moves.answered.map((ask) => sentAnswer(ask, scope?.taps.captions ?? new Map(), () => moves.change(ask))),
      !over && !state.still && unbusy && moves.answered.length === 0 && !state.device?.pass_to && idle(state, moves, scope),
      unbusy && state.onward,
      apart && actions,
      moves.attempt.problem()));
}
