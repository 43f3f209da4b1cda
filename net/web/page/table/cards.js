/** @import { Data } from "../../sdk/index.js" */
/** @import { Child, Props } from "../ui/dom.js" */
/** @import { Drawn } from "./face/draw.js" */
/** @import { Drawing } from "./face/types.js" */
/** @import { Spot } from "./taps.js" */
/** @import { Scope, Widget } from "./types.js" */
import { classes, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { forReaders, hueOf } from "../ui/parts.js";
import { asList, asText, captionOf, everyWidget, fill, identityOf, isTable, lookUp } from "./binding.js";
import { colorFrom, namedColor } from "./colors.js";
import { iconsOf } from "./emblems.js";
import { drawFace, opener } from "./face/draw.js";
import { drawingOf, extentOf, faceNamed, pictureUrl } from "./face/layers.js";
import { cascade, fan, lensPlaces } from "./face/spread.js";
import { cardBack, playingCard, titledCard, wordCard } from "./face/stock.js";
import { MARK_LETTERS } from "./lettering.js";
import { browsing } from "./popup.js";

const MAX_BACKS = 60;
const MAX_SLOTS = 100;
const FEW_CARDS = 8;
// More than this in front of a seat are fanned.
const FEW_AT_A_SEAT = 5;
const CARD_ASPECT = 5 / 7;
// Far apart, so that two kinds never look nearly alike.
const KIND_HUES = [25, 255, 165, 310, 65, 210, 350];
const DEFAULT_FACE = { title: "{card.name}", text: "{card.text}" };

/** @param {Data} card */
export const isPlayingCard = (card) => typeof card === "string" && /^[2-9TJQKA][cdhs]$/.test(card);

/** @param {Data} value */
const asCount = (value) => Math.max(0, Math.floor(Number(value)) || 0);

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

/** What the stock face shows of a card, unless that is only a word or a playing card. @param {Data} card @param {Widget} widget @param {Scope} outer */
function partsOf(card, widget, outer) {
  if (!isTable(card) && !isTable(widget.face)) return undefined;
  const [face, scope] = [isTable(widget.face) ? widget.face : DEFAULT_FACE, { ...outer, card }];
  const [given, text, corner, count, kind, image] = [face.title, face.text, face.corner, face.count, face.kind, face.image].map((part) => fill(scope, part));
  const title = given || (image ? "" : asText(card));
  return {
    title, text, corner, count, image: image && pictureUrl(scope, image), color: colorFrom(scope, face.color) ?? namedColor(kind), hue: hueOfKind(kind, scope),
    label: [title || asText(card), corner, kind, text, count && `×${count}`].filter(Boolean).join(", "),
  };
}

/** @param {Data[]} cards @param {Widget} widget @param {Scope} scope @param {string | undefined} spread @returns {{ drawings: Drawing[], aspect: number, kinds: Props }} */
function drawingsOf(cards, widget, scope, spread) {
  const named = faceNamed(scope, widget.face) ?? (cards.length === 0 ? faceNamed(scope, widget.back) : undefined);
  if (named) {
    const drawings = cards.map((card) => drawingOf(named, card, scope));
    // An empty place is as large as the cards that will lie there.
    const wordless = (drawings.length > 0 || !widget.path ? drawings : [named]).every(({ layers }) => !layers.some(({ text }) => text));
    return { drawings, aspect: extentOf(named).w / extentOf(named).h, kinds: { "of-faces": true, "of-words": true, named: true, wordless } };
  }
  const parts = cards.map((card) => partsOf(card, widget, scope));
  const playing = cards.map((card, index) => !parts[index] && isPlayingCard(card));
  const bare = cards.some((_, index) => !playing[index] && !parts[index]?.image);
  const how = { lying: Boolean(widget.columns) && bare && !parts.some((part) => part?.text), icons: iconsOf(scope.room) };
  const drawings = cards.map((card, index) => {
    const part = parts[index];
    return part ? titledCard(part, how) : playing[index] && !how.lying ? playingCard(card, spread) : wordCard(asText(card), how);
  });
  const kinds = { "of-faces": parts.some(Boolean), "of-words": cards.some((card, index) => parts[index] || asText(card).length > MARK_LETTERS), "of-bare": bare };
  return { drawings, aspect: drawings.length > 0 ? drawings[0].w / drawings[0].h : CARD_ASPECT, kinds };
}

/** @param {Widget} widget @param {Scope} scope */
const isAtASeat = (widget, scope) => everyWidget(scope.room.layout?.widgets).some(({ type, each = [], front = [] }) => type === "seats" && everyWidget([...each, ...front]).includes(widget));

/** @param {Widget} widget @param {Scope} scope @param {number} count Of the cards that lie face up. */
function spreadOf(widget, scope, count) {
  if (widget.columns || (widget.spread === "pile" && scope.unfolded)) return undefined;
  return widget.spread ?? (count > FEW_AT_A_SEAT && !widget.slots && isAtASeat(widget, scope) ? "fan" : undefined);
}

/** @typedef {{ face: Drawn, label: string, thing: string, spot: Spot | null, isBack?: boolean }} Card */

/** @param {Card} card @param {Scope} scope @param {{ lens?: { x: number, y: number }, open?: (event: Event) => unknown, extra?: Child }} how */
function drawCard({ face, label, thing, spot, isBack }, scope, { lens, open, extra }) {
  const reading = isBack ? undefined : opener(() => face, scope);
  const onclick = open ?? reading?.open;
  const peek = (/** @type {Props} */ props, /** @type {Child} */ content) => h("button.peek", { type: "button", onclick, ...props }, content);
  const more = face.telling || Boolean(open);
  // A new title restyles all within its element, so the cover has it if there is one.
  const [title, covered] = [face.detailed ? label : undefined, !spot && onclick];
  return h("li.card", {
    key: thing, "data-thing": thing, class: isBack && "back", style: { "border-radius": face.radius }, title: covered ? undefined : title,
    "data-state": spot ? (spot.chosen ? "chosen" : spot.live ? "live" : "quiet") : undefined, ...reading?.props,
  },
  face.tag,
  extra,
  spot?.target(label) ?? (onclick ? peek({ key: "whole", title, "aria-label": label, tabindex: more ? 0 : -1 }, null) : forReaders(label)),
  spot && more && h("span.lens-ground", { key: "lens", class: !open && "for-details" },
    peek({ class: classes({ lens: true, tucked: !lens }), style: { "--x": lens?.x ?? 0, "--y": lens?.y ?? 0 }, "aria-label": t("Read {title}", { title: label }) }, icon("magnify"))));
}

/** An empty place can take a card, as a discard pile does. @param {Spot | null} spot */
const drawSlot = (spot) => h("li.card.slot", { "aria-hidden": !spot || undefined }, spot?.target(""));

/** The top card, which is the last, and how many there are. A tap shows all that lie face up. @param {Card} top @param {number} count @param {Widget} widget @param {Scope} scope @param {Data[]} cards @returns {Child} */
function drawPile(top, count, widget, scope, cards) {
  const spreadOut = (/** @type {Scope} */ now) =>
    cardsWidget({ ...widget, size: undefined, backs: undefined, slots: undefined }, { ...now, seat: scope.seat }, cards);
  const open = cards.length > 1 && !scope.passing ? () => scope.read(browsing(spreadOut)) : undefined;
  return drawCard(top, scope, { open, lens: lensPlaces([top.face], "pile").get(top.face), extra: count > 1 && h("span.depth", count) });
}

/** @param {Widget} widget @param {Scope} scope @param {Data[]} cards @returns {Child} */
export function cardsWidget(widget, scope, cards = asList(lookUp(scope, widget.path))) {
  const allBacks = asCount(lookUp(scope, widget.backs));
  const places = asCount(typeof widget.slots === "string" ? lookUp(scope, widget.slots) : widget.slots);
  const backs = Math.min(allBacks, MAX_BACKS);
  let spread = spreadOf(widget, scope, cards.length);
  const slots = Math.max(0, Math.min(places, spread === "pile" || spread === "cascade" ? 1 : MAX_SLOTS) - cards.length - backs);
  if (cards.length + backs + slots === 0) return null;
  // A face of the game's own may be a tile or a monster.
  const hint = typeof widget.face === "string" ? t("Choose one") : t("Choose a card");
  // In a layout, cards answer only the asks that they name. Without one they have no path, and answer any.
  const spotFor = scope.taps.pile(widget.path || widget.backs ? { asks: widget.asks ?? [] } : {}, hint, { whole: true });
  const [shown, backsShown] = spread === "pile" ? [cards.slice(-1), cards.length > 0 ? 0 : Math.min(backs, 1)] : [cards, backs];
  const { drawings, aspect, kinds } = drawingsOf(shown, widget, scope, spread);
  const ownBack = faceNamed(scope, widget.back);
  const back = drawFace(ownBack ? drawingOf(ownBack, undefined, scope) : cardBack(aspect));
  const up = shown.map((card, index) => ({ face: drawFace(drawings[index]), label: drawings[index].label, thing: identityOf(card), spot: spotFor({ values: [card], caption: captionOf(card, drawings[index]) }) }));
  const down = Array.from({ length: backsShown }, (_, n) => ({ face: back, label: t("Face-down card {n}", { n: n + 1 }), thing: "back", spot: spotFor({ back: n }), isBack: true }));
  /** @type {Card[]} */
  const all = spread === "cascade" ? [...down, ...up] : [...up, ...down];
  const [faces, facesUp] = [all, up].map((some) => some.map(({ face }) => face));
  let fanned = spread === "fan" && all.length > 0 ? fan(facesUp, all.length + slots) : undefined;
  // A seat has no room for one long line of cards that cannot overlap.
  if (fanned?.apart && isAtASeat(widget, scope)) [spread, fanned] = [undefined, undefined];
  const lenses = lensPlaces(all.filter(({ spot, face }) => spot && face.telling).map(({ face }) => face), spread);
  return h(spread === "cascade" ? "ul.cards.cascade" : "ul.cards", {
    class: classes({
      [widget.size ?? "medium"]: true, columns: widget.columns, many: all.length > FEW_CARDS, ...kinds, "of-backs": cards.length === 0, folding: fanned?.folds,
      offering: all.some(({ spot }) => spot) || widget.asks?.some((name) => scope.taps.asked.includes(name)),
    }),
    "data-spread": spread, "aria-label": fill(scope, widget.label) || t("Cards"),
    style: {
      "--columns": widget.columns, "--aspect": aspect, "--need": `${Math.max(0, ...faces.map(({ least }) => least))}px`,
      "--roomy": `${Math.max(0, ...faces.filter(({ detailed }) => detailed).map(({ roomy }) => roomy))}px`,
      "--broad": widget.columns ? 1 : Math.sqrt(aspect / CARD_ASPECT).toFixed(3), ...fanned?.style, ...(spread === "cascade" && cascade(facesUp)),
    },
  },
  all.map((card) => (spread === "pile" ? drawPile(card, cards.length + allBacks, widget, scope, cards) : drawCard(card, scope, { lens: lenses.get(card.face) }))),
  Array.from({ length: slots }, () => drawSlot(spotFor({}))));
}
