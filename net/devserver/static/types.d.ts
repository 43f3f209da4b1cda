// What the server sends. Package engine/workbench describes each field.
import type { Data, GameEvent, GameInfo, Step as Snapshot } from "../sdk/index.js";

export interface State {
  game_id: string;
  games: GameInfo[];
  problems: Problem[];
  notice: { text: string; warning: boolean } | null;
  assets: string;
  play: Play | null;
}

export interface Play {
  rules: GameInfo;
  state: "playing" | "finished" | "failed";
  seed: number;
  options: Data;
  seats: { name: string; bot?: boolean; level?: number; options?: Data }[];
  viewers: { snapshot: Snapshot; told: { events: GameEvent[] }[] }[];
  cursor: number;
  last: number;
  steps: Step[];
  clock: { now_ms: number; running: boolean; paused: boolean; wait_for_people: boolean; awaits_person: boolean; hurrying: boolean; next: Step | null };
  lines: Line[];
  waiting: Branch[];
  scopes: { file: string; variables: Variable[] }[];
  printed: { step: number; text: string }[];
  saved: { began: Data | null; now: Data; shown: Variable }[];
}

export interface Step {
  number: number;
  kind: string;
  at_ms: number;
  seat: number;
  name: string;
  label: string;
  value: string;
  refused: boolean;
}

export interface Place {
  file: string;
  line: number;
  source: string[];
  first_line: number;
}

export interface Widget {
  type: string;
  place: Place | null;
}

/** What a screen of the Fit tab is given to draw. */
export interface Sight {
  room: Data;
  snapshot: Snapshot;
  you: number[];
}

export interface Problem {
  kind: "load" | "replay" | "failure" | "words" | "play_warning" | "warning" | "storage";
  message: string;
  place: Place | null;
  traceback: string;
  step: number | null;
}

export interface Line {
  number: number;
  why: string;
  seed: number;
  seats: Play["seats"];
  last: Step;
}

export interface Branch {
  seats: number[];
  calls: Call[];
}

export interface Call {
  function: string;
  place: Place;
  locals: Variable[];
}

export interface Variable {
  name: string;
  text: string;
  path?: string;
  fields?: Variable[];
}

export interface SavedTest {
  path: string;
  download?: string;
  fails: boolean;
}
