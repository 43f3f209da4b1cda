// What crosses the wire. docs/protocol.md has an example of each message.

/** Plain data whose form the game's rules decide. */
export type Data = any;

export interface Identity {
  id: string;
  name: string;
  guest: boolean;
}

export interface User extends Identity {
  admin?: boolean;
  banned?: boolean;
  banned_by?: string;
  ban_reason?: string;
  created_at: number;
}

export interface Cell {
  x: number;
  y: number;
}

/** A cell that is offered. */
export interface Fork extends Cell {
  next?: Stage;
}

/** What is chosen after a choice or a cell. */
export interface Stage extends Shape {
  key?: string;
  prompt?: string;
}

/** A choice is answered by its key. `seat` is set if it is a player. */
export interface Choice {
  key: string | number | boolean;
  label?: string;
  value?: Data;
  seat?: number;
  /** A file in the game's assets. */
  image?: string;
  next?: Stage;
}

/** The answers that something takes. It has at most one of these kinds. */
export interface Shape {
  choices?: Choice[];
  pick?: { min: number; max: number };
  hidden?: boolean;
  number?: { min: number; max: number; step: number };
  text?: { max: number };
  cell?: { width: number; height: number; only?: Fork[] };
  fields?: Part[];
  one_of?: Part[];
  /** The answer is a list: that to this shape, and then one to each `next` that it leads to. */
  staged?: boolean;
  /** A question to put to the player before the answer is sent. */
  confirm?: string;
}

export interface Part extends Shape {
  key: string;
  label?: string;
  default?: Data;
}

export interface Ask extends Shape {
  id: string;
  seat: number;
  name: string;
  prompt?: string;
  data?: Data;
  optional?: boolean;
  remaining_ms: number | null;
}

export interface Action extends Shape {
  name: string;
  label?: string;
}

export interface Channel {
  name: string;
  write: boolean;
}

export interface View {
  public: Record<string, Data>;
  /** By seat number. */
  private: Record<string, Record<string, Data>>;
}

export interface Result {
  winners?: number[];
  [key: string]: Data;
}

export interface GameEvent {
  name: string;
  data: Data;
}

export interface PatchOperation {
  op: "add" | "remove" | "replace";
  path: string;
  value?: Data;
}

export interface Step {
  /** Seconds of game time. */
  now: number;
  view?: View;
  patch?: PatchOperation[];
  events?: GameEvent[];
  log?: string[];
  asks?: Ask[];
  actions?: Action[];
  channels?: Channel[];
  undo?: true;
  result?: Result;
  released?: boolean;
}

export interface GameInfo {
  id: string;
  title: string;
  description?: string;
  version: string;
  players: { min: number; max: number };
  options: Part[];
  /** What each player chooses for themselves. */
  seat_options?: Part[];
  /** It has help. `edition` changes with that and with its translations. */
  help?: boolean;
  edition?: string;
  /** It may also be played at a turn every few hours or days. */
  daily?: boolean;
  layout?: Data;
}

export interface Seat {
  seat: number;
  name: string;
  bot: boolean;
  ready: boolean;
  online: boolean;
  user_id?: string;
  guest?: boolean;
  /** Comes a moment after the result of a rated game. */
  rating_change?: number;
  /** Its person has gone since the game began. */
  left?: boolean;
  /** A bot's, from 1 to 3. */
  level?: number;
  /** All its seat options. */
  options?: Data;
  /** While the room waits, the keys of those that were not left to the server. */
  chosen?: string[];
}

export type RoomState = "waiting" | "playing" | "finished" | "failed";

export interface RoomSummary {
  id: string;
  game: string;
  name: string;
  version: string;
  state: RoomState;
  /** A seat number. */
  host: number;
  seat_count: number;
  seats: Seat[];
  options: Record<string, Data>;
  locked: boolean;
  watchers: number;
  rated: boolean;
  /** The length of a turn in a daily room. */
  turn_seconds?: number;
}

export interface Room extends RoomSummary {
  title: string;
  layout?: Data;
  code?: string;
  game_id?: string;
  /** Why the rules would not begin with these seats. */
  problem?: string;
  /** Stands for `game` in the paths of the files that the game began with. */
  folder?: string;
  result?: Result;
}

export interface RoomPage {
  rooms: RoomSummary[];
  next?: string;
}

