/** @import { Client, User } from "../sdk/index.js" */
/** @import { Child } from "./ui/dom.js" */
import { Refusal } from "../sdk/index.js";
import { openApi } from "./server.js";
import { TapGuard } from "./table/guard.js";
import { mount } from "./ui/dom.js";
import { whyRefused } from "./ui/words.js";

/** @typedef {{ text: string, level: string }} Toast */
/** @typedef {{ app: Surface, client: Client & { user: User } }} Sitting What a room's parts need, in the hall's page and in a packed game. */

const TOAST_MS = 6000;
/** The controls after which something else may come under the finger. A table guards its own moves. */
const ONE_TAP = ":is(.button, a):not(.table *, .transport *), .outcome .button, .next";

/** A whole page, with the dialog and the toasts that lie over it. */
export class Surface {
  api = openApi;
  /** @type {Client | null} */
  client = null;
  /** @type {Toast[]} */
  toasts = [];
  /** @type {{ title: string, view: () => Child } | null} */
  dialog = null;
  /** Whether work that once() began is under way. */
  busy = false;

  /** @param {Element} root @param {() => Child} view */
  constructor(root, view) {
    this.redraw = mount(root, view);
    const guard = new TapGuard(/** @type {HTMLElement} */ (root));
    root.addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest(ONE_TAP) && guard.arm(), true);
  }

  /** Closes this dialog, and not one that the user has opened by then. @param {Promise<unknown>} work */
  async closeDialogAfter(work) {
    const { dialog } = this;
    await work;
    if (this.dialog === dialog) this.dialog = null;
  }

  /** @param {string | undefined} text @param {string} [level] @param {boolean} [stays] Until it is dismissed. */
  toast(text, level = "info", stays = false) {
    if (!text) return;
    const toast = { text, level };
    this.toasts = [...this.toasts.filter((other) => other.text !== text).slice(-2), toast];
    if (!stays) setTimeout(() => this.dismiss(toast), TOAST_MS);
    this.redraw();
  }

  /** @param {Toast} toast */
  dismiss(toast) {
    this.toasts = this.toasts.filter((other) => other !== toast);
    this.redraw();
  }

  /** Like report, but does nothing while the last such work is under way. @param {() => Promise<unknown>} work */
  async once(work) {
    if (this.busy) return;
    this.busy = true;
    await this.report(work()).finally(() => (this.busy = false));
  }

  /** Shows a refusal that has no place of its own on the screen. @param {Promise<unknown>} work */
  async report(work) {
    try {
      await work;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.toast(whyRefused(error), error.code === "offline" ? "offline" : "error");
    }
    this.redraw();
  }
}
