// Text that runs both ways. A value between Unicode's isolates neither reorders the words round it,
// nor decides which way its line runs.

const [OPEN, CLOSE] = ["\u2068", "\u2069"];
const INNERMOST = /\u2068[^\u2068\u2069]*\u2069/g;
// The blocks of Hebrew, Arabic and the other such scripts, and the controls that turn text round.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const RIGHT_TO_LEFT_SCRIPTS = ["Adlm", "Arab", "Aran", "Hebr", "Mand", "Mend", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa", "Yezi"];

/** @param {string} text @returns {string} */
function outsideIsolates(text) {
  const rest = text.replace(INNERMOST, "");
  return rest === text ? text : outsideIsolates(rest);
}

/** Whether some of a text runs right to left, other than what is isolated in it. @param {string} text */
export const hasRightToLeft = (text) => RIGHT_TO_LEFT.test(text) && RIGHT_TO_LEFT.test(outsideIsolates(text));

/** @param {string} text */
export const isolate = (text) => OPEN + text + CLOSE;

/** A value as it is to stand in a line. It stays as it is where both run left to right. @param {string} line @param {string} value */
export const isolatedIn = (line, value) =>
  (hasRightToLeft(value) || (hasRightToLeft(line) && /\p{L}/u.test(outsideIsolates(value))) ? isolate(value) : value);

/** @param {string} language */
export const directionOf = (language) => (RIGHT_TO_LEFT_SCRIPTS.includes(new Intl.Locale(language).maximize().script ?? "") ? "rtl" : "ltr");
