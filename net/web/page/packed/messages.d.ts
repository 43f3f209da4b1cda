/** What the page tells its Worker. The id names a socket, or the answer that is awaited. */
export interface Order {
  kind: "open" | "send" | "close" | "translations" | "help" | "export" | "rename";
  id: number;
  text: string;
}

/** What the Worker tells the page. */
export type Report =
  | { kind: "ready" | "unsaved" | "replaced" }
  | { kind: "failed"; text: string }
  | { kind: "told"; id: number; text: string };
