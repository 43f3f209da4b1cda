import { translations } from "../page/ui/language.js";
import { quoted } from "../page/ui/quoting.js";
import { Translations } from "../sdk/index.js";

const POLL_MS = 1500;

/** The languages that seats are shown in. A saved language file changes no game, so they are asked for again and again. */
export class Languages {
  #byCode = new Map([[translations.language, translations]]);
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    setInterval(() => document.hidden || this.#byCode.forEach((each) => this.#load(each)), POLL_MS);
  }

  /** It translates nothing until it has loaded. @param {string} code */
  get(code) {
    let found = this.#byCode.get(code);
    if (!found) {
      this.#byCode.set(code, (found = new Translations(new URL("..", import.meta.url), code)));
      found.quote = quoted;
      this.#load(found);
    }
    return found;
  }

  /** @param {Translations} each */
  async #load(each) {
    const edition = () => JSON.stringify([each.language, each.editions]);
    const before = edition();
    await each.load().catch(() => {}); // the page says when the server is away
    if (edition() !== before) this.#onChange();
  }
}
