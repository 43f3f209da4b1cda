// The address says which screen is shown, so that Back, Forward and Reload do what they do anywhere.
import { fromOwnPage, ownPageWaits } from "./own-page.js";

/** @param {string} id */
export const roomPath = (id) => `room/${id}`;

/** @param {string} id */
export const atRoom = (id) => location.hash === `#/${roomPath(id)}`;

/** Marks this entry of the history, so that a return to it is not taken for a new invitation. */
export const markEntered = () => history.replaceState({ entered: true }, "");

export const wasEntered = () => Boolean(history.state?.entered);

/** Puts the hall behind a room that was opened by a link, so that Back stays on the site. */
export function putHallBehind() {
  const { hash } = location;
  if (history.state || !hash.startsWith("#/room/")) return;
  history.replaceState({}, "", "#/");
  history.pushState({}, "", hash);
}

/**
 * Whether the page opens on the room that the user was in, and not on the hall. A live
 * game cannot wait, unless they have just come from it. A game's own page sends them here for its result.
 * @param {import("../sdk/index.js").Room} room
 */
export function opensOn({ state, turn_seconds }) {
  if (ownPageWaits()) return true;
  if (state === "finished" || state === "failed") return fromOwnPage || !turn_seconds;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return !turn_seconds && !fromOwnPage && navigation?.type === "navigate";
}
