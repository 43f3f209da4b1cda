/** @import { Child } from "../ui/dom.js" */
/** @import { Scope, Widget } from "./types.js" */
import { gameCountdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { assetUrl, badge, forReaders } from "../ui/parts.js";
import { clockTime, figure } from "../ui/words.js";
import { asList, asText, deadlineAt, fill, holds, lookUp } from "./binding.js";
import { boardWidget } from "./board/board.js";
import { cardsWidget } from "./cards.js";
import { customWidget } from "./custom.js";
import { diceWidget } from "./dice.js";
import { emblem, iconsOf } from "./emblems.js";
import { gridWidget } from "./grid.js";
import { groupWidget } from "./group.js";
import { seatsWidget } from "./seats.js";
import { tableWidget } from "./sheet.js";
import { sketchWidget } from "./sketch/widget.js";
import { tabsWidget } from "./tabs.js";
import { traced } from "./trace.js";

/** @param {number} deadline @param {Scope} scope */
const timeLeft = (deadline, { stopped, room, game }) => (stopped ? h("b", clockTime(Math.round(deadline - game.receivedAt) / 1000)) : gameCountdown(deadline, { room, game }));

/** @param {Widget} widget @param {Scope} scope */
function banner(widget, scope) {
  const [text, detail, deadline] = [fill(scope, widget.text), fill(scope, widget.detail), deadlineAt(scope, widget.ends_at)];
  return text && h("div.banner", h("h2", { "aria-live": "polite" }, text), detail && h("p", detail), deadline && timeLeft(deadline, scope));
}

/** @param {Widget} widget @param {Scope} scope */
function text(widget, scope) {
  const words = fill(scope, widget.text);
  return words && (widget.style === "badge" ? badge(words, "mark") : h("p.words", { class: widget.style }, words));
}

/** @param {Widget} widget @param {Scope} scope */
function list(widget, scope) {
  const [items, label] = [asList(lookUp(scope, widget.path)).map(asText), fill(scope, widget.label)];
  if (items.length === 0) return null;
  if (widget.style === "ticker") return h("div.ticker", { role: "region", tabindex: 0, "aria-label": label || t("List") }, h("ul", items.map((item) => h("li", item))));
  const drawn = widget.style === "badges"
    ? h("div.badges", items.map((item) => badge(item, "mark")))
    : h("ul.lines", items.map((item) => h("li", item)));
  return label ? h("div.labelled", h("h3", label), drawn) : drawn;
}

/** @param {Widget} widget @param {Scope} scope */
function counter(widget, scope) {
  const [value, label, deadline] = [lookUp(scope, widget.path), fill(scope, widget.label), deadlineAt(scope, widget.ends_at)];
  if (value === undefined) return null;
  const endsAt = scope.game.result && lookUp(scope, widget.ends_at); // a clock stays where the game's end stopped it
  const shown = typeof endsAt === "number" ? clockTime(endsAt - scope.game.now) : typeof value !== "number" ? asText(value) : widget.icon === "clock" ? clockTime(value) : figure(value);
  return h("span.counter", { title: label },
    widget.icon ? [emblem(widget.icon, iconsOf(scope.room)), forReaders(label)] : h("span.muted", label),
    deadline ? timeLeft(deadline, scope) : h("b", { key: shown }, shown));
}

/** @param {Widget} widget @param {Scope} scope */
function image(widget, scope) {
  const file = fill(scope, widget.image);
  return file && h("img.picture", { class: widget.size ?? "medium", src: assetUrl(scope.room.folder ?? scope.room.game, file), alt: fill(scope, widget.label) });
}

/** @type {Record<Widget["type"], (widget: Widget, scope: Scope) => Child>} */
const WIDGETS = {
  banner, text, list, counter, image, row: groupWidget, column: groupWidget, tabs: tabsWidget, custom: customWidget,
  grid: gridWidget, board: boardWidget, cards: cardsWidget, dice: diceWidget, table: tableWidget, seats: seatsWidget, sketch: sketchWidget,
};

/** @param {Widget[] | undefined} widgets @param {Scope} scope @returns {Child[]} */
export function drawWidgets(widgets, scope) {
  return (widgets ?? []).filter(({ when }) => !when || holds(scope, when)).map((widget) => traced(WIDGETS[widget.type](widget, scope), widget, scope)).filter(Boolean);
}
