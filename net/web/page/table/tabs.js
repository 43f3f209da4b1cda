// The widget that shows one of several.
/** @import { Draft } from "./draft.js" */
/** @import { Taps } from "./taps.js" */
/** @import { Scope, Widget } from "./types.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { forReaders } from "../ui/parts.js";
import { fill, lookUp, repeatsOf } from "./binding.js";

const UNTURNED = -1;

let tabsMade = 0;

/** Whether a tab's label names the viewer. @param {Widget} tab @param {Scope} scope */
const isOwn = ({ label = "" }, scope) => [...label.matchAll(/\{([^{}:]+):name\}/g)].some(([, path]) => Number(lookUp(scope, path)) === scope.me);

class Tabs {
  #id = `tabs-${++tabsMade}`;
  /** The position of the widget that was last turned to, by the player or by an ask. */
  #current = UNTURNED;
  /** @type {Draft[]} */
  #choosing = [];
  /** @type {{ taps?: Taps, from: number, asked: boolean }} How a drawing began, as a table may be drawn twice to settle its taps. */
  #drawing = { from: UNTURNED, asked: false };

  /** @param {Widget} widget @param {Scope} scope */
  draw(widget, scope) {
    const { taps } = scope;
    const all = repeatsOf(widget, scope).flatMap((at) => (widget.widgets ?? []).map((inner) => ({ at, inner }))).map((tab, position) => ({ ...tab, position }));
    // All are drawn, so that each claims its choices and keeps its zoom.
    const drawn = (/** @type {boolean} */ own) => all.filter(({ at, inner }) => isOwn(inner, at) === own).map(({ at, inner, position }) => {
      const before = taps.liveSpots;
      const content = scope.draw([inner], at);
      return { position, content, label: fill(at, inner.label) || position + 1, live: taps.liveSpots > before };
    });
    const byRank = taps.favour(() => drawn(true), () => drawn(false)).filter(({ content }) => content.length > 0);
    const tabs = [...byRank].sort((a, b) => a.position - b.position);
    this.#followAsk(taps, byRank.filter(({ live }) => live).map(({ position }) => position));
    if (tabs.length === 0) return null;

    const shown = tabs.find(({ position }) => position === this.#current) ?? byRank[0];
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#key(event, tabs.map(({ position }) => position), tabs.indexOf(shown));
    return h("div.tabbed", { key: this.#id },
      h("div.tablist", { role: "tablist", "aria-label": fill(scope, widget.label) || undefined, onkeydown }, tabs.map((tab) => h("button", {
        key: tab.position, type: "button", role: "tab", id: `${this.#id}-${tab.position}`, "aria-controls": `${this.#id}-${tab.position}-panel`,
        "aria-selected": tab === shown, tabindex: tab === shown ? 0 : -1, onclick: () => (this.#current = tab.position),
      }, tab.label, tab.live && h("span.dot", forReaders(t("to play")))))),
      tabs.map((tab) => h("div.tabpanel", {
        key: tab.position, role: "tabpanel", id: `${this.#id}-${tab.position}-panel`, "aria-labelledby": `${this.#id}-${tab.position}`, hidden: tab !== shown,
      }, tab.content)));
  }

  /** Turns only as an ask or a stage opens, so that the player may then look at another tab. @param {Taps} taps @param {number[]} live */
  #followAsk(taps, live) {
    if (taps !== this.#drawing.taps) this.#drawing = { taps, from: this.#current, asked: taps.isNewSince(this.#choosing) };
    const { from, asked } = this.#drawing;
    this.#choosing = taps.choosing;
    this.#current = asked && !live.includes(from) ? (live[0] ?? from) : from;
  }

  /** @param {KeyboardEvent} event @param {number[]} positions @param {number} at Of the one that is shown, among those. */
  #key(event, positions, at) {
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % positions.length, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // a replay steps by the same keys
    this.#current = positions.at(next) ?? 0;
    document.getElementById(`${this.#id}-${this.#current}`)?.focus();
  }
}

/** @param {Widget} widget @param {Scope} scope */
export function tabsWidget(widget, scope) {
  const key = JSON.stringify(["tabs", widget.area, widget.when, widget.widgets?.map(({ label, path }) => [label, path]), scope.seat, scope.repeat, scope.passing]);
  if (!scope.kept.has(key)) scope.kept.set(key, new Tabs());
  return /** @type {Tabs} */ (scope.kept.get(key)).draw(widget, scope);
}
