import type { ChatLine, Data, Device, Game, OpenAsk, Room, Translations } from "../../sdk/index.js";
import type { Widget } from "./layout.js";
import type { Taps } from "./taps.js";

export type { Show, Widget } from "./layout.js";

/** What one viewer knows. A Client that is in a room is one. */
export interface TableState {
  room: Pick<Room, "game_id" | "game" | "folder" | "state" | "seats" | "options" | "layout" | "result" | "turn_seconds"> & Partial<Pick<Room, "display" | "host" | "next">>;
  you: number[];
  game: Game | null;
  chatLines?: ChatLine[];
  /** Several people share the screen, and `you` is whoever has it now. */
  device?: Device | null;
  /** The language of the table's own words, if it is not the page's. */
  translations?: Translations;
  /** A game that is not live, as in a replay: it has no countdowns. */
  still?: boolean;
  /** The connection is down, so the countdowns are not known to be true. */
  offline?: boolean;
  /** The game's time stands, as it can in the workbench. */
  stopped?: boolean;
  /** The table is on a room's shared screen. */
  onDisplay?: boolean;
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
  /** Begins a challenge to the other users of a finished game. */
  challenge?(): void;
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
  /** In a face, the thing; and on a button, its label. */
  it?: Data;
  label?: string;
  /** In a control's words, how many are picked. */
  count?: number;
  row?: Data;
  key?: string | number;
  event?: Data;
  /** What the event that is being shown marks: ids, items and cells. */
  marks?: Data[];
  /** The keys of the repeats that a widget is in, which tell its drawings apart. */
  repeat?: string;
  /** Within something that is only shown for a moment. */
  passing?: boolean;
  /** Within what a fold or a pile has opened, where a card can be opened in turn. */
  unfolded?: boolean;
  shape: import("./fit.js").Fit["shape"];
  /** Whether the table is taller than wide. */
  upright: boolean;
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