export interface ChatLine {
  from: string;
  user_id: string;
  seat?: number;
  channel: string;
  text: string;
  /** Lines sort by it. */
  line_id: string;
  /** Unix milliseconds. */
  at: number;
}

export interface Notice {
  level: "info" | "warning" | "error";
  text: string;
  /** With it, the notice comes again with each welcome until it is dismissed. */
  notice_id?: string;
  kind?: "announcement" | "closed" | "kicked" | "banned" | "idle" | "expired" | "partner_left" | "queue_expired" | "went_back" | "lost" | "revived";
  at?: number;
  /** An operator's name, and their reason. */
  by?: string;
  reason?: string;
  room_id?: string;
}

export interface Queue {
  game: string;
  players: number;
  turn_seconds?: number;
}

/** A room in which the user holds a seat. */
export interface MyGame extends Pick<Room, "game" | "title" | "name" | "state" | "game_id" | "code" | "seats" | "seat_count" | "turn_seconds" | "rated" | "result"> {
  room_id: string;
  seat: number;
  your_turn: boolean;
  /** Null unless it is the user's turn, and that is timed. */
  remaining_ms: number | null;
  /** When an invitation, or a room that is over, closes, in Unix milliseconds. */
  expires_at?: number;
  /** The game has ended since the user last looked. */
  unseen: boolean;
}

export interface MyGames {
  games: MyGame[];
  queues: Queue[];
}

/** What the server says unasked, by type. */
export interface Messages {
  welcome: { user: User; games: GameInfo[]; room_id: string | null; queue?: string };
  games: { games: GameInfo[] };
  room: { room: Room; you: number[]; unseen_ms?: number };
  rooms: { changed: RoomSummary[]; removed: string[] };
  left: { room_id: string; reason: "left" | "away" | "kicked" | "idle" | "expired" | "closed" };
  step: Step;
  chat: ChatLine;
  recent_chat: { lines: ChatLine[] };
  notice: Notice;
  my_games: Nothing;
  error: { code: string; message: string };
}

type Door = { room_id?: string; code?: string; password?: string };
type Entered = { room_id: string };
type Nothing = Record<string, never>;

/** What a client may send, by type: its fields, and those of the reply. */
export interface Requests {
  ping: [Nothing, Nothing];
  rooms: [{ game?: string; state?: RoomState; after?: string; limit?: number; live?: boolean }, RoomPage];
  create: [{ game: string; name?: string; seat_count?: number; options?: Data; password?: string; private?: boolean; turn_seconds?: number }, Entered];
  join: [Door, Entered];
  watch: [Door, Entered];
  away: [Nothing, Nothing];
  leave: [{ room_id?: string }, Nothing];
  ready: [{ ready?: boolean }, Nothing];
  start: [Nothing, Nothing];
  add_bot: [{ level?: number }, Nothing];
  kick: [{ seat: number; name?: string }, Nothing];
  hand_over: [{ seat: number }, Nothing];
  choose: [{ options: Data; seat?: number; name?: string }, Nothing];
  arrange: [{ order: number[] }, Nothing];
  shuffle: [Nothing, Nothing];
  rematch: [Nothing, Nothing];
  queue: [{ game: string; players?: number; turn_seconds?: number }, Nothing];
  unqueue: [Partial<Queue>, Nothing];
  dismiss: [{ notice_id: string }, Nothing];
  answer: [{ ask: string; value?: Data; pass?: boolean }, Nothing];
  act: [{ name: string; value?: Data }, Nothing];
  undo: [Nothing, Nothing];
  chat: [{ text: string; channel?: string }, Nothing];
}

export interface Standing {
  user: Identity;
  game: string;
  rating: number;
  rated_games: number;
  /** Fewer than five rated games. */
  provisional: boolean;
  wins: number;
  losses: number;
  draws: number;
}

export interface RecordedGame {
  id: string;
  game: string;
  version: string;
  state: string;
  seats: { name: string; bot?: boolean }[];
  rated: boolean;
  private: boolean;
  result?: Result;
  started_at: number;
  ended_at?: number;
  /** An admin has taken its result back. */
  voided?: boolean;
}

export interface PlayedGame extends RecordedGame {
  seat: number;
  outcome?: "win" | "loss" | "draw";
  rating_change: number;
}

export interface Replay extends RecordedGame {
  folder?: string;
  title: string;
  layout?: Data;
  options: Record<string, Data>;
  /** The viewer's, or 0 for a watcher. */
  seat: number;
  steps: Step[];
}
