// An answer that was in the making when its ask closed. The server never heard of it, so only the page can say so.
/** @import { OpenAsk } from "../../sdk/index.js" */
/** @import { Offer } from "./offer.js" */
/** @import { Question } from "./question.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { isItem } from "./board/geometry.js";
import { summary } from "./form.js";

/** @typedef {{ change: boolean, words: string }} Unsent `change` says that it would have replaced an answer. */

/** A form's counts mean little without their labels, and a place on a board little beside the thing that was to go there. @param {Question} question */
function inWords({ draft }) {
  const drafts = draft.taken.filter(({ lineage }) => !lineage.slice(0, -1).some(({ shape }) => shape.fields));
  return summary(drafts.filter(({ shape, picked, next }) => !(next && isItem(shape.choices?.[picked[0]]?.value))));
}

/**
 * @param {{ ask: OpenAsk, question: Question }} closed @param {Offer[]} offers As last drawn. @param {boolean} timedOut
 * @returns {Unsent | undefined}
 */
export function unsentOf({ ask, question }, offers, timedOut) {
  const aim = offers.find((offer) => offer.question === question && offer.aim)?.aim;
  const lost = ask.answered ? !question.attempt.busy : timedOut;
  if (!lost || !(aim || question.begun)) return undefined;
  return { change: Boolean(ask.answered), words: question.confirming?.instead ?? aim?.label ?? inWords(question) };
}

/** @param {Unsent} unsent */
function unsentText({ change, words }) {
  if (change) return t("Your change was not sent in time, so your earlier answer stands.");
  return words ? t("Your time ran out before you sent: {answer}", { answer: words }) : t("Your time ran out before you sent your move.");
}

/** @param {Unsent} unsent */
export const unsentNotice = (unsent) => h("p.timed-out", { role: "status" }, icon("clock"), h("span", unsentText(unsent)));
