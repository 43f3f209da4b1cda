/** @import { Bench } from "./bench.js" */
/** @import { Problem, State } from "./types.js" */
import { h } from "../page/ui/dom.js";
import { button } from "../page/ui/parts.js";
import { plural } from "../page/ui/words.js";
import { excerpt, whereIs } from "./inspector.js";

/** @param {Problem} problem @param {State} state */
function headline({ kind, step }, { play }) {
  if (kind === "load") return play ? "The saved rules do not load. The last good ones go on." : "The rules do not load.";
  if (kind === "replay") return `The saved rules ${step === null ? "do not fit" : `fail at step ${step} of`} this game. The last good ones go on.`;
  if (kind === "words") return "A language or help file does not load. The last good one stays.";
  return kind === "failure" ? "The game has failed. Mend the rules and save, and it goes on." : "This game is not being stored.";
}

/** @param {Problem} problem */
const placed = ({ place, message }) => [place && h("b", `${whereIs(place)}: `), message];

/** @param {Problem} problem */
const message = (problem) => h("p.message", placed(problem));

/** @param {Bench} bench @param {State} state */
export function problems(bench, state) {
  // What the last good save did is no news beside a later one that does not load.
  const notice = (state.notice?.warning || !state.problems.some(({ kind }) => kind === "load")) && state.notice;
  const [warnings, playWarnings] = ["warning", "play_warning"].map((mild) => state.problems.filter(({ kind }) => kind === mild));
  return [
    state.problems.filter(({ kind }) => kind !== "warning" && kind !== "play_warning").map((problem) => h("section.trouble", { role: "alert", "data-kind": problem.kind },
      h("header", h("h2", headline(problem, state)),
        problem.step !== null && button("Go to the error", () => bench.do("go_to_error"), { class: "small" })),
      message(problem),
      problem.place && excerpt(problem.place),
      problem.traceback && h("details", h("summary", "Traceback"), h("pre", problem.traceback)))),
    playWarnings.length > 0 && h("section.trouble.mild.play-warnings", { role: "status" },
      playWarnings.map((warning) => h("details", { key: warning.message }, h("summary", placed(warning)), warning.place && excerpt(warning.place)))),
    warnings.length > 0 && h("details.trouble.mild", h("summary", plural(warnings.length, "warning")),
      warnings.map((warning) => [message(warning), warning.place && excerpt(warning.place)])),
    notice && h(notice.warning ? "p.trouble.mild" : "p.news", { role: "status", key: state.play?.rules.version }, notice.text),
  ];
}
