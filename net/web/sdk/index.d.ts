import type {
  Action, Ask, Cell, Channel, ChatLine, Data, Device, GameEvent, GameInfo, Grant, Messages, MyGame, MyGames, Notice, Place, Placement, Requests, Result, Room, Shape, Stage, Step, User, View,
} from "./protocol.js";

export type * from "./protocol.js";

/** What the server refused, or with the code "offline" what could not reach it. */
export class Refusal extends Error {
  constructor(code: string, message: string);
  code: string;
}

/** The HTTP API of the server at a URL. Signing in sets `token`. */
export class Api {
  /** The language of refusals; by default the browser's. */
  language: string;
  constructor(url: string | URL, token?: string);
  token: string;
  guest(name: string): Promise<Grant>;
  /** With a guest's token, makes an account of that guest. */
  register(name: string, password: string): Promise<Grant>;
  login(name: string, password: string): Promise<Grant>;
  /** Sets a password by the token at the end of an operator's link, and signs in. */
  reset(token: string, password: string): Promise<Grant>;
  /** Deletes the user for good. A guest needs no password. */
  deleteAccount(password?: string): Promise<void>;
  /** The user's seats, those that wait for them first, and their places in queues. */
  myGames(): Promise<MyGames>;
  /** The path follows `api/`, as in `get("leaderboard/gomoku")`. */
  get(path: string, query?: Record<string, string>): Promise<Data>;
  post(path: string, body?: object): Promise<Data>;
}

export interface OpenAsk extends Ask {
  /** When it times out, on the clock of `Date.now()`. */
  deadline: number | null;
}

/** A game as one viewer knows it. Each step makes a new one, and shares what did not change. */
export interface Game {
  view: View;
  /** Those that wait for the user. */
  asks: OpenAsk[];
  /** Those that have an answer, and take another in its place. */
  revisable: OpenAsk[];
  /** The seats that have answered the asks that the layout names. */
  answered: number[];
  actions: Action[];
  channels: Channel[];
  /** The recent lines, oldest first. */
  log: string[];
  /** The recent events, oldest first. */
  events: GameEvent[];
  result: Result | null;
  /** The latest answer can be taken back. */
  undo: boolean;
  /** When `undo` ends, on the clock of `Date.now()`, if it does. */
  undoDeadline: number | null;
  /** The user's time has run out since they last answered. */
  timedOut: boolean;
  /** The user may leave, and still get the result that the rules give them. */
  released: boolean;
  /** Seconds of game time at the last step. */
  now: number;
  /** For how long after `receivedAt` game time stands still, as it may after a restart. */
  heldMs: number;
  /** `Date.now()` at the last step. */
  receivedAt: number;
}

/** Returns the game after a step. Begin with null and a step that has a `view`. */
export function applyStep(game: Game | null, step: Step): Game;

/**
 * Of a `staged` shape, the stage that follows the answers so far. It is null once they
 * are a whole move, or if one of them is not offered.
 */
export function stageAfter(shape: Shape, answers: Data[]): Stage | null;

/** The cells that a piece would cover, in the order of its own squares. */
export function placedCells(place: Place, placement: Placement): Cell[];

/** Returns a test of whether the piece may cover a cell: one that is on the sheet, and free. */
export function mayCover(place: Place): (cell: Cell) => boolean;

/** Every answer that fits. */
export function placements(place: Place): Generator<Placement>;

export type Status = "connecting" | "online" | "reconnecting" | "closed";
export type CloseReason = "closed" | "bad_token" | "replaced" | "banned";

export interface ClientEvents extends Messages {
  /** After every message, and every change of status. */
  change: undefined;
  status: Status;
  /** Once for each new ask, and for each that is still open after a reconnect. */
  ask: OpenAsk;
  /** For each `room:send` and `p:send`. */
  event: GameEvent;
}

/** A connection that keeps itself open, and what it knows. */
export interface Client {
  status: Status;
  /** Why it will not reconnect, once the status is "closed". */
  closeReason: CloseReason | null;
  /** It is online, but a ping has had no answer for 2 seconds. */
  stalled: boolean;
  /** The version of the protocol that the server speaks, once it has said welcome. */
  protocol: number | null;
  user: User | null;
  games: GameInfo[];
  /** The game that the user waits for in a live queue. */
  queue: string | null;
  room: Room | null;
  /** The seats that the user plays, their own first. */
  you: number[];
  game: Game | null;
  /** Which seat is shown and which is next, if several people share the connection in this game. */
  device: Device | null;
  /** The recent chat of the room, or of the hall. */
  chatLines: ChatLine[];
  /** Those that come again with each welcome until they are dismissed. Each is emitted once. */
  notices: Notice[];

