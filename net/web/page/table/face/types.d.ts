import type { Color } from "../colors.js";

export interface Box { x: number; y: number; w: number; h: number }

/** One text, picture or shape of a thing, in the units of its face. */
export interface Layer {
  box: Box;
  /** Its box while details are left out. */
  small?: Box;
  text?: string;
  /** A URL. */
  image?: string;
  sketch?: import("../../../sdk/index.js").Stroke[];
  shape?: string;
  color?: Color;
  fill?: Color;
  edge?: Color;
  /** The height of a text's letters, where there is room. Without it, as large as fits. */
  size?: number;
  /** The width of its box that a text may not use. */
  padding?: number;
  light?: boolean;
  align?: string;
  turn?: number;
  detail?: boolean;
  /** Whether it must stay in view where cards overlap, though it is no text. */
  essential?: boolean;
  /** Classes, by which a stock face's styles know it. */
  look?: string;
}

/** How one thing looks: a face, with all that depends on the thing and the view filled in. */
export interface Drawing {
  w: number;
  h: number;
  layers: Layer[];
  /** Its accessible name. */
  label: string;
  /** Of its ground. */
  shape?: string;
  color?: Color;
  edge?: Color;
  look?: string;
  hue?: number;
  /** The share of its width to which a word may be narrowed before the thing must grow. */
  squeeze?: number;
  /** The least width in pixels at which it shows details, if its texts need no more. */
  roomy?: number;
  /** Whether its text shrinks with it, however small that is. */
  shrinks?: boolean;
  /** The URLs of the game's own icons, if its texts may have icons. */
  icons?: Record<string, string>;
}
