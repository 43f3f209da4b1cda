import { Refusal } from "../../sdk/index.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { whyRefused } from "./words.js";

/** Something that a person asks of the server: whether it is under way, and why it was refused. */
export class Attempt {
  /** Whether the page has its connection. The app keeps it true. */
  static online = true;
  /** How many are under way. */
  static running = 0;

  busy = false;
  #failedOffline = false;
  /** @type {Refusal | null} */
  refusal = null;

  /** Does nothing while the last run is under way, so a double click counts once. @param {() => unknown} work */
  async run(work) {
    if (this.busy) return;
    this.busy = true;
    this.refusal = null;
    Attempt.running++;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = error;
      this.#failedOffline = error.code === "offline" && !Attempt.online;
    } finally {
      this.busy = false;
      Attempt.running--;
    }
  }

  /**
   * Returns a form's submit handler.
   * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} work Gets the named inputs.
   */
  submit(work) {
    return (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.currentTarget);
      return this.run(() => work(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))), form));
    };
  }

  problem() {
    const mended = this.#failedOffline && Attempt.online;
    return this.refusal && h("p.problem", { role: "alert", class: mended && "mended" }, mended ? t("You are connected again. Try once more.") : whyRefused(this.refusal));
  }
}
