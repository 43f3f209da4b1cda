// The faces of things for which a layout names none. Their shading is in styles/faces.css.
/** @import { Color } from "../colors.js" */
/** @import { Icons } from "../emblems.js" */
/** @import { Box, Drawing, Layer } from "./types.js" */
import { classes } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { LINE_HEIGHT, Lettering } from "../lettering.js";

/** @param {number} x @param {number} y @param {number} w @param {number} h @returns {Box} */
export const box = (x, y, w, h) => ({ x, y, w, h });

/** Those that are there. @param {(Layer | "" | false | undefined)[]} layers */
export const present = (...layers) => layers.filter((layer) => typeof layer === "object");

const CARD = { w: 100, h: 140 };
const CARD_ON_ITS_SIDE = { w: 100, h: 70 };
// These faces are older than the least size, and a table that was made for them has no room for much more.
const SQUEEZE = 0.46;
const RULES_PIXELS = 90;
/** Of the cells of a grid that holds words. */
export const WORDY_ASPECT = 1.25;

/** @param {string} rank */
const rankName = (rank) => ({ 10: "10", J: t("Jack"), Q: t("Queen"), K: t("King"), A: t("Ace") })[rank] ?? rank;
/** @param {string} suit */
const suitName = (suit) => ({ club: t("clubs"), diamond: t("diamonds"), heart: t("hearts"), spade: t("spades") })[suit] ?? suit;
/** @type {Record<string, string>} */
const SUITS = { c: "club", d: "diamond", h: "heart", s: "spade" };

/** Where a playing card's rank and suit lie if only its left edge or its top may be seen, and a larger suit for when all is. @type {Record<string, Box[] | undefined>} */
const INDEXES = {
  fan: [box(2, 3, 42, 42), box(7, 44, 32, 32), box(44, 82, 50, 50)],
  cascade: [box(2, 2, 52, 42), box(58, 6, 34, 34), box(20, 62, 60, 60)],
};

/** @param {string} card Such as "Qh". @param {string} [spread] @returns {Drawing} */
export function playingCard(card, spread = "") {
  const [rank, suit] = [card[0] === "T" ? "10" : card[0], SUITS[card[1]]];
  const index = INDEXES[spread];
  const layers = index
    ? [{ text: rank, box: index[0], size: 38 }, { shape: `suit ${suit}`, box: index[1], essential: true }, { shape: `suit ${suit}`, box: index[2] }]
    : [{ text: rank, box: box(7, 3, 80, 54), size: 48, align: "left" }, { shape: `suit ${suit}`, box: box(31, 71, 60, 60), essential: true }];
  return { ...CARD, layers, squeeze: 0.8, look: `playing ${suit}`, label: t("{rank} of {suit}", { rank: rankName(rank), suit: suitName(suit) }) };
}

/** @param {number} aspect @returns {Drawing} */
export const cardBack = (aspect) => ({ w: 100, h: 100 / aspect, layers: [], look: "back", label: "" });

/** @param {string} text @param {{ lying: boolean, icons: Icons }} how @returns {Drawing} */
export function wordCard(text, { lying, icons }) {
  const { w, h } = lying ? CARD_ON_ITS_SIDE : CARD;
  const size = Math.max(19, Math.min(75 / new Lettering(text, { icons }).line, lying ? 40 : 50));
  return { w, h, icons, squeeze: SQUEEZE, label: text, layers: present(text && { text, size, box: box(4, 4, w - 8, h - 8) }) };
}

/** @typedef {{ title: string, text: string, corner: string, count: string, image: string, color?: Color, hue?: number, label: string }} CardParts */

/** Its corner and count, in a row where both are short, and else each in a row of its own. @param {CardParts} parts @param {boolean} lying @param {Icons} icons */
function cardMarks({ corner, count }, lying, icons) {
  const [ofCorner, ofCount] = [corner, count && `×${count}`].map((text) => (text ? new Lettering(text, { icons }).line + 0.5 : 0));
  const isRow = ofCorner + ofCount <= 4.4;
  const parted = (92 * ofCorner) / (ofCorner + ofCount);
  const [row, tall] = lying ? [21, 21] : [29, ofCorner > 6 ? 44 : 29];
  /** @param {Box} small @returns {Layer} */
  const mark = (small) => ({ small, box: { ...small, y: small.y > 4 ? small.y - (lying ? 0 : 10) : 4, h: small.h - (lying ? 0 : 7) }, size: 14.5, padding: isRow ? 0 : 8 });
  const layers = present(
    corner && { ...mark(box(4, 4, isRow ? parted : 92, tall)), text: corner, look: "corner", align: "left" },
    count && { ...mark(isRow ? box(4 + parted, 4, 92 - parted, row) : box(4, corner ? 12 + tall : 4, 92, row)), text: `×${count}`, look: "count", align: "right" },
  );
  return { layers, end: Math.max(0, ...layers.map(({ small }) => (small ? small.y + small.h + 6 : 0))) };
}

