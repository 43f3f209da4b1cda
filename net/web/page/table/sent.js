// An answer that has been sent, and may still be changed.
/** @import { Data, OpenAsk, Shape } from "../../sdk/index.js" */
import { stageAfter } from "../../sdk/index.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button } from "../ui/parts.js";
import { fingerprint } from "./binding.js";
import { chosenText, optionText } from "./controls.js";
import { Draft, labelOf } from "./draft.js";

/** @typedef {Map<string, string>} Captions What the table calls its things, by fingerprint. */

/** @param {Shape} shape @param {Data} answer @param {Captions} captions */
function ownWords(shape, answer, captions) {
  const draft = new Draft(shape, answer);
  if (!shape.choices || shape.hidden) return chosenText(draft);
  for (const index of draft.picked) {
    const { key, value = key } = shape.choices[index];
    const caption = captions.get(fingerprint(value));
    if (caption !== undefined) draft.captions.set(index, caption);
  }
  return draft.picked.map((index) => optionText(draft, index)).filter(Boolean).join(", ");
}

/** @param {Shape} shape @param {Data} answer @param {Captions} captions @returns {string} */
function inWords(shape, answer, captions) {
  if (shape.staged) {
    const stages = /** @type {Data[]} */ (answer).map((own, index) => inWords({ ...(index === 0 ? shape : stageAfter(shape, answer.slice(0, index))), staged: false }, own, captions));
    return stages.filter(Boolean).join(" › ");
  }
  const part = shape.one_of?.find(({ key }) => key === answer.key);
  if (part) return [labelOf(part), inWords(part, answer.value, captions)].filter(Boolean).join(" › ");
  if (!shape.fields) return ownWords(shape, answer, captions);
  return shape.fields.map((field) => {
    const own = answer[field.key];
    return [labelOf(field), own?.length === 0 ? t("none") : inWords(field, own, captions)].filter(Boolean).join(": ");
  }).join(" · ");
}

/** @param {OpenAsk} ask @param {Captions} captions @param {() => unknown} change */
export function sentAnswer(ask, captions, change) {
  const answer = ask.passed ? (ask.pass?.label ?? t("Pass")) : ask.answer !== undefined && inWords(ask, ask.answer, captions);
  return h("div.sent-answer", { key: `sent ${ask.id}`, "data-sent": ask.name },
    ask.deadline !== null && countdown(ask.deadline),
    h("p", { role: "status" }, h("b", answer ? t("Sent: {answer}", { answer }) : t("Sent")), h("small", t("You may change it until all have answered."))),
    button(t("Change"), change));
}
