// The page speaks one language from its load on. Its texts are in wire/lang, by their English.
import { directionOf, isolatedIn } from "../../sdk/bidi.js";
import { Refusal, Translations } from "../../sdk/index.js";
import { SERVER, openApi } from "../server.js";
import { quoted } from "./quoting.js";

const KEY = "moonhall:language";

/** What the player has chosen, or "" for the browser's own. It is in the address if the browser keeps no site data. */
function chosen() {
  const inAddress = new URLSearchParams(location.search).get("lang");
  try {
    return inAddress ?? localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

export const translations = new Translations(SERVER, chosen() || navigator.languages.join(), openApi);
translations.quote = quoted;
await translations.load().catch((error) => {
  if (!(error instanceof Refusal)) throw error; // else the page begins in English
});

export let { language } = translations;
Object.assign(document.documentElement, { lang: language, dir: directionOf(language) });

let spoken = translations;

/**
 * Draws something in another language than the page's, as the workbench does a seat.
 * @template T @param {Translations | undefined} other @param {() => T} draw
 */
export function speaking(other, draw) {
  const before = spoken;
  ({ language } = spoken = other ?? before);
  try {
    return draw();
  } finally {
    ({ language } = spoken = before);
  }
}

/** The language of a game's texts, which need not be the page's. @param {string} game */
export const gameLanguage = (game) => spoken.of(game).language;

/** A word of a game's own, such as the name of a channel. @param {string | undefined} game @param {string} text */
export const gameText = (game, text) => spoken.of(game).text(text);

/**
 * Translates a text of the page. The template must be a literal, so that the test of the language files finds it.
 * @param {string} template With `{name}` for a value, and `{n|room|rooms}` for a plural.
 * @param {Record<string, string | number>} [args]
 */
export const t = (template, args) => spoken.of().text(template, args);

/**
 * `t` with elements among its values.
 * @param {string} template @param {Record<string, import("./dom.js").Child>} args
 */
export function tParts(template, args) {
  const translated = spoken.of().text(template);
  const placed = (/** @type {import("./dom.js").Child} */ value) => (typeof value === "string" ? isolatedIn(translated, value) : value);
  return translated.split(/\{(\w+)\}/).map((part, i) => (i % 2 ? placed(args[part]) : part));
}

/** @param {string} code */
export function chooseLanguage(code) {
  const address = new URL(location.href);
  try {
    localStorage.setItem(KEY, code);
    address.searchParams.delete("lang");
  } catch {
    address.searchParams.set("lang", code);
  }
  history.replaceState(null, "", address);
  location.reload();
}
