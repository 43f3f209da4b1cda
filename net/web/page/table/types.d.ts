import type { ChatLine, Data, Game, OpenAsk, Room, Translations } from "../../sdk/index.js";
import type { Taps } from "./taps.js";

/** What one viewer knows. A Client that is in a room is one. */
export interface TableState {
  room: Pick<Room, "game_id" | "game" | "folder" | "state" | "seats" | "options" | "layout" | "result" | "turn_seconds">;
  you: number[];
  game: Game | null;
  chatLines?: ChatLine[];
  /** The language of the table's own words, if it is not the page's. */
  translations?: Translations;
  /** A game that is not live, as in a replay: it has no countdowns. */
  still?: boolean;
  /** The connection is down, so the countdowns are not known to be true. */
  offline?: boolean;
  /** The game's time stands, as it can in the workbench. */
  stopped?: boolean;
  /** Where to go next. It is shown while nothing is asked. */
  onward?: import("../ui/dom.js").Child;
}

/** Each rejects with a Refusal, whose reason the table shows. What is left out is not offered. */
export interface TableCallbacks {
  answer?(ask: OpenAsk, value: Data): Promise<unknown>;
  pass?(ask: OpenAsk): Promise<unknown>;
  undo?(): Promise<unknown>;
  act?(name: string, value: Data): Promise<unknown>;
  chat?(text: string, channel: string): Promise<unknown>;
  rematch?(): Promise<unknown>;
  leave?(): Promise<unknown>;
}

/** What a widget is drawn from. */
export interface Scope {
  room: TableState["room"];
  game: Game;
  still: boolean;
  stopped: boolean;
  /** `$me` and `$seat`; 0 for none. */
  me: number;
  seat: number;
  card?: Data;
  cell?: Data;
  row?: Data;
  key?: string | number;
  event?: Data;
  /** Within something that is only shown for a moment. */
  passing?: boolean;
  shape: import("./fit.js").Fit["shape"];
  /** Opens something over the table, such as a card to read. */
  read(draw: (scope: Scope) => import("../ui/dom.js").Child): void;
  /** What is being said at the scope's seat. */
  bubble(scope: Scope): import("../ui/dom.js").Child;
  taps: Taps;
  /** What widgets keep from one drawing to the next, such as a zoom. */
  kept: Map<string, unknown>;
  redraw(): void;
  /** Draws widgets, so that those that hold others need not import each other. */
  draw(widgets: Widget[] | undefined, scope: Scope): import("../ui/dom.js").Child[];
}

export interface Show {
  widgets: Widget[];
  seat?: string;
  seconds?: number;
}

/** The keys of all types of widget. The server has checked those of each; see docs/layout.md. */
export interface Widget {
  type: "banner" | "text" | "list" | "counter" | "image" | "row" | "column" | "grid" | "board" | "dice" | "table" | "cards" | "seats";
  when?: string;
  path?: string;
  text?: string;
  detail?: string;
  label?: string;
  ends_at?: string;
  style?: string;
  icon?: string;
  image?: string;
  size?: string;
  widgets?: Widget[];
  panel?: boolean;
  fold?: string;
  quiet?: boolean;
  pieces?: Data[];
  last?: string;
  asks?: string[];
  backs?: string;
  face?: Partial<Record<"title" | "text" | "corner" | "count" | "kind" | "image" | "color" | "stone" | "turn" | "label", string>>;
  /** For cards a count, and for a table a list. */
  columns?: Data;
  items?: Data[];
  color?: string;
  roll?: string;
  sides?: number;
  mark?: string;
  flip?: string;
  coordinates?: boolean;
  names?: Record<"columns" | "rows", (string | number)[]>;
  marks?: { path: string; color: string; label?: string }[];
  slots?: number;
  arrange?: string;
  turn?: string;
  out?: string;
  each?: Widget[];
  front?: Widget[];
  center?: Widget[];
}