  /** Returns a function that stops the listening. */
  on<T extends keyof ClientEvents>(type: T, listener: (event: ClientEvents[T]) => void): () => void;
  /** Resolves once a condition on this client holds. Rejects if the client closes first. */
  until(holds: () => unknown): Promise<void>;
  /** Resolves with the reply, or rejects with a Refusal. Nothing is ever sent twice. */
  request<T extends keyof Requests>(type: T, fields?: Requests[T][0]): Promise<Requests[T][1]>;
  answer(ask: Ask, value: Data): Promise<unknown>;
  pass(ask: Ask): Promise<unknown>;
  act(name: string, value?: Data): Promise<unknown>;
  undo(): Promise<unknown>;
  chat(text: string, channel?: string): Promise<unknown>;
  /** Ask again after a `my_games` message. */
  myGames(): Promise<MyGames>;
  /**
   * Once `game` is there: the game as the user last saw it and the steps since, or null if they missed none.
   * `lastSeen`, on the clock of `Date.now()`, takes the place of what the server says.
   */
  recap(lastSeen?: number): Promise<{ before: Game; steps: Step[] } | null>;
  dismiss(notice: Notice): Promise<void>;
  /** Checks the connection or retries now, as when a phone wakes. */
  wake(): void;
  close(): void;
}

/** The texts of one language: Moonhall's own, and those of every game on a server. */
export class Translations {
  /** `wishes` lists languages, the best first: "zh-CN,en". It translates nothing until it has loaded. */
  constructor(url: string | URL, wishes: string, api?: Pick<Api, "get">);
  /** The code that the server chose, and all that it could. */
  language: string;
  languages: string[];
  texts: Record<string, string>;
  stock: Record<string, string>;
  games: Record<string, Record<string, string>>;
  /** The languages that `texts` and each of `games` are in. Each is chosen by itself. */
  texts_language?: string;
  game_languages: Record<string, string>;
  editions: Record<string, string>;
  /** Changes each plain value of a game's templates, such as a name, so that a client can keep it from being read as markup. */
  quote?: (value: string) => string;
  load(): Promise<this>;
  /** Without a game's id, for Moonhall's own texts. */
  of(game?: string): Translator;
}

export interface Translator {
  /** The code of the language that it translates into. */
  readonly language: string;
  /** Without `args` the text is no template. */
  text(template: string, args?: Record<string, Data>): string;
  /** A translated copy of a step, or of an error. */
  step<T>(step: T): T;
  /** A translated copy of a room, a game's description, a replay or one of the user's games. */
  room<T>(room: T): T;
}

/** One line of a result's `score_sheet`. Its points are by seat. */
export interface ScoreRow {
  label: string;
  points: Record<number, number>;
}

export interface Verdict {
  winners: number[];
  losers: number[];
  scoreSheet: ScoreRow[];
  /** Where nobody wins, those who do not lose have drawn among themselves. */
  outcome(seat: number): "win" | "loss" | "draw";
  /** The sum of a seat's points on the score sheet. */
  total(seat: number): number;
}

/** What a result says of its players. It leaves out a key that the rules use for data of another form. */
export function verdictOf(result?: Result | null): Verdict;

/** Fills in each `{name}` and `{name|one|other}` that has a value. */
export function fillTemplate(language: string, template: string, valueOf: (name: string) => string | undefined): string;

export interface ConnectOptions {
  /** Has all that the client shows translated, and follows mended translations. Load it first. */
  translations?: Translations;
  /** A class to use in place of the platform's WebSocket. */
  WebSocket?: new (url: string) => unknown;
}

/** Connects to the server at a URL. Requests may be made at once. */
export function connect(url: string | URL, token: string, options?: ConnectOptions): Client;

export interface Bot extends ConnectOptions {
  /** Gives the value for an ask, or a promise of it; nothing passes. After a refusal it is asked again, up to 10 times. */
  answer(ask: Ask, table: Client): Data;
  /** Decides on a challenge, a match or a rematch. Without it, all are accepted. */
  accepts?(game: MyGame): boolean;
  /** Without it, errors go to the console, and one that stops the bot sets Node's exit code to 1. An outage is no error. */
  onError?(error: unknown): void;
}

/** Plays all the games of a bot account, each on its own connection. Close the one that it returns to stop them all. */
export function runBot(url: string | URL, token: string, bot: Bot): Client;

/** In a game's own page, a token for its room. Elsewhere in a browser, the one with which this tab signed in to the hall, or "". */
export function savedToken(url: string | URL): string;