/** A picture, a title, rules that are a detail, and two marks. @param {CardParts} parts @param {{ lying: boolean, icons: Icons }} how @returns {Drawing} */
export function titledCard(parts, { lying, icons }) {
  const { title, text, image, color, hue, label } = parts;
  const { w, h } = lying ? CARD_ON_ITS_SIDE : CARD;
  const marks = cardMarks(parts, lying, icons);
  const linesOf = (/** @type {string} */ words, /** @type {number} */ width, light = false) => (words ? new Lettering(words, { icons, light }).lines(width).length : 0);
  const rules = text ? Math.min(Math.max(linesOf(text, 7.3, true), 3) * 12.3 * LINE_HEIGHT + 1, 76) : 0;
  const heading = Math.min(linesOf(title, 7), 2) * 14 + (title ? 4 : 0);
  const smallHeading = Math.min(title ? linesOf(title, 5.2) * 23 + 7 : 0, h - 6 - marks.end, 76);
  const band = lying || (color && !image) ? 0 : 33;
  const [end, smallEnd] = image ? [h - 3 - (text ? rules + heading : smallHeading), h - 3 - smallHeading] : [0, 0].fill(Math.max(band, marks.end, 3));
  const art = (/** @type {number} */ rim) => ({ box: box(rim, rim, w - 2 * rim, end - 1.7 * rim), small: box(rim, rim, w - 2 * rim, smallEnd - 1.7 * rim) });
  return {
    w, h, icons, color, hue, label, squeeze: SQUEEZE, roomy: RULES_PIXELS, look: classes({ titled: true, bare: !image }),
    layers: present(
      Boolean(image || band) && { ...art(0), shape: "square", look: "art" },
      image && { ...art(10), image },
      ...marks.layers,
      title && { text: title, box: box(4, end, 92, h - 3 - rules - end), small: box(4, smallEnd, 92, h - 3 - smallEnd), size: image ? (text ? 13 : 16) : lying ? 19 : 17 },
      text && { text, box: box(5, h - 4 - rules, 90, rules), size: 9.5, light: true, detail: true, look: "rules" },
    ),
  };
}

/** For each number, the places of its pips among nine. @type {Record<string, number[] | undefined>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** @param {string} text @param {{ pips: boolean, color?: Color, icons: Icons }} how @returns {Drawing} */
export function die(text, { pips, color, icons }) {
  const places = pips && Object.hasOwn(PIPS, text) ? PIPS[text] : undefined;
  const layers = places?.map((place) => ({ shape: "circle", box: box(15.7 + (place % 3) * 24.7, 15.7 + Math.floor(place / 3) * 24.7, 19.2, 19.2) }));
  return { w: 100, h: 100, color, icons, squeeze: SQUEEZE, label: text, layers: layers ?? present(text && { text, box: box(8, 8, 84, 84), size: 52 }) };
}

/** @typedef {{ text: string, image?: string, turn?: number, stone?: Color, ground?: Color }} PieceParts */

/** What lies on a grid's cell. @param {PieceParts} parts @param {{ tile: boolean, wordy: boolean, icons: Icons }} how @returns {Drawing} */
export function piece({ text, image, turn, stone, ground }, { tile, wordy, icons }) {
  const w = wordy ? 100 * WORDY_ASPECT : 100;
  const middle = (/** @type {number} */ side) => box((w - side) / 2, (100 - side) / 2, side, side);
  const ink = (stone ?? ground)?.ink;
  const [side, size] = image && stone ? [40, 26] : [90, wordy ? 25 : 56];
  return {
    w, h: 100, icons, shape: "none", shrinks: true, label: text,
    layers: present(
      image && { image, turn, box: tile ? box(0, 0, w, 100) : middle(94) },
      stone && { shape: "circle", color: stone, box: middle(side), look: image ? "stone rimmed" : "stone" },
      text && { text, size, box: wordy && !stone ? box(4, 2, w - 8, 96) : middle(side * 0.94), look: "token", color: ink ? { name: ink, body: ink, ink } : undefined },
    ),
  };
}
