/** @import { Data, Shape } from "../../sdk/index.js" */
/** @import { Option } from "./draft.js" */
/** @import { TapGuard } from "./guard.js" */
import { Attempt } from "../ui/attempt.js";
import { Draft } from "./draft.js";
import { Offer } from "./offer.js";

/** @typedef {{ words: string, send(): Promise<unknown>, instead?: string }} Confirming A `confirm` that waits for a yes. `instead` names a move that is not the draft. */

/** @param {Draft} draft */
const needsConfirming = ({ shape, typed }) => shape.confirm && !(Number(typed) < (shape.number?.confirm_from ?? -Infinity));

/** An ask or an action, with what the player has made of it so far. It draws nothing. */
export class Question {
  attempt = new Attempt();
  /** @type {Confirming | null} */
  confirming = null;
  /** @type {Element | null} What was last tapped on the table. */
  anchor = null;
  /** @type {Draft | null} The part of a one_of whose form has been opened. */
  unfolded = null;
  #blank;
  #send;
  #guard;

  /**
   * @param {Shape & { name: string, answer?: Data }} shape @param {string} title
   * @param {(value: Data) => Promise<unknown>} send @param {TapGuard} guard
   */
  constructor(shape, title, send, guard) {
    this.name = shape.name;
    this.title = title;
    this.draft = new Draft(shape, shape.answer);
    if (shape.answer !== undefined) this.#takeBackLastTap(); // a change begins from the old answer, but for what one tap sends
    this.#blank = JSON.stringify(this.draft.value);
    this.#send = send;
    this.#guard = guard;
  }

  /** Whether the player has chosen, typed or moved anything. */
  get begun() {
    return this.confirming !== null || JSON.stringify(this.draft.value) !== this.#blank;
  }

  /** The stages that have been reached. The first is the whole draft. */
  get stages() {
    return this.draft.taken.filter((draft) => !draft.parent || draft.parent.next === draft);
  }

  /** The stage that the player is at. */
  get stage() {
    return /** @type {Draft} */ (this.stages.at(-1));
  }

  get prompt() {
    return this.stages.findLast(({ shape }) => shape.prompt)?.shape.prompt ?? this.title;
  }

  /** @param {Set<string>} names Those in the layout's `asks`. @param {number} [favour] Ranks it above other questions. */
  offers(names, favour = 0) {
    const { stages } = this;
    return stages.flatMap((stage, depth) => [...stage.leaves, ...(stage === this.stage ? stage.bareParts : [])].map((draft) => {
      // A pick that has begun goes on, though another part may offer the same cards.
      const begun = draft.shape.pick && draft.picked.length > 0 && draft.parent?.shape.one_of;
      return new Offer(this, draft, names, { rank: favour + depth + (begun ? 0.5 : 0), live: depth === stages.length - 1 });
    }));
  }

  /**
   * Goes on to the next stage, or sends the answer if that was all. An unsure tap must be repeated first.
   * @param {Draft} draft @param {Option} option @param {{ anchor?: Element | null, unsure?: boolean }} [tap]
   */
  choose(draft, option, { anchor = null, unsure = false } = {}) {
    if (this.attempt.busy) return undefined;
    const again = draft.has(option);
    [this.anchor, this.confirming, this.attempt.refusal] = [anchor, null, null];
    if (!draft.kind) return this.submit(draft);
    draft.choose(option);
    this.unfolded = draft.lineage.find(({ shape, parent }) => shape.fields && parent === this.stage && parent.shape.one_of) ?? null;
    if (draft.next) this.#guard.arm();
    return draft.single && !draft.next && (again || !unsure) ? this.submit(draft) : undefined;
  }

  /** For a press that the table cannot see, such as one in a frame. @param {number} pressedAt By performance.now(). */
  wasUnseenAt(pressedAt) {
    return this.#guard.isUnseen(pressedAt);
  }

  /** @param {Draft} part */
  unfold(part) {
    this.#guard.arm();
    part.raise();
    this.unfolded = part;
  }

  /** Sends the answer that ends in a draft, or first puts its `confirm`. @param {Draft} draft */
  submit(draft) {
    if (this.attempt.busy) return undefined;
    draft.raise();
    return this.#afterConfirming(this.draft.taken.findLast(needsConfirming)?.shape.confirm, () => this.#send(this.draft.value));
  }

  /** Sends the answer as it stands, with no `confirm`, as its time is running out. */
  sendNow() {
    return this.#afterConfirming(undefined, () => this.#send(this.draft.value));
  }

  /** Sends a pass, or first puts its `confirm`. @param {string} label @param {string | undefined} confirm @param {() => unknown} work */
  pass(label, confirm, work) {
    return this.attempt.busy ? undefined : this.#afterConfirming(confirm, work, label);
  }

  /** @param {string | undefined} words @param {() => unknown} work @param {string} [instead] */
  #afterConfirming(words, work, instead) {
    const send = () => this.#run(work);
    this.#guard.arm();
    this.confirming = words ? { words, send, instead } : null;
    return words ? undefined : send();
  }

  /** @param {() => unknown} work */
  async #run(work) {
    this.#guard.arm();
    await this.attempt.run(work);
    if (!this.attempt.refusal) return;
    this.#guard.disarm();
    this.#takeBackLastTap();
  }

  #takeBackLastTap() {
    this.confirming = null;
    for (const draft of this.stage.leaves) if (draft.single) draft.clear();
  }

  get canGoBack() {
    return this.confirming !== null || this.unfolded !== null || this.stages.length > 1;
  }

  back() {
    if (this.attempt.busy) return;
    if (!this.confirming) return this.backTo(this.unfolded ?? this.stage.parent ?? this.draft);
    this.#guard.arm();
    this.#takeBackLastTap();
  }

  /** Undoes a choice, and all that came after it. @param {Draft} draft */
  backTo(draft) {
    if (this.attempt.busy) return;
    this.#guard.arm();
    this.confirming = this.unfolded = null;
    draft.raise();
    draft.clear();
  }
}
