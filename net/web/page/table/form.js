// The dock's part of a question: what is needed, beside the table, to answer it.
/** @import { Child } from "../ui/dom.js" */
/** @import { AtTable } from "./controls.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Confirming, Question } from "./question.js" */
import { classes, h, hasTag } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { button, submitButton, tabs, takeFocus } from "../ui/parts.js";
import { figure } from "../ui/words.js";
import { aimButtons, aimHint } from "./aiming.js";
import { isItem } from "./board/geometry.js";
import { choiceButtons, chosenText, control, pickHint, wording } from "./controls.js";
import { labelOf, takesValue } from "./draft.js";

/** @param {Draft} draft @param {AtTable} table */
const offerOf = (draft, { offers }) => offers.find((offer) => offer.draft === draft);

/** Whether taps on the table are all that a draft needs. @param {Draft} draft @param {AtTable} table */
function onTable(draft, table) {
  const offer = offerOf(draft, table);
  return draft.single && Boolean(offer?.claimedAs) && offer?.unclaimed.length === 0;
}

/** What has been chosen in some drafts, in words. @param {Draft[]} drafts */
export const summary = (drafts) => drafts.flatMap((draft) => [draft.parent?.shape.one_of && labelOf(draft.shape), chosenText(draft)]).filter(Boolean).join(" › ");

/** What must follow a tap that has been made, if anything. @param {Question} question @param {Draft} draft */
function nextStep(question, draft) {
  const waits = chosenText(draft) && !draft.shape.default && !question.attempt.busy;
  return waits && t("Tap it again to confirm");
}

/** One line for all the parts of a one_of that the table takes. @param {Question} question @param {Draft[]} parts @param {AtTable} table */
function tappedHints(question, parts, table) {
  const begun = parts.find((part) => nextStep(question, part));
  if (begun) return h("div.hints", h("p.hint", h("b", `${labelOf(begun.shape)}: `), nextStep(question, begun)));
  const own = parts.map((part) => wording("hint", part, table));
  const stock = parts.filter((_, index) => own[index] === undefined);
  const all = [t("Tap on the table:"), " ", h("b", stock.map(({ shape }) => labelOf(shape)).join(" · "))];
  const hints = [...new Set(own), stock.length > 0 && all].filter(Boolean);
  return hints.length > 0 && h("div.hints", hints.map((hint) => h("p.hint", hint)));
}

/**
 * @param {Question} question @param {Draft} draft @param {AtTable} table
 * @param {string | undefined} verb The label of a one_of's part. @param {boolean} untabbed
 */
function entry(question, draft, table, verb, untabbed) {
  const { shape } = draft;
  const offer = offerOf(draft, table);
  const confirm = (/** @type {string} */ text) => submitButton(wording("button", draft, table) || text, { disabled: !draft.complete });
  const named = (/** @type {string} */ text) => h("p.hint", untabbed && h("b", `${verb}: `), text);
  const own = wording("hint", draft, table);
  const hint = (/** @type {string | false} */ stock) => (own === undefined ? stock && named(stock) : own !== "" && h("p.hint.own", { class: classes({ "of-number": Boolean(shape.number) }) }, own));
  const step = !shape.pick && nextStep(question, draft);

  if (offer && shape.choices) {
    const isTapped = Boolean(offer.claimedAs) || untabbed;
    return [
      step && isTapped ? named(step) : hint(shape.pick ? pickHint(shape.pick) : isTapped && (offer.claimedAs || t("Choose one"))),
      choiceButtons(draft, offer.unclaimed, (index) => question.choose(draft, index), table),
      shape.pick && confirm(`${verb ?? t("Confirm")} (${draft.picked.length})`),
    ];
  }
  if (offer?.claimedAs) return step ? named(step) : hint(offer.claimedAs);
  const amount = verb && shape.number && draft.typed ? ` ${figure(draft.value)}` : "";
  return [hint(false), control(draft, verb ?? question.prompt, { slider: true, table }), confirm((verb ?? (shape.text ? t("Send") : t("Confirm"))) + amount)];
}

/** @param {Question} question @param {Confirming} confirming @param {() => unknown} cancel */
function confirmation(question, { words, send, instead }, cancel) {
  const chosen = instead ?? summary(question.draft.taken);
  return h("div.answer.confirming", { role: "alertdialog", "aria-label": words, "aria-busy": question.attempt.busy },
    h("p.sure", h("b", words), chosen && h("span.muted", chosen)),
    h("div.moves", button(t("Cancel"), cancel, { created: takeFocus }), button(t("Confirm"), send, { class: "primary" })));
}

