// The row and column widgets.
/** @import { Child } from "../ui/dom.js" */
/** @import { Scope, Widget } from "./types.js" */
import { classes, h, hasTag } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button } from "../ui/parts.js";
import { asText, fill, repeatsOf } from "./binding.js";
import { colorFrom } from "./colors.js";
import { browsing } from "./popup.js";

/** What a tap on a repeat may stand for: its item, that item's id, or its key. @param {Scope} scope */
const valuesOf = ({ it, key }) => [it, it?.id, key, Number(key)].filter((value) => value !== undefined && !Number.isNaN(value));

/** The widgets, once for each item. @param {Widget} widget @param {Scope} outer @returns {Child[]} */
function repeats(widget, outer) {
  const spotFor = outer.taps.pile({ asks: widget.asks ?? [] }, t("Choose one"));
  return repeatsOf(widget, outer).flatMap((scope) => {
    const name = fill(scope, widget.widgets?.[0]?.label) || asText(scope.it?.name ?? scope.key);
    const [spot, children] = [spotFor({ values: valuesOf(scope), caption: name }), scope.draw(widget.widgets, scope)];
    if (!spot && children.length === 0) return [];
    return h("div.repeat", { key: scope.key, class: spot?.live && "offered" }, spot?.target(name), children);
  });
}

/** @param {Widget} widget @param {Scope} scope @returns {Child} */
export function groupWidget(widget, scope) {
  const fold = scope.shape !== "wide" && !scope.passing && fill(scope, widget.fold);
  if (fold) {
    const { seat, it, key, repeat } = scope;
    return button(fold, () => scope.read(browsing((now) => groupWidget(widget, { ...now, seat, it, key, repeat }))), { class: "small folded" });
  }
  const isRepeated = widget.each !== undefined;
  const [children, label, color] = [isRepeated ? repeats(widget, scope) : scope.draw(widget.widgets, scope), fill(scope, widget.label), colorFrom(scope, widget.color)];
  const kinds = classes({
    box: widget.panel || color, tinted: color, repeating: isRepeated, cascading: hasTag(children, "cascade"),
    // Things with their captions need no more width than their own, while prose wants its share of the row.
    snug: hasTag(children, "cards", "dice") && !hasTag(children, "words", "lines", "banner", "map", "board", "sheet", "custom", "tabbed", "seats"),
  });
  return children.length > 0 && h(`div.group.${widget.type}`, { class: kinds, "data-align": widget.align, style: { "--tint": color?.body } }, label && h("p.caption", label), children);
}
