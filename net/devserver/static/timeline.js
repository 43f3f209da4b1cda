/** @import { Bench } from "./bench.js" */
/** @import { Play, Step } from "./types.js" */
import { countdown } from "../page/ui/countdown.js";
import { h } from "../page/ui/dom.js";
import { icon } from "../page/ui/icons.js";
import { button, iconButton } from "../page/ui/parts.js";
import { clockTime, plural } from "../page/ui/words.js";

/** @type {Record<string, string>} */
const VERBS = {
  start: "the game begins", pass: "passes", timeout: "times out on", timer: "a timer ends", act: "acts:", call_error: "no host function",
};

/** @param {Bench} bench @param {Play} play */
export function transport(bench, play) {
  const { cursor } = bench;
  const { last } = play;
  const scrub = (/** @type {any} */ event) => bench.seek(Number(event.target.value));
  return h("div.controls",
    h("div.scrub", { role: "group", "aria-label": "Timeline" },
      iconButton("first", "First step", () => bench.seek(0), { disabled: cursor === 0 }),
      iconButton("previous", "Previous step", () => bench.seek(bench.cursor - 1), { disabled: cursor === 0 }),
      iconButton("next", "Next step", () => bench.seek(bench.cursor + 1), { disabled: cursor === last }),
      iconButton("last", "Last step", () => bench.seek(last), { disabled: cursor === last }),
      h("input.scrubber", { type: "range", "aria-label": "Step", min: 0, max: last, value: cursor, oninput: scrub }),
      h("span.position", `Step ${play.cursor} of ${last}`)),
    play.cursor < last ? past(bench) : clock(bench, play));
}

/** @param {Bench} bench */
const past = (bench) => h("div.clock.past",
  button([icon("play"), "Resume from here"], () => bench.do("resume"), { class: "small primary" }),
  h("span.status", "Resuming, or any move, begins a new line of play. This one is kept."));

/** @param {Bench} bench @param {Play} play */
function clock(bench, play) {
  const { paused, next, running, now_ms, wait_for_people, awaits_person, hurrying } = play.clock;
  const left = next ? Math.max(0, next.at_ms - now_ms) : 0;
  const standing = play.state !== "playing" ? `The game has ${play.state}.` : hurrying ? "Fast-forwarding…" : paused ? "Paused." : !running && "Waiting for you.";
  return h("div.clock", { role: "group", "aria-label": "Clock" },
    button([icon(paused ? "play" : "pause"), paused ? "Play" : "Pause"], () => bench.do(paused ? "resume" : "pause"),
      { class: paused ? "small primary" : "small", title: "Timers and bots (P)" }),
    button("Skip", () => bench.do("skip"), { class: "small", disabled: !next, title: "Make the next thing that is due happen now (S)" }),
    button(hurrying ? "Stop" : "Fast-forward", () => bench.do(hurrying ? "pause" : "skip_ahead"),
      { class: "small", disabled: !next || awaits_person, title: "Skip until a person is asked, or the game ends" }),
    h("span.status", standing && h("b", `${standing} `),
      next && [`Next: ${due(play, next)} in `, running ? countdown(bench.receivedAt + left) : clockTime(left / 1000)]),
    h("label.check", { title: "The clock stands still while a person is asked, so nobody times out" },
      h("input", { type: "checkbox", checked: wait_for_people, onclick: () => bench.do("wait_for_people", { on: !wait_for_people }) }),
      "Wait for people"));
}

/** @param {Play} play @param {Step} step */
function due(play, { kind, seat }) {
  const who = play.seats[seat - 1]?.name;
  return kind === "bot" ? `${who} moves` : kind === "timeout" ? `${who} times out` : VERBS[kind];
}

/** @param {Bench} bench @param {Play} play */
export function stepList(bench, play) {
  const reveal = (/** @type {HTMLElement} */ mark) => {
    const list = /** @type {HTMLElement} */ (mark.closest("ol"));
    const row = /** @type {HTMLElement} */ (mark.closest("li"));
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
  };
  return h("ol.steps", play.steps.map((step) => h("li", { key: step.number },
    h("button", { type: "button", "aria-current": step.number === play.cursor, "data-later": step.number > play.cursor, onclick: () => bench.seek(step.number) },
      h("span.index", step.number, step.number === play.cursor && h("i", { created: reveal })),
      h("span.what", { title: step.value }, describe(play.seats, step)),
      h("span.when", clockTime(Math.floor(step.at_ms / 1000)))))));
}

/** @param {Bench} bench @param {Play} play */
export const lineList = (bench, play) => h("ul.body", play.lines.map(({ number, why, seed, seats, last }) => h("li", { key: number },
  h("div.grow",
    h("p", h("b", plural(last.number, "step")), h("span.muted", ` · seed ${seed} · `, describe(seats, last))),
    h("p.muted", why)),
  button("Return", () => bench.do("return", { line: number }), { class: "small", title: "Take this line up again; the one shown is kept" }))));

/** @param {Play["seats"]} seats @param {Step} step */
function describe(seats, { kind, seat, name, value, label, refused }) {
  const verb = VERBS[kind === "bot" && !value ? "pass" : kind];
  return [
    seat > 0 && h("b", seats[seat - 1].name, kind === "bot" && [" ", icon("bot")], " "),
    refused && h("span.refused", "refused "),
    [verb, name].filter(Boolean).join(" "),
    value && kind !== "call_error" && h("code", ` ${label || value}`),
  ];
}
