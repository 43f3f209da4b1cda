/** @import { Attempt } from "../ui/attempt.js" */
/** @import { Scope, TableCallbacks, TableState } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";
import { prose, sentence } from "../ui/words.js";
import { nameOf } from "./binding.js";
import { drawValue } from "./values.js";

/** @param {TableState} state @param {number[]} winners */
function headline(state, winners) {
  if (state.room.state === "failed") return "The game has stopped";
  if (winners.length === 0) return "A draw";
  const others = winners.filter((seat) => seat !== state.you[0]).map((seat) => nameOf(state, seat));
  if (others.length < winners.length) return others.length > 0 ? `You win, with ${prose(others)}!` : "You win!";
  return `${prose(others)} ${others.length > 1 ? "win" : "wins"}`;
}

/**
 * How a game ended, and what to do next.
 * @param {TableState} state @param {Scope | null} scope @param {TableCallbacks} callbacks @param {Attempt} attempt
 */
export function outcome(state, scope, { rematch, leave }, attempt) {
  const { room, you } = state;
  const { winners = [], reason, ...details } = state.game?.result ?? room.result ?? {};
  const mine = room.seats[you[0] - 1];
  const names = (/** @type {boolean} */ ready) => room.seats.filter((seat) => !seat.bot && seat.ready === ready).map(({ name }) => name);
  const why = room.state === "failed" ? "There is an error in its rules. It does not count for anyone." : reason;
  const isText = typeof why === "string";
  if (!isText && why !== undefined) details.reason = why;

  return h("div.outcome", { "data-won": winners.includes(you[0]) },
    h("span.medal", icon(winners.length > 0 ? "trophy" : "people")),
    h("div.verdict", { role: "status" },
      h("h2", headline(state, winners)),
      isText && h("p", sentence(why)),
      rematch && names(true).length > 0 &&
        h("p.muted", mine?.ready ? `Waiting for ${prose(names(false))}…` : `Ready for a rematch: ${prose(names(true))}.`)),
    h("div.moves",
      leave && button("Back to the hall", () => attempt.run(leave)),
      rematch && mine && button("Rematch", () => attempt.run(rematch), { class: "primary", disabled: mine.ready })),
    scope && !room.layout?.widgets && Object.keys(details).length > 0 && h("div.plain", drawValue(details, scope)));
}
