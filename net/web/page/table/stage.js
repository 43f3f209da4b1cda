// Where a layout's widgets go.
/** @import { Child } from "../ui/dom.js" */
/** @import { Scope, Widget } from "./types.js" */
import { h, hasTag } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { inAreas } from "./areas/areas.js";
import { fill, holds } from "./binding.js";
import { namedColor } from "./colors.js";
import { pictureUrl } from "./face/layers.js";
import { scoreSheet } from "./scores.js";
import { seatsWidget } from "./seats.js";
import { plainView } from "./values.js";
import { drawWidgets } from "./widgets.js";

/** @param {Widget[]} widgets @returns {boolean} */
const hasSeats = (widgets = []) => widgets.some((widget) => widget.type === "seats" || (widget.widgets && hasSeats(widget.widgets)));

/** Whether a widget wants all the height there is, with the rest beside it on a wide stage. @param {Widget} widget */
const isCentrepiece = (widget) =>
  [widget, ...(widget.arrange === "sides" ? (widget.center ?? []) : [])].some(({ type, columns }) => type === "grid" || type === "board" || (type === "cards" && columns));

/** @param {Widget[] | undefined} widgets @param {Scope} scope */
function arranged(widgets, scope) {
  const seats = !hasSeats(widgets) && !scope.room.layout?.seatless && seatsWidget({ type: "seats", arrange: "row" }, scope);
  const { areas } = scope.room.layout ?? {};
  if (areas && widgets) return inAreas(areas, widgets, seats, scope);
  const at = widgets?.findIndex((widget) => isCentrepiece(widget) && (!widget.when || holds(scope, widget.when))) ?? -1;
  if (!widgets || at < 0) return h("div.scene", h("div.main", seats, widgets ? drawWidgets(widgets, scope) : plainView(scope)));
  return h("div.scene", { class: "parted" },
    h("div.aside.before", seats, drawWidgets(widgets.slice(0, at), scope)),
    h("div.main", { class: widgets[at].type === "seats" && "seated" }, drawWidgets([widgets[at]], scope)),
    h("div.aside.after", drawWidgets(widgets.slice(at + 1), scope)));
}

/** What gives the stage its backdrop: a stock scene, a colour or a picture. @param {Scope} scope @param {string} scene */
function backdrop(scope, scene) {
  if (scene.includes(".")) return { "data-scene": "dark", style: { "--backdrop": `linear-gradient(#0006, #0006), url("${pictureUrl(scope, scene)}") center / cover, #222` } };
  const color = namedColor(scene);
  if (!color) return { "data-scene": scene || "plain" };
  return { "data-scene": color.ink === "#fff" ? "dark" : "light", style: { "--backdrop": color.body } };
}

/** The game as its layout draws it. @param {Scope} scope @param {() => Child} overlay Drawn once the widgets have made their claims. */
export function stage(scope, overlay) {
  const { scene, widgets } = scope.room.layout ?? {};
  const content = scope.taps.settle(() => arranged(widgets, scope));
  return h("section.stage", { "aria-label": t("Game"), "data-ringed": hasTag(content, "surface"), ...backdrop(scope, fill(scope, scene)) },
    h("div.viewport", content),
    scoreSheet(scope),
    overlay());
}
