/** @import * as Declared from "./index.js" */
import { isolatedIn } from "./bidi.js";

const PLURAL_KINDS = ["zero", "one", "two", "few", "many", "other"];

/** @typedef {{ rules: Intl.PluralRules, whole: string[], all: string[], fraction: string }} Counting */

/** @type {Map<string, Counting>} */
const countings = new Map();

/**
 * `whole` lists the kinds that numbers below a million have, and `all` also those of fractions and
 * millions. A translation may list either.
 * @param {string} language
 */
function countingOf(language) {
  let known = countings.get(language);
  if (!known) {
    const rules = new Intl.PluralRules([language, "zh"]); // one with no rules has one form, whatever the browser's own is
    const used = Array.from({ length: 103 }, (_, n) => String(rules.select(n)));
    const inOrder = (/** @type {string[]} */ kinds) => PLURAL_KINDS.filter((kind) => kinds.includes(kind));
    known = { rules, whole: inOrder(used), all: inOrder(rules.resolvedOptions().pluralCategories), fraction: rules.select(2.5) };
    countings.set(language, known);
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
  if (!/^-?\d+(\.\d+)?$/.test(count)) return last;
  const [n, { rules, whole, all, fraction }] = [Math.abs(Number(count)), countingOf(language)];
  const kinds = [whole, all].find(({ length }) => length === forms.length);
  if (count.includes(".")) return kinds && !whole.includes(fraction) ? (forms[kinds.indexOf(fraction)] ?? last) : last;
  if (kinds) return forms[kinds.indexOf(rules.select(n))] ?? last;
  return n === 1 ? forms[0] : last;
}

/** @type {typeof Declared.fillTemplate} */
export const fillTemplate = (language, template, valueOf) =>
  template.replace(/\{([^{}|]+)(?:\|([^{}]*))?\}/g, (whole, name, forms) => {
    const value = valueOf(name);
    return value === undefined ? whole : forms === undefined ? isolatedIn(template, value) : formFor(language, value, forms.split("|"));
  });
