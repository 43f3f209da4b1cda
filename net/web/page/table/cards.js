/** @import { Data } from "../../sdk/index.js" */
/** @import { Child, Props } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Color } from "./colors.js" */
/** @import { Spot } from "./taps.js" */
/** @import { Scope, Widget } from "./types.js" */
import { classes, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { assetUrl, forReaders, hueOf } from "../ui/parts.js";
import { asList, asText, fill, identityOf, isTable, lookUp } from "./binding.js";
import { colorFrom, namedColor, paint } from "./colors.js";
import { onHold } from "./hold.js";
import { MARK_LETTERS, lettering } from "./lettering.js";

const MAX_BACKS = 60;
const FEW_CARDS = 8;
// Far apart, so that two kinds never look nearly alike.
const KIND_HUES = [25, 255, 165, 310, 65, 210, 350];
const DEFAULT_FACE = { title: "{card.name}", text: "{card.text}" };

/** @type {Record<string, IconName>} */
const SUITS = { c: "club", d: "diamond", h: "heart", s: "spade" };
/** @param {string} rank */
const rankName = (rank) => ({ T: "10", J: t("Jack"), Q: t("Queen"), K: t("King"), A: t("Ace") })[rank] ?? rank;
/** @param {string} suit */
const suitName = (suit) => ({ club: t("clubs"), diamond: t("diamonds"), heart: t("hearts"), spade: t("spades") })[suit] ?? suit;

/** @typedef {{ look: string, label: string, body?: Child, title?: string, hue?: number, color?: Color, note?: string }} Face */

/** @param {Data} card */
export const isPlayingCard = (card) => typeof card === "string" && /^[2-9TJQKA][cdhs]$/.test(card);

/** The hue that its name gives, or the next that no other kind at the table has. @param {string} kind @param {Scope} scope */
function hueOfKind(kind, { kept }) {
  if (!kept.has("kinds")) kept.set("kinds", new Map());
  const taken = /** @type {Map<string, number>} */ (kept.get("kinds"));
  if (!taken.has(kind)) {
    const inTurn = KIND_HUES.map((_, n) => KIND_HUES[(hueOf(kind) + n) % KIND_HUES.length]);
    taken.set(kind, inTurn.find((hue) => ![...taken.values()].includes(hue)) ?? inTurn[0]);
  }
  return taken.get(kind);
}

/** @param {Data} card @param {Widget} widget @param {Scope} scope @returns {Face} */
function faceOf(card, widget, scope) {
  if (isPlayingCard(card) && !widget.face) {
    const [rank, suit] = [card[0], SUITS[card[1]]];
    const body = [h("b", rank === "T" ? "10" : rank), icon(suit)];
    return { look: `playing ${suit}`, label: t("{rank} of {suit}", { rank: rankName(rank), suit: suitName(suit) }), body };
  }
  if (!isTable(card) && !widget.face) return { look: `simple${asText(card).length > MARK_LETTERS ? " worded" : ""}`, label: asText(card), title: asText(card), body: h("b", asText(card)) };

  /** @type {NonNullable<Widget["face"]>} */
  const face = widget.face ?? DEFAULT_FACE;
  const [given, text, corner, count, kind, image] =
    [face.title, face.text, face.corner, face.count, face.kind, face.image].map((part) => fill({ ...scope, card }, part));
  const title = given || (image ? "" : asText(card));
  const color = colorFrom({ ...scope, card }, face.color) ?? namedColor(kind);
  return {
    look: classes({ faced: true, bare: !image, colored: color, marked: corner || count }),
    title,
    color,
    hue: hueOfKind(kind, scope),
    label: [title || asText(card), corner, kind, text, count && `×${count}`].filter(Boolean).join(", "),
    note: text || undefined,
    body: [
      h("span.art", image && h("img", { src: assetUrl(scope.room.folder ?? scope.room.game, image), alt: "", draggable: "false" })),
      corner && h("span.corner", corner),
      count && h("span.count", `×${count}`),
      title && h("b", title),
      text && h("span.rules", text),
    ],
  };
}

/** @param {Face} face */
const faceProps = ({ look, title, hue, color }) => ({ class: look, style: { "--hue": hue, ...paint(color), ...(title && lettering(title)) } });

/** @param {Face} face */
const enlarged = (face) => h("div.cards.large.enlarged", h("div.card", faceProps(face), h("span.face", face.body)));

/** @param {Widget} widget @param {Scope} scope @param {Data[]} cards */
export function cardsWidget(widget, scope, cards = asList(lookUp(scope, widget.path))) {
  const backs = Math.max(0, Math.min(Math.floor(Number(lookUp(scope, widget.backs))) || 0, MAX_BACKS));
  const slots = Math.max(0, (widget.slots ?? 0) - cards.length - backs);
  if (cards.length + backs + slots === 0) return null;
  // In a layout, cards answer only the asks that they name. Without one they have no path, and answer any.
  const spotFor = scope.taps.pile(widget.path || widget.backs ? { asks: widget.asks ?? [] } : {}, t("Choose a card"));

  /** @param {Face} face @param {string} thing @param {Spot | null} spot */
  function drawCard(face, thing, spot) {
    const { look, label, note } = face;
    const read = look === "back" || scope.passing ? undefined : (/** @type {Event} */ event) => (event.preventDefault(), scope.read(() => enlarged(face)));
    const onpointerdown = read && ((/** @type {PointerEvent} */ down) => onHold(down, () => (scope.read(() => enlarged(face)), scope.redraw())));
    const peek = (/** @type {Props} */ props, /** @type {Child} */ content) => h("button.peek", { type: "button", onclick: read, ...props }, content);
    return h("li.card", { key: thing, "data-thing": thing, ...faceProps(face), title: note, "data-state": spot ? (spot.chosen ? "chosen" : spot.live ? "live" : "quiet") : undefined, oncontextmenu: read, onpointerdown },
      h("span.face", { "aria-hidden": true }, face.body),
      spot?.target(label) ?? (read ? peek({ key: "whole", "aria-label": label, tabindex: note ? 0 : -1 }, null) : forReaders(label)),
      spot && note && peek({ key: "lens", class: "lens", "aria-label": t("Read {title}", { title: face.title || label }) }, icon("magnify")));
  }

  const faces = cards.map((card) => faceOf(card, widget, scope));
  const drawn = [
    ...cards.map((card, index) => drawCard(faces[index], identityOf(card), spotFor({ values: [card] }))),
    ...Array.from({ length: backs }, (_, back) => drawCard({ look: "back", label: t("Face-down card {n}", { n: back + 1 }) }, "back", spotFor({ back }))),
  ];
  const any = (/** @type {RegExp} */ look) => faces.some((face) => look.test(face.look));
  const kinds = classes({
    [widget.size ?? "medium"]: true, columns: widget.columns, many: drawn.length > FEW_CARDS,
    offering: drawn.some(({ props }) => props["data-state"]) || widget.asks?.some((name) => scope.taps.asked.includes(name)),
    "of-faces": any(/faced/), "of-words": any(/faced|worded/), "of-bare": any(/bare|simple/), "of-rules": faces.some(({ note }) => note), "of-backs": cards.length === 0,
  });
  return h("ul.cards", { class: kinds, "aria-label": fill(scope, widget.label) || t("Cards"), style: { "--columns": widget.columns } },
    drawn,
    Array.from({ length: slots }, () => h("li.card.slot", { "aria-hidden": true })));
}
