// The stock sounds are made here, so that the page fetches none.
/** @import { Game, GameEvent } from "../../sdk/index.js" */
/** @import { TableState } from "./types.js" */
import { kept } from "../../sdk/storage.js";
import { assetUrl } from "../ui/parts.js";
import { besideDisplay } from "./screens.js";

const MUTED_KEY = "moonhall:sound";
const VOLUME = 0.22;
const LOW_TIME_MS = 10_000;
// An ask that follows the player's own move so soon is part of the same turn.
const SAME_TURN_MS = 500;
const MAX_AT_ONCE = 4;
const SPACING_SECONDS = 0.25;

/** @typedef {[start: number, length: number, hertz: number, wave?: OscillatorType | "noise", glideTo?: number]} Note */

/** @type {Record<string, Note[]>} */
const STOCK = {
  turn: [[0, 0.18, 660], [0.11, 0.32, 880]],
  low: [[0, 0.09, 988, "triangle"], [0.16, 0.09, 988, "triangle"], [0.32, 0.09, 988, "triangle"]],
  win: [[0, 0.25, 523], [0.13, 0.25, 659], [0.26, 0.25, 784], [0.39, 0.7, 1047]],
  end: [[0, 0.35, 523], [0.22, 0.35, 440], [0.44, 0.8, 349]],
  move: [[0, 0.07, 240, "triangle", 120], [0, 0.03, 1400, "noise"]],
  capture: [[0, 0.06, 2000, "noise"], [0.05, 0.1, 200, "triangle", 90]],
  card: [[0, 0.12, 4200, "noise"]],
  chips: [[0, 0.04, 2900], [0.06, 0.04, 3400], [0.1, 0.06, 2600]],
  dice: [[0, 0.04, 1700, "noise"], [0.09, 0.04, 2100, "noise"], [0.2, 0.04, 1500, "noise"], [0.27, 0.05, 1900, "noise"]],
  hit: [[0, 0.22, 160, "sawtooth", 50], [0, 0.12, 700, "noise"]],
  magic: [[0, 0.35, 500, "sine", 1600], [0.1, 0.4, 750, "triangle", 2200]],
  bell: [[0, 1.1, 880], [0, 0.6, 2210]],
  gong: [[0, 1.8, 110], [0, 1.3, 297], [0, 0.8, 463]],
};

/** @type {AudioContext | undefined} A browser lets it sound only once the player has touched the page. */
let audio;
for (const type of ["pointerup", "keydown"]) addEventListener(type, () => globalThis.AudioContext && (audio ??= new AudioContext()).resume(), true);

/** Nobody touches a display, so it tries at once. Returns a check of whether it may sound. @param {() => void} onchange */
export function startSound(onchange) {
  if (globalThis.AudioContext) (audio ??= new AudioContext()).onstatechange = onchange;
  return () => audio?.state !== "suspended";
}

/** @param {AudioContext} context @param {number} at @param {Note} note */
function sound(context, at, [start, length, hertz, wave = "sine", glideTo = hertz]) {
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, at + start).linearRampToValueAtTime(VOLUME, at + start + 0.005).exponentialRampToValueAtTime(0.001, at + start + length);
  envelope.connect(context.destination);
  let source;
  if (wave === "noise") {
    const buffer = context.createBuffer(1, Math.ceil(length * context.sampleRate), context.sampleRate);
    buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 4 - 2), 0);
    (source = new AudioBufferSourceNode(context, { buffer })).connect(new BiquadFilterNode(context, { type: "bandpass", frequency: hertz })).connect(envelope);
  } else {
    (source = new OscillatorNode(context, { type: wave })).connect(envelope);
    source.frequency.setValueAtTime(hertz, at + start).exponentialRampToValueAtTime(glideTo, at + start + length);
  }
  source.start(at + start);
  source.stop(at + start + length);
}

export class Sounds {
  muted = kept.getItem(MUTED_KEY) === "off";
  /** @type {Game | null} */
  #game = null;
  #movedAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #lowTime;
  /** @type {Map<string, Promise<AudioBuffer>>} */
  #files = new Map();
  #table;

  /** @param {Element} table It is silent while that is off the page. */
  constructor(table) {
    this.#table = table;
  }

  toggle() {
    this.muted = !this.muted;
    kept.setItem(MUTED_KEY, this.muted ? "off" : "on");
  }

  moved() {
    this.#movedAt = Date.now();
  }

  /** @param {TableState} state @param {GameEvent[]} events Those that are new. */
  follow(state, events) {
    const { room, game, you, offline, onDisplay } = state;
    const before = this.#game;
    this.#game = game;
    clearTimeout(this.#lowTime);
    if (!game || offline || besideDisplay(state)) return; // a phone that chimes would give a secret turn away
    const untilLow = Math.min(...game.asks.map(({ deadline, remaining_ms }) => (deadline && Number(remaining_ms) > 1.5 * LOW_TIME_MS ? deadline : Infinity))) - LOW_TIME_MS - Date.now();
    if (untilLow > 0 && untilLow < 2 ** 31) this.#lowTime = setTimeout(() => this.#play(["low"], ""), untilLow);
    if (game === before) return;
    const names = new Set(events.map(({ name }) => room.layout?.sounds?.[name]).filter((name) => typeof name === "string"));
    const asked = game.asks.some(({ id }) => !before?.asks.some((ask) => ask.id === id)) && Date.now() - this.#movedAt > SAME_TURN_MS;
    const ending = before && !before.result && game.result && ((onDisplay ? game.result.winners?.length : game.result.winners?.includes(you[0])) ? "win" : "end");
    this.#play([...[...names].slice(-MAX_AT_ONCE), ...(ending ? [ending] : asked ? ["turn"] : [])], room.folder ?? room.game);
  }

  /** @param {string[]} names Stock sounds, or files. @param {string} folder */
  #play(names, folder) {
    const context = audio;
    if (this.muted || context?.state !== "running" || !this.#table.isConnected) return;
    names.forEach((name, index) => {
      const at = context.currentTime + index * SPACING_SECONDS;
      if (Object.hasOwn(STOCK, name)) return STOCK[name].forEach((note) => sound(context, at, note));
      const url = assetUrl(folder, name);
      const file = this.#files.get(url) ?? fetch(url).then((response) => response.arrayBuffer()).then((bytes) => context.decodeAudioData(bytes));
      this.#files.set(url, file);
      return file.then((buffer) => {
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(context.destination);
        source.start(at);
      }, () => {}); // the game goes on without it
    });
  }
}
