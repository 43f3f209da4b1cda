/** @import * as Declared from "./index.js" */
import { isolatedIn } from "./bidi.js";

const PLURAL_KINDS = ["zero", "one", "two", "few", "many", "other"];

/** @type {Map<string, { rules: Intl.PluralRules, kinds: string[] }>} */
const plurals = new Map();

/** The kinds that a language has for whole numbers, in CLDR's order. @param {string} language */
function pluralsOf(language) {
  let known = plurals.get(language);
  if (!known) {
    const rules = new Intl.PluralRules(language);
    const used = new Set(Array.from({ length: 103 }, (_, n) => String(rules.select(n))));
    plurals.set(language, (known = { rules, kinds: PLURAL_KINDS.filter((kind) => used.has(kind)) }));
  }
  return known;
}

/**
 * Counts as English does if the forms are not as many as the language has, since they are then
 * those of a text that nobody has translated.
 * @param {string} language @param {string} count @param {string[]} forms
 */
function formFor(language, count, forms) {
  const last = forms[forms.length - 1];
  if (!/^-?\d+$/.test(count)) return last;
  const [n, { rules, kinds }] = [Math.abs(Number(count)), pluralsOf(language)];
  return (kinds.length === forms.length ? forms[kinds.indexOf(rules.select(n))] : undefined) ?? (n === 1 ? forms[0] : last);
}

/** @type {typeof Declared.fillTemplate} */
export const fillTemplate = (language, template, valueOf) =>
  template.replace(/\{([^{}|]+)(?:\|([^{}]*))?\}/g, (whole, name, forms) => {
    const value = valueOf(name);
    return value === undefined ? whole : forms === undefined ? isolatedIn(template, value) : formFor(language, value, forms.split("|"));
  });
