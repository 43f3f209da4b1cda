const listFormat = new Intl.ListFormat("en");
const numberFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string[]} items */
export const prose = (items) => listFormat.format(items);

/** @param {number} value */
export const figure = (value) => numberFormat.format(value);

/** @param {number} milliseconds */
export const dateTime = (milliseconds) => dateFormat.format(milliseconds);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{ min: number, max: number }} range */
export const span = ({ min, max }) => (min === max ? figure(min) : `${figure(min)}–${figure(max)}`);

/** @param {string} text */
const capitalized = (text) => text.replace(/^./u, (first) => first.toUpperCase());

/** Turns a key such as "big_blind" into "Big blind". @param {string} key */
export const humanized = (key) => capitalized(key.replaceAll("_", " "));

/** @param {string} text */
export const sentence = (text) => capitalized(text) + (/[\p{sc=Latin}\d)]$/u.test(text) ? "." : "");

/** @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