/**
 * Call it after the widgets have made their claims.
 * @param {Question} question @param {AtTable} whole
 * @param {{ extra?: Child, cancel?: () => unknown }} ways A way out, and what a no to a `confirm` does.
 */
export function form(question, whole, { extra, cancel = () => question.back() }) {
  if (question.confirming) return confirmation(question, question.confirming, cancel);
  const { stage } = question;
  const table = { ...whole, ask: question.name };
  const aimed = table.offers.find((offer) => offer.question === question && offer.aim);
  // Other moves wait, as they would drop what has been tapped.
  if (aimed?.aim?.cancel) return h("div.answer.aiming", { class: classes({ "by-taps": true, brief: !aimed.aim.turn }) }, aimHint(aimed.aim, aimed), h("div.moves", aimButtons(aimed.aim)));
  const parts = question.unfolded ? [question.unfolded] : stage.shape.one_of ? [...stage.parts.values()] : [];
  // A form is large, so among other parts it waits behind a button.
  const folded = parts.filter(({ shape }) => shape.fields && parts.length > 1);
  const tapped = parts.filter((part) => onTable(part, table));
  const docked = parts.filter((part) => takesValue(part.shape) && !tapped.includes(part) && !folded.includes(part));
  const open = stage.shape.one_of ? (docked.find(({ shape }) => shape.key === stage.key) ?? docked[0]) : stage;
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    return open?.complete && question.submit(open);
  };
  const before = summary(stage.lineage.slice(0, -1).filter(({ shape, picked }) => !isItem(shape.choices?.[picked[0]]?.value))); // a ghost shows itself
  const edited = () => void (question.attempt.refusal = null);
  const byTaps = !open || !takesValue(open.shape) || onTable(open, table);
  const entered = open && takesValue(open.shape) && !(aimed && byTaps) && entry(question, open, table, open === stage ? undefined : labelOf(open.shape), docked.length === 1);
  const [offer, isLater] = [offerOf(stage, table), question.stages.length > 1];
  const inHand = offer?.onSheet || (isLater && stage.shape.pick && offer?.unclaimed.length === 0);
  // So that the table holds still, a phone then has only Back, which leads to the other way out.
  const onlyBack = isLater && (byTaps || inHand) && whole.scope?.shape === "narrow";
  const buttons = [
    ...folded.map((part) => button(`${labelOf(part.shape)}…`, () => question.unfold(part), { key: part.shape.key, "data-key": part.shape.key })),
    ...parts.filter((part) => !takesValue(part.shape)).map((part) =>
      button(labelOf(part.shape), () => question.submit(part), { key: part.shape.key, "data-key": part.shape.key })),
    question.canGoBack && button([icon("previous"), t("Back")], () => question.back(), { key: "step back", class: "step-back" }),
    !onlyBack && extra,
    ...(aimed?.aim ? aimButtons(aimed.aim) : []),
  ].filter(Boolean);
  const hasOneWayOut = buttons.length === 1 && Boolean(question.canGoBack || extra);
  // A yes and a no belong side by side.
  const paired = hasOneWayOut && !isLater && !stage.shape.pick && stage.shape.choices?.length === 1 && offer?.unclaimed.length === 1;
  const kinds = classes({
    paired, "in-hand": inHand && wording("hint", stage, table) === undefined,
    aiming: aimed, "by-taps": byTaps, brief: byTaps && buttons.length <= 1, formed: hasTag(entered, "fields", "bundle"), gridded: hasTag(entered, "board"),
    numeric: open?.shape.number && buttons.length === 1, "one-way-out": hasOneWayOut && !paired && !hasTag(entered, "fields", "bundle", "board"),
  });
  return h("form.answer", { onsubmit, oninput: edited, onclick: edited, class: kinds, "aria-busy": question.attempt.busy },
    before && h("p.trail", before),
    aimed?.aim ? aimHint(aimed.aim, aimed) : tappedHints(question, tapped, table),
    docked.length > 1 && tabs(question.prompt, docked.map((part) => [part.shape.key, labelOf(part.shape)]), open.shape.key, (key = "") => stage.part(key).raise()),
    entered && h("div.entry", { key: `${question.stages.length} ${open.shape.key}` }, entered),
    h("div.moves", { class: buttons.length > 1 && "several" }, buttons));
}
