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
  return { card, extent: Math.max(...lefts) - Math.min(...lefts) + card, wraps: !cards.matches(".cascade, .columns") && each.some(({ offsetTop }) => offsetTop > each[0].offsetTop) };
}

/** @typedef {[HTMLElement, number][]} Caps */

/** @param {HTMLElement} cards @returns {Caps} */
function capAlone(cards) {
  const { card, extent, wraps } = widthsOf(cards);
  const room = cards.closest(".front, .details")?.clientWidth ?? Infinity;
  if (wraps && cards.matches(".seat :is(.wordless, .small):not(.columns, [data-spread])")) return [[cards, room / Math.min(FEWEST_IN_A_ROW, cards.children.length) / PITCH]];
  const over = Math.max(cards.matches(".columns, [data-spread]") ? cards.scrollWidth - cards.clientWidth : 0, extent - room);
  return over > SLACK_PIXELS ? [[cards, (card * (extent - over - SLACK_PIXELS)) / extent]] : [];
}

/** What the drawings of one widget share, at the seats or in the repeats of a group. The viewer's own side of the table stands apart. @param {HTMLElement} cards */
function kindOf(cards) {
  if (cards.matches(".seat .wordless")) return ["--aspect", "--columns", "--across"].map((name) => cards.style.getPropertyValue(name)).join();
  return `${cards.dataset.widget} ${cards.matches(".bottom > [data-me] .front *")}`;
}

/** @param {HTMLElement[]} piles @returns {HTMLElement[][]} */
function byKind(piles) {
  const kinds = piles.map(kindOf);
  return [...new Set(kinds)].map((kind) => piles.filter((_, index) => kinds[index] === kind));
}

/** Cards of one kind are all as narrow as the narrowest. @param {Caps} caps @param {HTMLElement[]} piles @returns {Caps} */
const evenOut = (caps, piles) => byKind(piles).flatMap((alike) => {
  const least = Math.min(...caps.filter(([cards]) => alike.includes(cards)).map(([, cap]) => cap));
  return least < Infinity ? alike.map((cards) => /** @type {Caps[number]} */ ([cards, least])) : [];
});

/** Cards of one kind are all as wide as the wordiest needs, and the empty places too. @param {Element} scene */
function shareNeeds(scene) {
  for (const alike of byKind(all(scene, ":is(.seat, .repeat) .cards[data-widget]"))) {
    const need = Math.max(...alike.map(({ style }) => parseFloat(style.getPropertyValue("--need"))));
    for (const { style } of alike) style.setProperty("--shared-need", `${need}px`);
  }
}

/** @param {Element} row */
const membersOf = (row) => all(row, ":scope > :not(.caption, .target)");

/** The cards that a member of a row is, or holds. @param {HTMLElement} member */
const pilesIn = (member) => [member, ...(member.matches(".repeat, .snug") ? all(member, ".cards") : [])].filter((each) => each.matches(".cards:not(.columns), .repeat .cards"));

/** Whether it has wrapped. @param {Element} row */
export const isBroken = (row) => membersOf(row).some(({ offsetLeft }, index, members) => index > 0 && offsetLeft < members[index - 1].offsetLeft + members[index - 1].offsetWidth - SLACK_PIXELS);

/** What would bring the widgets of a row onto one line, all shrinking alike. @param {HTMLElement} row @returns {Caps} */
function capTogether(row) {
  const { columnGap, paddingLeft } = getComputedStyle(row);
  const members = membersOf(row);
  let [room, wanted] = [row.clientWidth - 2 * parseFloat(paddingLeft) - (members.length - 1) * parseFloat(columnGap) - 2 * SLACK_PIXELS, 0];
  /** @type {Caps} */
  const widths = [];
  for (const member of members) {
    const piles = pilesIn(member).map((cards) => ({ cards, ...widthsOf(cards) }));
    const widest = Math.max(0, ...piles.map(({ cards, card, extent, wraps }) => (wraps ? card * PITCH * cards.children.length : extent)));
    room -= member.offsetWidth - Math.max(0, ...piles.map(({ cards }) => cards.offsetWidth - 2 * parseFloat(getComputedStyle(cards).paddingLeft)));
    wanted += widest;
    for (const { cards, card } of piles) widths.push([cards, card]);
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
  shareNeeds(scene);
  openRings(scene);
  const rows = all(scene, ".group.row").filter((row) => membersOf(row).flatMap(pilesIn).length > 1 && isBroken(row));
  apply(rows.flatMap(capTogether));
  for (const row of rows.filter(isBroken)) release(row);
  // In an area, a line that is too long shrinks along with the rest.
  const alone = all(scene, scene.closest(".area") ? ".seat .cards" : ".seat .cards, .cards[data-spread=row]");
  const shown = alone.filter((cards) => cards.offsetWidth > 0 && !cards.closest(".bubble"));
  apply(evenOut(shown.flatMap(capAlone), shown));
}
