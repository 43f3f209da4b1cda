// The page speaks one language from its load on. Its texts are in wire/lang, by their English.
import { Refusal, Translations } from "../../sdk/index.js";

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

export const translations = new Translations(new URL("../..", import.meta.url), chosen() || navigator.languages.join());
await translations.load().catch((error) => {
  if (!(error instanceof Refusal)) throw error; // else the page begins in English
});

export const { language } = translations;
document.documentElement.lang = language;

const own = translations.of();

/**
 * Translates a text of the page. The template must be a literal, so that the test of the language files finds it.
 * @param {string} template With `{name}` for a value, and `{n|room|rooms}` for a plural.
 * @param {Record<string, string | number>} [args]
 */
export const t = (template, args) => own.text(template, args);

/**
 * `t` with elements among its values.
 * @param {string} template @param {Record<string, import("./dom.js").Child>} args
 */
export const tParts = (template, args) => own.text(template).split(/\{(\w+)\}/).map((part, i) => (i % 2 ? args[part] : part));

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
