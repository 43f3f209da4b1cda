// What a page with a hall adds to the buttons about a line of chat.
/** @import { ChatLine } from "../../sdk/index.js" */
/** @import { Child } from "./dom.js" */

export const speakers = {
  /** @type {(line: ChatLine) => Child} */
  moves: () => null,
};
