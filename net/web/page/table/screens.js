// A layout may have widgets of its own for a room's display, and for the phones beside it.
/** @import { Data } from "../../sdk/index.js" */
/** @import { TableState } from "./types.js" */

/** @typedef {"display" | "phone"} ScreenName */

/** @type {Record<ScreenName, WeakMap<object, Data>>} Widgets are known by identity, so each layout is made once. */
const made = { display: new WeakMap(), phone: new WeakMap() };

/** @param {Data} whole @param {ScreenName} name */
function layoutOf(whole, name) {
  const { [name]: own, ...layout } = whole;
  const rows = name === "display" && (layout.display_areas ?? (own[0]?.area && (layout.areas.wide ?? layout.areas.tall)));
  // Its own key comes last, so that trace.js names a widget by that.
  return { ...layout, widgets: own, areas: rows ? { wide: rows } : undefined, usual: layout.widgets, seatless: name === "phone", [name]: own };
}

/** Whether the viewer plays beside a display. @param {TableState} state */
export const besideDisplay = ({ room, you }) => Boolean(room.display) && you.length > 0;

/** Gives a state the layout that its screen draws, as `widgets` and `areas`. @param {TableState} state @returns {TableState} */
export function onItsScreen(state) {
  const { layout } = state.room;
  const name = state.onDisplay ? "display" : besideDisplay(state) ? "phone" : undefined;
  if (!name || !Array.isArray(layout?.[name])) return state;
  if (!made[name].has(layout)) made[name].set(layout, layoutOf(layout, name));
  return { ...state, room: { ...state.room, layout: made[name].get(layout) } };
}
