// The dock's part of a question: what is needed, beside the table, to answer it.
/** @import { Child } from "../ui/dom.js" */
/** @import { AtTable } from "./controls.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Question } from "./question.js" */
import { classes, h, hasTag } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { button, submitButton, tabs, takeFocus } from "../ui/parts.js";
import { figure } from "../ui/words.js";
import { isItem } from "./board/geometry.js";
import { choiceButtons, chosenText, control, pickHint } from "./controls.js";
import { labelOf, takesValue } from "./draft.js";

/** @param {Draft} draft @param {AtTable} table */
const offerOf = (draft, { offers }) => offers.find((offer) => offer.draft === draft);

/** Whether taps on the table are all that a draft needs. @param {Draft} draft @param {AtTable} table */
function onTable(draft, table) {
  const offer = offerOf(draft, table);
  return draft.single && Boolean(offer?.claimedAs) && offer?.unclaimed.length === 0;
}

/** What has been chosen in some drafts, in words. @param {Draft[]} drafts */
const summary = (drafts) => drafts.flatMap((draft) => [draft.parent?.shape.one_of && labelOf(draft.shape), chosenText(draft)]).filter(Boolean).join(" › ");

/** @param {Question} question @param {Draft} draft @param {AtTable} table */
function tapHint(question, draft, table) {
  const waits = chosenText(draft) && !draft.shape.default && !question.attempt.busy;
  return waits ? t("Tap it again to confirm") : offerOf(draft, table)?.claimedAs || t("Choose one");
}

/**
 * @param {Question} question @param {Draft} draft @param {AtTable} table
 * @param {string | undefined} verb The label of a one_of's part. @param {boolean} untabbed
 */
function entry(question, draft, table, verb, untabbed) {
  const { shape } = draft;
  const offer = offerOf(draft, table);
  const confirm = (/** @type {string} */ text) => submitButton(text, { disabled: !draft.complete });
  const hint = (/** @type {string} */ text) => h("p.hint", untabbed && h("b", `${verb}: `), text);

  if (offer && shape.choices) {
    return [
      shape.pick ? hint(pickHint(shape.pick)) : (offer.claimedAs || untabbed) && hint(tapHint(question, draft, table)),
      choiceButtons(draft, offer.unclaimed, (index) => question.choose(draft, index), table),
      shape.pick && confirm(`${verb ?? t("Confirm")} (${draft.picked.length})`),
    ];
  }
  if (offer?.claimedAs) return hint(tapHint(question, draft, table));
  const amount = verb && shape.number && draft.typed ? ` ${figure(draft.value)}` : "";
  return [control(draft, verb ?? question.prompt, { slider: true, table }), confirm((verb ?? (shape.text ? t("Send") : t("Confirm"))) + amount)];
}

/** @param {Question} question @param {Draft} asking @param {() => unknown} cancel */
function confirmation(question, asking, cancel) {
  const { confirm } = asking.shape;
  const chosen = summary(question.draft.taken);
  return h("div.answer.confirming", { role: "alertdialog", "aria-label": confirm, "aria-busy": question.attempt.busy },
    h("p.sure", h("b", confirm), chosen && h("span.muted", chosen)),
    h("div.moves", button(t("Cancel"), cancel, { created: takeFocus }), button(t("Confirm"), () => question.send(), { class: "primary" })));
}

/**
 * Call it after the widgets have made their claims.
 * @param {Question} question @param {AtTable} table
 * @param {{ extra?: Child, cancel?: () => unknown }} ways A way out, and what a no to a `confirm` does.
 */
export function form(question, table, { extra, cancel = () => question.back() }) {
  if (question.confirming) return confirmation(question, question.confirming, cancel);
  const { stage } = question;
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
  const entered = open && takesValue(open.shape) && entry(question, open, table, open === stage ? undefined : labelOf(open.shape), docked.length === 1);
  const buttons = [
    ...folded.map((part) => button(`${labelOf(part.shape)}…`, () => question.unfold(part), { key: part.shape.key, "data-key": part.shape.key })),
    ...parts.filter((part) => !takesValue(part.shape)).map((part) =>
      button(labelOf(part.shape), () => question.submit(part), { key: part.shape.key, "data-key": part.shape.key })),
    question.canGoBack && button([icon("previous"), t("Back")], () => question.back(), { key: "step back", class: "step-back" }),
    extra,
  ].filter(Boolean);
  const kinds = classes({ "by-taps": byTaps, brief: byTaps && buttons.length <= 1, formed: hasTag(entered, "fields", "bundle"), gridded: hasTag(entered, "board") });
  return h("form.answer", { onsubmit, oninput: edited, onclick: edited, class: kinds, "aria-busy": question.attempt.busy },
    before && h("p.trail", before),
    tapped.length > 0 && h("div.hints", tapped.map((part) => h("p.hint", h("b", `${labelOf(part.shape)}: `), tapHint(question, part, table)))),
    docked.length > 1 && tabs(question.prompt, docked.map((part) => [part.shape.key, labelOf(part.shape)]), open.shape.key, (key = "") => stage.part(key).raise()),
    entered && h("div.entry", { key: `${question.stages.length} ${open.shape.key}` }, entered),
    h("div.moves", { class: buttons.length > 1 && "several" }, buttons));
}
