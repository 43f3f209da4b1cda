import { site } from "../site.js";
import { language, t } from "./language.js";

const MOST_NAMES = 3;
const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

const numberFormat = new Intl.NumberFormat(language, { maximumFractionDigits: 6 });
const locale = navigator.language.startsWith(language) ? navigator.language : language;
const dateFormat = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const dayFormat = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });

/** @param {string[]} items */
export const prose = (items) => new Intl.ListFormat(language).format(items);

/** Names a few people, and counts the rest. @param {string[]} names */
export const fewNames = (names) =>
  prose(names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES - 1), t("{n} others", { n: names.length - MOST_NAMES + 1 })] : names);

/** @param {number} value */
export const figure = (value) => numberFormat.format(value);

/** @param {number} milliseconds */
export const dateTime = (milliseconds) => dateFormat.format(milliseconds);

/** @param {number} milliseconds */
export const date = (milliseconds) => dayFormat.format(milliseconds);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{ min: number, max: number }} range */
export const span = ({ min, max }) => (min === max ? figure(min) : `${figure(min)}–${figure(max)}`);

/** @param {string} text */
const capitalized = (text) => text.replace(/^./u, (first) => first.toUpperCase());

/** Turns a key such as "big_blind" into "Big blind". @param {string} key */
export const humanized = (key) => capitalized(key.replaceAll("_", " "));

/** @param {string} text */
export const sentence = (text) => capitalized(text) + (/[\p{sc=Latin}\d)]$/u.test(text) && !/\p{sc=Han}/u.test(text) ? "." : "");

/** The server has translated its own refusals, but not those that the SDK makes without it. @param {{ code: string, message: string }} refusal */
export function whyRefused({ code, message }) {
  const [, server] = message.match(/^no Moonhall server answers at (.*)/) ?? [];
  if (code === "offline" && server) return sentence(t("no {site} server answers at {server}", { site: site.name, server }));
  return sentence(code === "offline" && message.startsWith("there is no connection") ? t("there is no connection to the server") : message);
}

/** A change of rating, with its sign. @param {number} change */
export const signed = (change) => `${Math.round(change) < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;

/** A long time as people say it, such as "2 d 4 h", and never more than there is. @param {number} seconds */
export function duration(seconds) {
  const [days, hours, minutes] = [seconds / DAY, (seconds % DAY) / HOUR, (seconds % HOUR) / MINUTE].map((part) => Math.max(0, Math.floor(part)));
  if (days > 0) return hours > 0 ? t("{days} d {hours} h", { days, hours }) : t("{days} d", { days });
  if (hours > 0) return minutes > 0 ? t("{hours} h {minutes} min", { hours, minutes }) : t("{hours} h", { hours });
  return t("{minutes} min", { minutes });
}

/** The pace of a daily game. @param {number} seconds */
export function turnLength(seconds) {
  if (seconds % DAY === 0) return t("{n} {n|day|days} a turn", { n: seconds / DAY });
  return seconds % HOUR === 0 ? t("{n} {n|hour|hours} a turn", { n: seconds / HOUR }) : t("{time} a turn", { time: duration(seconds) });
}

/** Minutes and seconds, or from an hour on a duration. @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  if (whole >= HOUR) return duration(whole);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
