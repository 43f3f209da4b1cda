/** @import { Game, Replay, Step } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
import { applyStep } from "../../sdk/index.js";
import { Table } from "../table/table.js";
import { h } from "../ui/dom.js";
import { t, translations } from "../ui/language.js";
import { iconButton, nothingHere } from "../ui/parts.js";
import { dateTime } from "../ui/words.js";
import { load, wayOut } from "./common.js";

export const STEP_MS = 900;

/** The game after each step that shows something new. @param {Step[]} steps @param {Game | null} [before] */
export function moments(steps, before = null) {
  /** @type {Game[]} */
  const games = [];
  for (const step of steps) if (step.view || step.patch || step.log || step.events || step.result) games.push(applyStep(games.at(-1) ?? before, step));
  return games;
}

/** @param {Visit} visit @param {Replay} replay */
function player({ app, onLeave }, replay) {
  const games = moments(replay.steps);
  const last = games.length - 1;
  const table = new Table({});
  const seats = replay.seats.map(({ name, bot = false, user_id }, index) => ({ seat: index + 1, name, bot, user_id, ready: false, online: true }));
  let at = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let playing;

  /** @param {number} index */
  function show(index) {
    clearTimeout(playing);
    playing = undefined;
    const from = at;
    at = Math.max(0, Math.min(index, last));
    if (at > from + 1) table.skip();
  }
  /** @param {number} index */
  function playFrom(index) {
    show(index);
    if (at < last) playing = setTimeout(() => playFrom(at + 1), STEP_MS);
    app.redraw();
  }
  onLeave(() => clearTimeout(playing));

  return () => {
    table.update({ room: { ...replay, seats, state: "playing" }, you: replay.seat ? [replay.seat] : [], game: games[at], still: true });
    return [
      h("header.heading", wayOut(), h("div.grow", h("h1", replay.title), h("span.muted", t("Replay · {time}", { time: dateTime(replay.started_at) }))),
        last >= 0 && h("div.panel.transport", { role: "group", "aria-label": t("Replay") },
          iconButton("first", t("First step"), () => show(0)),
          iconButton("previous", t("Previous step"), () => show(at - 1)),
          iconButton(playing ? "pause" : "play", playing ? t("Pause") : t("Play"), () => (playing ? show(at) : playFrom(at < last ? at + 1 : 0))),
          iconButton("next", t("Next step"), () => show(at + 1)),
          iconButton("last", t("Last step"), () => show(last)),
          h("input", { type: "range", "aria-label": t("Step"), min: 0, max: last, value: at, oninput: (/** @type {any} */ event) => show(Number(event.target.value)) }),
          h("span.muted", `${at + 1}/${last + 1}`))),
      last >= 0 ? table.element : nothingHere(t("This game ended before there was anything to see.")),
    ];
  };
}

/** @type {Screen} */
export function replayScreen(visit) {
  const { app, param } = visit;
  const loaded = load(app, async () => {
    /** @type {Replay} */
    const { steps, ...about } = await app.api.get(`replays/${encodeURIComponent(param)}`);
    const translator = translations.of(about.game);
    return player(visit, { ...translator.room(about), steps: steps.map((step) => translator.step(step)) });
  });
  return () => loaded((view) => view());
}
