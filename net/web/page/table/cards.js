/** @import { Data } from "../../sdk/index.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Scope, Widget } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { assetUrl, forReaders, hueOf } from "../ui/parts.js";
import { asList, asText, fill, isTable, lookUp, same } from "./binding.js";

const MAX_BACKS = 60;
// Far apart, so that two kinds never look nearly alike.
const KIND_HUES = [25, 255, 165, 310, 65, 210, 350];
const DEFAULT_FACE = { title: "{card.name}", text: "{card.text}" };

/** @type {Record<string, IconName>} */
const SUITS = { c: "club", d: "diamond", h: "heart", s: "spade" };
/** @type {Record<string, string | undefined>} */
const RANKS = { T: "10", J: "Jack", Q: "Queen", K: "King", A: "Ace" };

/** @typedef {{ look: string, label: string, body?: Child, hue?: number, note?: string }} Face */

/** @param {Data} card */
export const isPlayingCard = (card) => typeof card === "string" && /^[2-9TJQKA][cdhs]$/.test(card);

/** @param {Data} card @param {Widget} widget @param {Scope} scope @returns {Face} */
function faceOf(card, widget, scope) {
  if (isPlayingCard(card) && !widget.face) {
    const [rank, suit] = [card[0], SUITS[card[1]]];
    const body = [h("b", rank === "T" ? "10" : rank), icon(suit)];
    return { look: `playing ${suit}`, label: `${RANKS[rank] ?? rank} of ${suit}s`, body };
  }
  if (!isTable(card) && !widget.face) return { look: "simple", label: asText(card), body: h("b", asText(card)) };

  /** @type {NonNullable<Widget["face"]>} */
  const face = widget.face ?? DEFAULT_FACE;
  const [given, text, corner, count, kind, image] =
    [face.title, face.text, face.corner, face.count, face.kind, face.image].map((part) => fill({ ...scope, card }, part));
  const title = given || (image ? "" : asText(card));
  return {
    look: "faced",
    hue: KIND_HUES[hueOf(kind) % KIND_HUES.length],
    label: [title || asText(card), corner, kind, text, count && `×${count}`].filter(Boolean).join(", "),
    note: text && widget.size !== "large" ? text : undefined,
    body: [
      h("span.art", image && h("img", { src: assetUrl(scope.room.folder ?? scope.room.game, image), alt: "" })),
      corner && h("span.corner", corner),
      count && h("span.count", `×${count}`),
      title && h("b", title),
      text && h("span.rules", text),
    ],
  };
}

/** @param {Widget} widget @param {Scope} scope @param {Data[]} cards */
export function cardsWidget(widget, scope, cards = asList(lookUp(scope, widget.path))) {
  const backs = Math.max(0, Math.min(Math.floor(Number(lookUp(scope, widget.backs))) || 0, MAX_BACKS));
  const slots = Math.max(0, (widget.slots ?? 0) - cards.length - backs);
  if (cards.length + backs + slots === 0) return null;
  const offer = scope.offers.find(({ name, shape }) => shape.choices && widget.asks?.includes(name));
  const hidden = offer?.shape.hidden;
  /** @type {Set<number>} Equal cards stand for different choices. */
  const used = new Set();

  /** @param {Face} face @param {number} choice An index, or -1. */
  function drawCard({ look, label, body, hue, note }, choice) {
    used.add(choice);
    return h("li.card", {
      key: label, class: look, style: { "--hue": hue, "--letters": label.length },
      "data-note": note, tabindex: note && choice < 0 ? 0 : undefined,
    }, h("span.face", { "aria-hidden": true }, body), offer && choice >= 0 ? offer.target(choice, label) : forReaders(label));
  }

  return h("ul.cards", { class: widget.size ?? "medium", "aria-label": fill(scope, widget.label) || "Cards", style: { "--count": cards.length + backs + slots } },
    cards.map((card) => drawCard(faceOf(card, widget, scope),
      offer?.claim("a card", ({ key, value = key }, index) => !hidden && !used.has(index) && same(value, card)) ?? -1)),
    Array.from({ length: backs }, (_, position) => drawCard({ look: "back", label: `Face-down card ${position + 1}` },
      offer?.claim("a card", (_, index) => Boolean(hidden) && index === position) ?? -1)),
    Array.from({ length: slots }, () => h("li.card.slot", { "aria-hidden": true })));
}
