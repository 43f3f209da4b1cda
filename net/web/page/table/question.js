/** @import { Data, Shape } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { button, submitButton, tabs } from "../ui/parts.js";
import { figure } from "../ui/words.js";
import { choiceText, control, pickHint } from "./controls.js";
import { Draft, labelOf, takesValue } from "./draft.js";
import { Offer } from "./offer.js";

/** An ask, or an action that takes a value, with what the player has made of it so far. */
export class Question {
  attempt = new Attempt();
  #send;

  /** @param {Shape & { name: string }} shape @param {(value: Data) => Promise<unknown>} send */
  constructor(shape, send) {
    this.name = shape.name;
    this.draft = new Draft(shape);
    this.#send = (/** @type {Data} */ value) => this.attempt.run(() => send(value));
  }

  offer() {
    return new Offer(this.name, this.draft, this.#send);
  }

  /** @param {Offer} offer After the widgets have made their claims. @param {string} label @param {Child} extra A way out. */
  form(offer, label, extra) {
    const parts = this.draft.shape.one_of ?? [];
    const withValue = parts.filter(takesValue);
    const open = withValue.find(({ key }) => key === this.draft.key);
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      return offer.draft.complete && offer.submit();
    };
    return h("form.answer", { onsubmit, "aria-busy": this.attempt.busy },
      withValue.length > 1 && tabs(label, withValue.map((part) => [part.key, labelOf(part)]), this.draft.key, (key) => (this.draft.key = key)),
      takesValue(offer.shape) && h("div.entry", { key: this.draft.key }, entry(offer, label, open && labelOf(open), withValue.length === 1)),
      h("div.moves",
        parts.filter((part) => !takesValue(part)).map((part) =>
          button(labelOf(part), () => this.#send({ key: part.key }), { key: part.key, "data-key": part.key })),
        extra));
  }
}

/**
 * What is needed, beside the widgets, to give an offer's value.
 * @param {Offer} offer @param {string} label @param {string | undefined} verb The label of a one_of's part. @param {boolean} untabbed
 */
function entry(offer, label, verb, untabbed) {
  const { shape, draft, claimedAs } = offer;
  const confirm = (/** @type {string} */ text) => submitButton(text, { disabled: !draft.complete });
  const hint = (/** @type {string} */ text) => h("p.hint", untabbed && h("b", `${verb}: `), text);

  if (shape.choices) {
    const rest = shape.choices.flatMap((choice, index) => offer.claimed.has(index) ? [] : button(choiceText(shape, choice),
      () => offer.choose(index), { "aria-pressed": shape.pick && draft.picked.includes(index) }));
    return [
      shape.pick ? hint(pickHint(shape.pick)) : (claimedAs || untabbed) && hint(`Choose ${claimedAs || "one"}`),
      rest.length > 0 && h("div.choices", rest),
      shape.pick && confirm(`${verb ?? "Confirm"} (${draft.picked.length})`),
    ];
  }
  if (shape.cell && claimedAs) return hint(draft.cell ? "Tap it again to confirm" : `Choose ${claimedAs}`);
  const amount = verb && shape.number && draft.typed ? ` ${figure(draft.value)}` : "";
  return [control(draft, verb ?? label, { slider: true }), confirm((verb ?? (shape.text ? "Send" : "Confirm")) + amount)];
}
