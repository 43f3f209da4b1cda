// Generated from scripts/layout/schema.go by go generate. Do not edit.
import type { Data } from "../../sdk/index.js";

export interface Layout {
  widgets?: Widget[];
  areas?: Areas;
  display?: Widget[];
  display_areas?: string[];
  phone?: Widget[];
  scene?: string;
  icons?: Data;
  faces?: Data;
  controls?: Data;
  cover?: string;
  sounds?: Data;
  show?: Data;
}

export interface Widget {
  type: "banner" | "board" | "cards" | "column" | "counter" | "custom" | "dice" | "grid" | "image" | "list" | "row" | "seats" | "sketch" | "table" | "tabs" | "text";
  when?: string;
  area?: string;
  align?: string;
  answered?: string[];
  arrange?: string;
  asks?: string[];
  aspect?: number;
  back?: string;
  backs?: string;
  center?: Widget[];
  color?: string;
  columns?: Data;
  coordinates?: boolean;
  detail?: string;
  each?: Data;
  ends_at?: string;
  face?: Data;
  flip?: string;
  fold?: string;
  front?: Widget[];
  icon?: string;
  image?: string;
  items?: BoardItem[];
  label?: string;
  last?: string;
  mark?: string;
  marks?: CellMark[];
  names?: CellNames;
  out?: string;
  page?: string;
  panel?: boolean;
  path?: Data;
  pieces?: Data[];
  quiet?: boolean;
  roll?: string;
  sides?: number;
  size?: string;
  slots?: Data;
  spread?: string;
  style?: string;
  text?: string;
  turn?: string;
  widgets?: Widget[];
}

export interface BoardItem {
  id?: Data;
  x?: number;
  y?: number;
  at?: Data;
  stack?: Data;
  w?: number;
  h?: number;
  turn?: number;
  shape?: string;
  x2?: number;
  y2?: number;
  points?: BoardPoint[];
  dashes?: number;
  arrow?: boolean;
  d?: string;
  color?: Data;
  edge?: Data;
  opacity?: number;
  icon?: string;
  face?: string;
  image?: string;
  text?: Data;
  label?: Data;
}

export interface BoardPoint {
  x: number;
  y: number;
}

export interface CardFace {
  title?: string;
  text?: string;
  corner?: string;
  count?: string;
  kind?: string;
  color?: string;
  image?: string;
}

export interface Piece {
  value: Data;
  label?: string;
  color?: string;
  text?: string;
  image?: string;
}

export interface CellFace {
  text?: string;
  image?: string;
  turn?: string;
  color?: string;
  stone?: string;
  label?: string;
}

export interface CellNames {
  columns: Data[];
  rows: Data[];
}

export interface CellMark {
  path: string;
  color: string;
  label?: string;
}

export interface TableColumn {
  text: string;
  label?: string;
  color?: string;
}

export interface Areas {
  tall?: string[];
  wide?: string[];
}

export interface Face {
  layers: FaceLayer[];
  w?: number;
  h?: number;
  shape?: string;
  color?: string;
  edge?: string;
  label?: string;
}

export interface FaceLayer {
  x?: Data;
  y?: Data;
  w?: Data;
  h?: Data;
  text?: string;
  image?: string;
  shape?: string;
  sketch?: string;
  face?: string;
  when?: string;
  path?: string;
  each?: Data;
  columns?: number;
  detail?: boolean;
  small?: FaceBox;
  color?: string;
  fill?: string;
  edge?: string;
  size?: number;
  bold?: boolean;
  align?: string;
  turn?: Data;
}

export interface FaceBox {
  x?: Data;
  y?: Data;
  w?: Data;
  h?: Data;
}

export interface Control {
  columns?: number;
  face?: string;
  button?: string;
  hint?: string;
}

export interface Show {
  widgets?: Widget[];
  seat?: string;
  mark?: string;
  seconds?: number;
}
