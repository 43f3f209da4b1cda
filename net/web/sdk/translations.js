// wire/lang does the same in Go, and one set of cases holds both to it. Only this isolates
// values for their direction, as terminals do not reorder text.
/** @import * as Declared from "./index.js" */
/** @import { Data } from "./index.js" */
import { Api } from "./api.js";
import { isolatedIn } from "./bidi.js";
import { fillTemplate } from "./templates.js";

const WORD_KEYS = ["prompt", "confirm", "label"];
const DATA_KEYS = ["value", "data", "default", "answer"];
// go generate ./scripts/layout writes the next line.
const LAYOUT_KEYS = ["button", "corner", "detail", "fold", "hint", "label", "text", "title"];

/** @param {Data} value */
const entriesOf = (value) => (typeof value === "object" && value !== null ? Object.entries(value) : []);

/** @param {Data} holder @param {string | number} key @returns {Data} */
const own = (holder, key) => (holder && Object.hasOwn(holder, key) ? holder[key] : undefined);

/** @implements {Declared.Translator} */
class Translator {
  #catalogs;
  #quote;

  /** @param {string} language @param {(Record<string, string> | undefined)[]} catalogs They are tried in order. @param {(value: string) => string} [quote] */
  constructor(language, catalogs, quote = String) {
    this.#quote = quote;
    this.language = language;
    this.#catalogs = catalogs;
  }

  /** @param {string} template @param {Record<string, Data>} [args] @returns {string} */
  text(template, args) {
    const translated = this.#catalogs.map((catalog) => own(catalog, template)).find(Boolean) ?? template;
    return args ? fillTemplate(this.language, translated, (name) => (Object.hasOwn(args, name) ? this.#show(args[name]) : undefined)) : translated;
  }

  /** @param {Data} value @returns {string} */
  #show(value) {
    if (Array.isArray(value)) return value.map((item) => isolatedIn("", this.#show(item))).join(this.text(", "));
    return value?.template === undefined ? this.#quote(String(value ?? "")) : this.text(value.template, value.args);
  }

  /** @template T @param {T} sent */
  step(sent) {
    return this.#marked(sent, (step) => {
      this.#words([step.asks, step.actions]);
      this.#members(step, "message");
      this.#members(step.result, "reason");
      if (step.log) step.log = step.log.map((/** @type {string} */ line) => this.text(line));
    });
  }

  /** @template T @param {T} sent */
  room(sent) {
    return this.#marked(sent, (room) => {
      this.#members(room, "title", "description", "problem", "offer");
      this.#members(room.result, "reason");
      if (Array.isArray(room.options)) this.#words([room.options, room.seat_options]);
      this.#layout(room.layout);
    });
  }

  /**
   * Translates a copy: the strings that `texts` points at, and the rest, which are known by where they stand.
   * @template T @param {T} sent @param {(copy: Data) => void} rest @returns {T}
   */
  #marked(sent, rest) {
    const { texts = [], ...copy } = structuredClone(/** @type {Data} */ (sent));
    rest(copy);
    for (const { at, template = at.reduce(own, sent), args } of texts) {
      const holder = at.slice(0, -1).reduce(own, copy);
      if (own(holder, at.at(-1)) !== undefined) holder[at.at(-1)] = this.text(template, args);
    }
    return copy;
  }

  /** @param {Data} holder @param {string[]} keys */
  #members(holder, ...keys) {
    for (const key of keys) if (typeof holder?.[key] === "string") holder[key] = this.text(holder[key]);
  }

  /** The prompts and labels of shapes, but not a player's name. @param {Data} shapes */
  #words(shapes) {
    for (const [key, item] of entriesOf(shapes)) {
      if (WORD_KEYS.includes(key) && !(key === "label" && shapes.seat)) this.#members(shapes, key);
      else if (!DATA_KEYS.includes(key)) this.#words(item);
    }
  }

  /** @param {Data} part */
  #layout(part) {
    for (const [key, item] of entriesOf(part)) {
      if (typeof item === "string" && LAYOUT_KEYS.includes(key)) this.#members(part, key);
      else if (key !== "value") this.#layout(item);
    }
  }
}

/** @implements {Declared.Translations} */
export class Translations {
  language = "en";
  languages = ["en"];
  /** @type {Record<string, string>} */
  texts = {};
  /** @type {Record<string, string>} */
  stock = {};
  /** @type {Record<string, Record<string, string>>} */
  games = {};
  /** @type {string | undefined} */
  texts_language;
  /** @type {Record<string, string>} */
  game_languages = {};
  /** @type {Record<string, string>} */
  editions = {};
  /** @type {((value: string) => string) | undefined} */
  quote;
  #api;
  #wishes;

  /** @param {string | URL} server @param {string} wishes @param {Pick<Declared.Api, "get">} [api] */
  constructor(server, wishes, api = new Api(server)) {
    this.#api = api;
    this.#wishes = wishes;
  }

  async load() {
    Object.assign(this, await this.#api.get("translations", { lang: this.#wishes }));
    return this;
  }

  /** @param {string} [game] */
  of(game = "") {
    if (!game) return new Translator(this.texts_language ?? this.language, [this.texts]);
    return new Translator(own(this.game_languages, game) ?? this.language, [own(this.games, game), this.stock], this.quote);
  }
}
