import { h } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

/** Paths on a 24 by 24 square. */
const OUTLINES = {
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3zM12 8V4h2M9 12.5v2M15 12.5v2",
  cards: "M10 3h8a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM4 8v10a3 3 0 0 0 3 3h8",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: `${RING}M12 7.5V12l3 2`,
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18`,
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.7v.1`,
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 8l4.5 4L12 5l3.5 7L20 8l-1.5 10h-13z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  first: "M6 5v14M18 6l-7 6 7 6",
  flip: "M12 3v3M12 10.5v3M12 18v3M8.5 7v10H3zM15.5 7v10H21z",
  last: "M18 5v14M6 6l7 6-7 6",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  leave: "M10 4H6a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h4M10 12h10M16 8l4 4-4 4",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  lock: "M7 11h10a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2zM8 11V8a4 4 0 0 1 8 0v3",
  log: "M4 6h.01M4 12h.01M4 18h.01M9 6h11M9 12h11M9 18h8",
  loud: "M3 9.5h4L12 5v14l-5-4.5H3zM16 9c1.5 1.5 1.5 4.5 0 6M18.5 6c3.5 3 3.5 9 0 12",
  magnify: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  minus: "M5 12h14",
  next: "M9 6l7 6-7 6",
  pause: "M8.5 5v14M15.5 5v14",
  people: "M9 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2.5 20c0-7 13-7 13 0M16 5c3.5 1 3.5 5 0 6M18.5 15.5c2 1 3 2.5 3 4.5",
  plus: "M12 5v14M5 12h14",
  previous: "M15 6l-7 6 7 6",
  send: "M12 19V5M6 11l6-6 6 6",
  silent: "M3 9.5h4L12 5v14l-5-4.5H3zM16.5 9.5l5 5M21.5 9.5l-5 5",
  theme: `${RING}M12 3v18M12 8h7M12 12h9M12 16h7`,
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 4.5 3.5 5M17 6h3c0 3-1 4.5-3.5 5M12 14v6M8 20h8",
  tv: "M5 5h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zM8 20.5h8",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  turn: "M19.5 13a7.5 7.5 0 1 1-2-6.2L20 9M20 4v5h-5",
};

const SOLIDS = {
  bolt: "M14 2L4.5 13.5H11L10 22l9.5-11.5H13z",
  chips: "M12 1a11 11 0 1 0 0 22 11 11 0 0 0 0-22zM10.5 2.5h3v3h-3zM10.5 18.5h3v3h-3zM21.5 10.5v3h-3v-3zM5.5 10.5v3h-3v-3zM12 7a5 5 0 1 1 0 10 5 5 0 0 1 0-10z",
  club: "M12 1.5a4.8 4.8 0 0 0-4.1 7.3 5 5 0 1 0 3 7.6c-.2 2.6-1.1 4.4-2.7 6.1h7.6c-1.6-1.7-2.5-3.5-2.7-6.1a5 5 0 1 0 3-7.6A4.8 4.8 0 0 0 12 1.5z",
  diamond: "M12 1q4 6.2 9 11-5 4.8-9 11-4-6.2-9-11 5-4.8 9-11z",
  gem: "M7 3h10l5 6.5L12 22 2 9.5z",
  heart: "M12 22C8 17 2 13.5 2 8.2 2 2.5 9.7 1 12 7c2.3-6 10-4.5 10 1.2C22 13.5 16 17 12 22z",
  play: "M7 4l13 8-13 8z",
  spade: "M12 1C8.5 6 2.5 9 2.5 14c0 4.7 6 5.8 8.5 2.3-.2 2.7-1.2 4.5-2.8 6.2h7.6c-1.6-1.7-2.6-3.5-2.8-6.2 2.5 3.5 8.5 2.4 8.5-2.3C21.5 9 15.5 6 12 1z",
  star: "M12 2l3 6.6 7 .8-5.2 4.8 1.4 7L12 17.7l-6.2 3.5 1.4-7L2 9.4l7-.8z",
};

const PATHS = { ...OUTLINES, ...SOLIDS };

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": name, class: name in SOLIDS ? "solid" : undefined };
  return h("svg.icon", props, h("path", { d: PATHS[name] }));
}
