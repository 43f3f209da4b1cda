/** @import { Seat } from "../../sdk/index.js" */
/** @import { Child, Tag } from "../ui/dom.js" */
/** @import { Spot } from "./taps.js" */
/** @import { Scope, Widget } from "./types.js" */
import { botBadge, serverPlays } from "../ui/bots.js";
import { classes, h, hasTag } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { avatar, badge, forReaders, personName } from "../ui/parts.js";
import { asList, everyWidget, holds, lookUp } from "./binding.js";
import { colorFrom, colorOf, paint } from "./colors.js";
import { widthOf } from "./lettering.js";

// More cards than this do not fit in front of a seat at the side of a ring.
const FEW_CARDS = 5;
// The gap beside the middle of a ring.
const SLACK_PIXELS = 4;
// With more seats, a ring on a phone seldom has room for portraits, and would keep changing its form.
const FEW_IN_A_RING = 6;
// So much of a name tells it from others, in em. A row of seats wraps before it shows less.
const NAME_WIDTH = 4.7;

/** @param {Widget} widget @param {Scope} scope */
const showsHand = ({ front }, scope) => everyWidget(front).some(({ type, path, when, spread, columns = 0 }) =>
  type === "cards" && spread !== "pile" && spread !== "cascade" && (!when || holds(scope, when)) && Math.max(columns, asList(lookUp(scope, path)).length) > FEW_CARDS);

/** @param {Seat} seat @param {Widget} widget @param {Scope} outer @param {Spot | null} spot */
function drawSeat(seat, widget, outer, spot) {
  const scope = { ...outer, seat: seat.seat };
  const { result } = scope.game;
  const hasTurn = !result && asList(lookUp(outer, widget.turn)).includes(seat.seat);
  const won = result?.winners?.includes(seat.seat);
  const color = colorFrom(scope, widget.pieces?.[seat.seat - 1]);
  // On a board, a player is known by their colour.
  const own = everyWidget(scope.room.layout?.widgets).some(({ type }) => type === "board") && colorOf(scope, seat.seat);
  const front = scope.draw(widget.front, scope);
  const ticked = widget.answered && scope.game.answered.includes(seat.seat);
  const missing = !seat.online && (serverPlays(seat) || !scope.room.turn_seconds); // in a daily game, being away is usual
  const marks = { "data-turn": hasTurn, "data-out": Boolean(widget.out && holds(scope, widget.out)), "data-me": seat.seat === scope.me, "data-hand": showsHand(widget, scope) };

  return h("div.seat", { key: seat.seat, role: "group", "aria-label": seat.name, "data-seat": seat.seat, ...marks },
    h("div.plate",
      h("span.portrait", { class: classes({ colored: own, ticked }), style: paint(own || undefined) },
        color ? h("span.stone", { "data-color": color.name, style: paint(color), role: "img", "aria-label": color.name }) : avatar(seat),
        won && h("span.laurel", icon("crown"), forReaders(t("winner"))),
        ticked && h("span.answered", icon("check"), forReaders(t("has answered"))),
        !serverPlays(seat) && !scope.still && h("span.presence", { "data-online": seat.online }, seat.online && forReaders(t("online")))),
      h("div.about",
        h("span.who", personName(seat.name), seat.seat === scope.me && h("span.you", t("you")), hasTurn && forReaders(t("to play"))),
        h("div.details", scope.draw(widget.each, scope), botBadge(seat), missing && badge(serverPlays(seat) ? t("Left") : t("Offline"), "bad"))),
      spot?.target(seat.name),
      !scope.passing && scope.bubble(scope)),
    widget.front && h("div.front", front));
}

/** Clockwise from the first, which is at the bottom. @param {Tag[]} seats @param {Child} center @param {boolean} low */
function ring(seats, center, low) {
  const count = seats.length;
  const side = count <= 3 ? 0 : count <= (low ? 12 : 6) ? 1 : Math.max(2, Math.ceil((count - 6) / 2));
  const flank = count - 2 * side >= 9 ? 2 : count - 2 * side >= 5 ? 1 : 0;
  const rest = [...seats];
  const bottom = [...rest.splice(count - flank), ...rest.splice(0, 1 + flank)].reverse();
  const left = rest.splice(0, side).reverse();
  const right = rest.splice(rest.length - side);
  const handed = [...left, ...right].some(({ props }) => props["data-hand"]);
  const laden = count === 4 && seats.filter(({ props }) => props["data-hand"]).length > 2;
  return h("div.seats.ring", { class: classes({ fronted: hasTag(seats[0], "front"), handed: handed && !laden, laden, few: count <= 4, crowded: count > FEW_IN_A_RING }) },
    h("div.surface"), h("div.top", rest), h("div.left", left), h("div.center", center), h("div.right", right), h("div.bottom", bottom));
}

/** @param {Widget} widget @param {Scope} scope */
export function seatsWidget(widget, scope) {
  const spotFor = scope.taps.pile(widget, t("Choose a player"));
  const seats = scope.room.seats.map((seat) => drawSeat(seat, widget, scope, spotFor({ seat: seat.seat })));
  const center = scope.draw(widget.center, scope);
  if (widget.arrange === "row") {
    const name = Math.min(NAME_WIDTH, Math.max(...scope.room.seats.map((seat) => widthOf(seat.name))));
    return h("div.seats.row", { class: seats.length > 2 && "many", style: { "--name": `${name.toFixed(2)}em` } }, h("div.top", seats), widget.center && h("div.center", center));
  }
  const mine = Math.max(0, scope.me - 1);
  const fromMe = [...seats.slice(mine), ...seats.slice(0, mine)];
  if (widget.arrange !== "sides") return ring(fromMe, center, scope.shape === "short");
  return h("div.seats.sides", h("div.top", fromMe.slice(1)), h("div.center", { class: hasTag(center, "board", "map") && "boarded" }, center), h("div.bottom", fromMe[0]));
}

/** @param {Element} scene */
const ownNames = (scene) => [...scene.querySelectorAll(".seat[data-me] .who")];

/** Before a table is fitted. @param {Element} scene */
export function markOwnSeats(scene) {
  for (const who of ownNames(scene)) who.removeAttribute("data-cramped");
}

/** Where "you" would cut the viewer's name short, the name itself becomes the mark. @param {Element} scene */
export function spareOwnNames(scene) {
  const cut = ownNames(scene).filter((who) => [...who.querySelectorAll(".name")].some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth));
  for (const who of cut) who.toggleAttribute("data-cramped", true);
}

/** Where the middle of a ring is too narrow for what lies there, the seats at its sides make way. @param {Element} scene */
export function openRings(scene) {
  for (const center of scene.querySelectorAll(".ring > .center")) {
    const ring = /** @type {Element} */ (center.parentElement);
    ring.removeAttribute("data-open");
    const cut = [center, ...center.querySelectorAll(".sheet")].some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + SLACK_PIXELS);
    ring.toggleAttribute("data-open", cut);
  }
}
