// An answer that has been sent, and may still be changed.
/** @import { Data, OpenAsk, Shape } from "../../sdk/index.js" */
import { stageAfter } from "../../sdk/index.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button } from "../ui/parts.js";
import { chosenText } from "./controls.js";
import { Draft, labelOf } from "./draft.js";

/** @param {Shape} shape @param {Data} answer @returns {string} */
function inWords(shape, answer) {
  if (shape.staged) {
    const stages = /** @type {Data[]} */ (answer).map((own, index) => inWords({ ...(index === 0 ? shape : stageAfter(shape, answer.slice(0, index))), staged: false }, own));
    return stages.filter(Boolean).join(" › ");
  }
  const part = shape.one_of?.find(({ key }) => key === answer.key);
  if (part) return [labelOf(part), inWords(part, answer.value)].filter(Boolean).join(" › ");
  return shape.fields?.map((field) => `${labelOf(field)}: ${inWords(field, answer[field.key]) || t("none")}`).join(" · ") ?? chosenText(new Draft(shape, answer));
}

/** @param {OpenAsk} ask @param {() => unknown} change */
export function sentAnswer(ask, change) {
  const answer = ask.passed ? (ask.pass?.label ?? t("Pass")) : ask.answer !== undefined && inWords(ask, ask.answer);
  return h("div.sent-answer", { key: `sent ${ask.id}`, "data-sent": ask.name },
    ask.deadline !== null && countdown(ask.deadline),
    h("p", { role: "status" }, h("b", answer ? t("Sent: {answer}", { answer }) : t("Sent")), h("small", t("You may change it until all have answered."))),
    button(t("Change"), change));
}
