const MOST_NAMES = 3;
const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

const listFormat = new Intl.ListFormat("en");
const numberFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string[]} items */
export const prose = (items) => listFormat.format(items);

/** Names a few people, and counts the rest. @param {string[]} names */
export const fewNames = (names) =>
  prose(names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES - 1), `${names.length - MOST_NAMES + 1} others`] : names);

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

/** A change of rating, with its sign. @param {number} change */
export const signed = (change) => `${Math.round(change) < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;

/** A long time as people say it, such as "2 d 4 h", and never more than there is. @param {number} seconds */
export function duration(seconds) {
  const [days, hours, minutes] = [seconds / DAY, (seconds % DAY) / HOUR, (seconds % HOUR) / MINUTE].map((part) => Math.max(0, Math.floor(part)));
  if (days > 0) return hours > 0 ? `${days} d ${hours} h` : `${days} d`;
  if (hours > 0) return minutes > 0 ? `${hours} h ${minutes} min` : `${hours} h`;
  return `${minutes} min`;
}

/** The pace of a daily game. @param {number} seconds */
export function turnLength(seconds) {
  const length = seconds % DAY === 0 ? plural(seconds / DAY, "day") : seconds % HOUR === 0 ? plural(seconds / HOUR, "hour") : duration(seconds);
  return `${length} a turn`;
}

/** Minutes and seconds, or from an hour on a duration. @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  if (whole >= HOUR) return duration(whole);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
