/** @import { Seat, Verdict } from "../../sdk/index.js" */
/** @import { Attempt } from "../ui/attempt.js" */
/** @import { Scope, TableCallbacks, TableState } from "./types.js" */
import { verdictOf } from "../../sdk/index.js";
import { serverPlays } from "../ui/bots.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { button } from "../ui/parts.js";
import { prose, sentence, signed } from "../ui/words.js";
import { quoted } from "../ui/quoting.js";
import { nameOf } from "./binding.js";
import { scoresButton } from "./scores.js";
import { drawValue } from "./values.js";

/** @param {TableState} state @param {Verdict} verdict */
function headline(state, { winners, losers }) {
  if (state.room.state === "failed") return t("The game has stopped");
  if (winners.length === 0) {
    if (losers.includes(state.you[0])) return losers.length > 1 && losers.length === state.room.seats.length ? t("You all lose") : t("You lose");
    return losers.length > 0 ? t("{names} {n|loses|lose}", { names: prose(losers.map((seat) => nameOf(state, seat))), n: losers.length }) : t("A draw");
  }
  const others = winners.filter((seat) => seat !== state.you[0]).map((seat) => nameOf(state, seat));
  if (others.length < winners.length) return others.length > 0 ? t("You win, with {names}!", { names: prose(others) }) : t("You win!");
  return t("{names} {n|wins|win}", { names: prose(others), n: others.length });
}

/** Whether all the others who played have gone, and nobody has come. @param {TableState} state */
const deserted = ({ room, you }) => !room.next && room.seats.length > 1 && room.seats.every(({ seat, left }) => left || seat === you[0]);

/** @param {TableState} state */
function rematchStatus(state) {
  const { room, you } = state;
  const others = room.seats.filter((other) => other.seat !== you[0] && !other.shares && (other.left || !serverPlays(other)));
  const named = (/** @type {(seat: Seat) => unknown} */ holds) => prose(others.filter(holds).map(({ name }) => quoted(name)));
  const [gone, willing, awaited] = [named(({ left }) => left), named(({ left, ready }) => !left && ready), named(({ left, ready, online }) => !left && !(ready && online))];
  if (deserted(state)) return others.length > 1 ? t("The others have left, so there is no rematch.") : t("{gone} has left, so there is no rematch.", { gone });
  if (room.display && room.host !== you[0] && room.seats[you[0] - 1]?.ready) return t("Waiting for the host to start.");
  if (room.seats[you[0] - 1]?.ready) return awaited && t("Waiting for {awaited}…", { awaited });
  return willing && t("Ready for a rematch: {willing}.", { willing });
}

/**
 * How a game ended, and what to do next.
 * @param {TableState} state @param {Scope | null} scope @param {TableCallbacks} callbacks @param {Attempt} attempt
 */
export function outcome(state, scope, { rematch, leave, challenge }, attempt) {
  const { room, device } = state;
  const you = device ? [] : state.you; // on a shared device, each is called by name
  const own = { ...state, you: device?.seats ?? you };
  const result = state.game?.result ?? room.result ?? {};
  const { winners = [], reason, ...details } = result;
  const verdict = verdictOf(result);
  if (verdict.losers.length > 0) delete details.losers;
  if (verdict.scoreSheet.length > 0) delete details.score_sheet;
  const mine = room.seats[own.you[0] - 1];
  const change = mine?.rating_change;
  const why = room.state === "failed" ? t("The server cannot go on with it. It does not count for anyone.") : reason;
  const isText = typeof why === "string";
  if (!isText && why !== undefined) details.reason = why;

  return h("div.outcome", { "data-won": winners.includes(you[0]) },
    h("span.medal", icon(winners.length > 0 ? "trophy" : "people")),
    h("div.verdict", { role: "status" },
      h("h2", headline({ ...state, you }, verdict)),
      isText && h("p", sentence(why)),
      change !== undefined && h("p.change", { "data-up": change > 0 }, t("Your rating: {change}", { change: signed(change) })),
      rematch && h("p.muted", rematchStatus(own))),
    scope && scoresButton(scope),
    h("div.moves",
      leave && button(t("Back to the hall"), () => attempt.run(leave)),
      challenge && mine && room.seats.some(({ user_id }) => user_id && user_id !== mine.user_id) && button(t("Challenge"), challenge),
      rematch && mine && !deserted(own) && button(t("Rematch"), () => attempt.run(rematch), { class: "primary", disabled: mine.ready })),
    scope && !room.layout?.widgets && Object.keys(details).length > 0 && h("div.plain", drawValue(details, scope)));
}
