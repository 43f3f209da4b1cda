// A packed game's way to its engine, which runs in a Worker.
/** @import { Order, Report } from "./messages.js" */
import { Refusal } from "../../sdk/index.js";

export const { game: GAME = "", version: VERSION = "" } = document.documentElement.dataset;

/** What the player may have to be told. An event named "change" follows each. */
export const engine = Object.assign(new EventTarget(), { unsaved: false, replaced: false, failure: "" });

const worker = new Worker(`engine.js?v=${VERSION}`, { name: `moonhall:${GAME}` });
/** @type {Map<number, (text: string) => void>} */
const listeners = new Map();
let lastId = 0;

// Safari freezes a page that is left, for its Back button. A Worker that was saving would lock the save for good.
addEventListener("pagehide", () => worker.terminate());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** @type {Promise<void>} It also resolves if the engine fails. */
const started = new Promise((resolve) => {
  /** @param {Report} report */
  function hear(report) {
    if (report.kind === "told") return listeners.get(report.id)?.(report.text);
    if (report.kind === "unsaved" || report.kind === "replaced") engine[report.kind] = true;
    if (report.kind === "failed") engine.failure ||= report.text;
    if (report.kind !== "unsaved") resolve();
    if (engine.replaced || engine.failure) worker.terminate();
    return engine.dispatchEvent(new Event("change"));
  }
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message }) => hear({ kind: "failed", text: message || "engine.js" });
});

/** @param {Order["kind"]} kind @param {number} id */
const order = (kind, id, text = "") => worker.postMessage({ kind, id, text });

/** Resolves with the answer as JSON text. @param {Order["kind"]} kind @returns {Promise<string>} */
export async function ask(kind, text = "") {
  await started;
  if (engine.failure) throw new Refusal("offline", engine.failure);
  const id = ++lastId;
  /** @type {string} */
  const answer = await new Promise((resolve) => {
    listeners.set(id, resolve);
    order(kind, id, text);
  });
  listeners.delete(id);
  const refusal = answer.startsWith('{"refusal"') && JSON.parse(answer).refusal;
  if (refusal) throw new Refusal(refusal.code, refusal.message);
  return answer;
}

const RESTARTING = 1012;

/** Stands in for a WebSocket. It is open only while the page is in view, so that nobody loses on time in a pocket. */
export class Socket {
  CONNECTING = 0;
  readyState = 0;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: { data: string }) => void) | null} */
  onmessage = null;
  /** @type {((event: { code: number }) => void) | null} */
  onclose = null;
  #id = ++lastId;
  #language;
  #closing = new AbortController();

  /** @param {string} url */
  constructor(url) {
    this.#language = new URL(url).searchParams.get("lang") ?? "";
    listeners.set(this.#id, (data) => this.onmessage?.({ data }));
    document.addEventListener("visibilitychange", () => this.#follow(), { signal: this.#closing.signal });
    void started.then(() => this.#follow());
  }

  #follow() {
    if (document.hidden && this.readyState === 1) this.onclose?.({ code: RESTARTING });
    if (document.hidden || this.readyState !== 0) return;
    this.readyState = 1;
    order("open", this.#id, this.#language);
    this.onopen?.();
  }

  /** @param {string} text */
  send(text) {
    const { type, id } = JSON.parse(text);
    // An engine that is busy is not gone, and a new connection would begin its work again.
    if (type === "ping") queueMicrotask(() => this.onmessage?.({ data: JSON.stringify({ type: "ok", id }) }));
    else order("send", this.#id, text);
  }

  close() {
    if (this.readyState === 1) order("close", this.#id);
    this.readyState = 3;
    this.#closing.abort();
    listeners.delete(this.#id);
  }
}
