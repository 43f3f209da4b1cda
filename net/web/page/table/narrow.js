// Narrows cards that are too wide for their seat or their line. Their styles say how small they may get.
import { openRings } from "./seats.js";

// From one card to the next, in widths of a card.
const PITCH = 1.08;
// So many pictures lie side by side at a seat before they wrap.
const FEWEST_IN_A_ROW = 3;
const SLACK_PIXELS = 1;

/** @param {Element} parent @param {string} selector */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** The width of one card, and of all as they lie. @param {HTMLElement} cards */
function widthsOf(cards) {
  const each = /** @type {HTMLElement[]} */ ([...cards.children]);
  const [card, lefts] = [each[0].offsetWidth, each.map(({ offsetLeft }) => offsetLeft)];
  return { card, extent: Math.max(...lefts) - Math.min(...lefts) + card, wraps: each.some(({ offsetTop }) => offsetTop > each[0].offsetTop) };
}

/** @typedef {[HTMLElement, number][]} Caps */

/** @param {HTMLElement} cards @returns {Caps} */
function capAlone(cards) {
  const { card, extent, wraps } = widthsOf(cards);
  const room = cards.closest(".front, .details")?.clientWidth ?? Infinity;
  if (wraps && cards.matches(".wordless:not(.columns, [data-spread])")) return [[cards, room / Math.min(FEWEST_IN_A_ROW, cards.children.length) / PITCH]];
  const over = Math.max(cards.matches(".columns, [data-spread]") ? cards.scrollWidth - cards.clientWidth : 0, extent - room);
  return over > SLACK_PIXELS ? [[cards, (card * (extent - over - SLACK_PIXELS)) / extent]] : [];
}

/** Pictures of one kind are equally large at every seat. @param {Caps} caps @param {HTMLElement[]} others @returns {Caps} */
function evenOut(caps, others) {
  const kindOf = (/** @type {HTMLElement} */ cards) => (cards.matches(".seat .wordless") ? ["--aspect", "--columns", "--across"].map((name) => cards.style.getPropertyValue(name)).join() : cards);
  return others.flatMap((cards) => {
    const alike = caps.filter(([other]) => kindOf(other) === kindOf(cards));
    return alike.length > 0 ? [[cards, Math.min(...alike.map(([, cap]) => cap))]] : [];
  });
}

/** @param {Element} row */
const membersOf = (row) => all(row, ":scope > :not(.caption)");

/** @param {Element} row */
const isBroken = (row) => membersOf(row).some(({ offsetLeft }, index, members) => index > 0 && offsetLeft < members[index - 1].offsetLeft + members[index - 1].offsetWidth - SLACK_PIXELS);

/** What would bring the widgets of a row onto one line, all shrinking alike. @param {HTMLElement} row @returns {Caps} */
function capTogether(row) {
  const { columnGap, paddingLeft } = getComputedStyle(row);
  const members = membersOf(row);
  let [room, wanted] = [row.clientWidth - 2 * parseFloat(paddingLeft) - (members.length - 1) * parseFloat(columnGap) - 2 * SLACK_PIXELS, 0];
  /** @type {Caps} */
  const widths = [];
  for (const member of members) {
    if (!member.matches(".cards:not(.columns)")) {
      room -= member.offsetWidth;
      continue;
    }
    const { card, extent, wraps } = widthsOf(member);
    wanted += wraps ? card * PITCH * member.children.length : extent;
    room -= member.matches("[data-spread]") ? 2 * parseFloat(getComputedStyle(member).paddingLeft) : 0;
    widths.push([member, card]);
  }
  return widths.map(([cards, card]) => [cards, ((card - 0.5) * room) / wanted]);
}

/** @param {Caps} caps */
function apply(caps) {
  for (const [cards, cap] of caps) cards.style.setProperty("--cap", `${Math.max(0, cap).toFixed(1)}px`);
}

/** @param {Element} parent */
function release(parent) {
  for (const cards of all(parent, ".cards[style*='--cap']")) cards.style.removeProperty("--cap");
}

/** Makes what is in a scene no wider than its place. Call it whenever the scene's scale has changed. @param {Element} scene */
export function narrow(scene) {
  release(scene);
  openRings(scene);
  const rows = all(scene, ".group.row").filter((row) => all(row, ":scope > .cards").length > 1 && isBroken(row));
  apply(rows.flatMap(capTogether));
  for (const row of rows.filter(isBroken)) release(row);
  // In an area, a line that is too long shrinks along with the rest.
  const alone = all(scene, scene.closest(".area") ? ".seat .cards" : ".seat .cards, .cards[data-spread=row]");
  const shown = alone.filter((cards) => cards.offsetWidth > 0 && !cards.closest(".bubble"));
  apply(evenOut(shown.flatMap(capAlone), shown));
}
