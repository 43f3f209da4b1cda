/** @import { GameInfo } from "../sdk/index.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Play, State } from "./types.js" */
import { control } from "../page/table/controls.js";
import { Draft } from "../page/table/draft.js";
import { Attempt } from "../page/ui/attempt.js";
import { h } from "../page/ui/dom.js";
import { badge, button, field, iconButton, submitButton } from "../page/ui/parts.js";
import { Refusal } from "../sdk/index.js";

/** @param {Bench} bench @param {State} state */
export function toolbar(bench, { game_id, games, play }) {
  const choose = (/** @type {any} */ event) => (location.hash = String(new URLSearchParams({ game: event.target.value })));
  const newest = games.find(({ id, version }) => id === game_id && version);
  return h("header.toolbar",
    h("h1.brand", h("img", { src: "../page/art/moon.svg", alt: "" }), "Workbench"),
    h("select", { "aria-label": "Game", value: game_id, onchange: choose }, games.map(({ id, title }) => h("option", { key: id, value: id }, title))),
    play && [badge(`rules ${play.rules.version.slice(0, 7)}`, "version"), badge(`seed ${play.seed}`, "seed")],
    h("div.moves",
      play && [
        button("Restart", () => bench.do("restart", { seed: play.seed }), { class: "small", title: "Begin again with the same seed" }),
        button("New seed", () => bench.do("restart"), { class: "small", title: "Begin again with a new seed" }),
        play.saved.length > 0 && button("Next game", () => bench.do("restart", { saved: play.saved.map(({ now }) => now) }),
          { class: "small", title: "Begin a new game with each p.saved as it is now" }),
        button("Set up…", () => (bench.dialog = setup(bench, newest ?? play.rules, play)), { class: "small", title: "Seats, options and seed" }),
        button("Save as test", ({ detail: clicks }) => clicks < 2 && saveTest(bench), { class: "small primary", title: "Write the game as far as this step to a *_test.lua" }),
      ],
      h("a.button.quiet.small", { href: "../", title: "The hall, as players see it" }, "Hall")),
    bench.dialog?.());
}

/** @param {Bench} bench @param {GameInfo} rules @param {Play} play */
function setup(bench, rules, play) {
  const { min, max } = rules.players;
  const attempt = new Attempt();
  const options = new Draft({ fields: rules.options }, play.options);
  const fields = rules.seat_options ?? [];
  const own = play.seats.map((seat) => new Draft({ fields }, seat.options));
  let count = play.seats.length;
  const choosing = () => fields.length > 0 && count === own.length;
  const onsubmit = attempt.submit(async ({ seats, seed, ...typed }) => {
    const saved = play.saved.slice(0, count).map((_, i) => readSaved(typed[`saved${i}`], i + 1));
    await bench.request("restart", { seats: Number(seats), options: options.value,
      seat_options: choosing() ? own.map(({ value }) => value) : undefined, seed: seed ? Number(seed) : null, saved });
    bench.dialog = null;
  });
  const counts = Array.from({ length: max - min + 1 }, (_, i) => min + i);
  return () => h("dialog", { "aria-label": "Set up", created: (/** @type {any} */ element) => element.showModal(), onclose: () => (bench.dialog = null) },
    h("header", h("h2", `Set up ${rules.title}`)),
    h("form.stack", { onsubmit },
      h("div.fields",
        h("label.field", h("span.label", "Seats"),
          h("select", { name: "seats", onchange: (/** @type {any} */ { target }) => (count = Number(target.value)) }, counts.map((n) => h("option", { selected: n === count }, n)))),
        field("Seed", { name: "seed", type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, placeholder: "A new one" })),
      rules.options.length > 0 && control(options, "Options"),
      choosing() && own.map((draft, i) => h("details", h("summary", `Options of seat ${i + 1}`), control(draft, `Seat ${i + 1}`))),
      play.saved.slice(0, count).map(({ began }, i) => h("label.field", { key: `saved${i}` }, h("span.label", `p.saved of seat ${i + 1}, as JSON`),
        h("textarea", { name: `saved${i}`, rows: 2, spellcheck: false }, JSON.stringify(began ?? {})))),
      attempt.problem(),
      submitButton("Start the game", { disabled: !options.complete })),
    iconButton("close", "Close", () => (bench.dialog = null)));
}

/** @param {string} text @param {number} seat */
function readSaved(text, seat) {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch {
    throw new Refusal("invalid", `The p.saved of seat ${seat} is not JSON. Write it like {"level": 3}.`);
  }
}

/** @param {Bench} bench */
async function saveTest(bench) {
  const saved = await bench.do("save_test");
  if (!saved) return;
  if (saved.download) {
    const href = URL.createObjectURL(new Blob([saved.download], { type: "text/x-lua" }));
    Object.assign(document.createElement("a"), { href, download: saved.path }).click();
    URL.revokeObjectURL(href);
  }
  const where = saved.download ? `Downloaded ${saved.path}; put it in a copy of the game's folder.` : `Saved ${saved.path}.`;
  bench.say({ text: `${where} ${saved.fails ? "It fails until the error is mended." : "Run moonhall test in the game's folder."}` });
}
