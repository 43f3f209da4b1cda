// A round's tables, and a knockout's bracket.
/** @import { TournamentTable } from "../../../sdk/index.js" */
/** @import { Scope } from "./tournament.js" */
import { atRoom, roomPath } from "../../address.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/language.js";
import { badge, button, forReaders, iconButton } from "../../ui/parts.js";
import { figure } from "../../ui/words.js";
import { confirmFirst } from "../common.js";
import { ROWS, bracketStart } from "./feed.js";
import { isOver, mayDirect, userLink } from "./words.js";

/** @type {Record<string, string | undefined>} */
const ENDINGS = { bye: t("Bye"), walkover: t("Not played"), failed: t("No result: counts as a draw"), by_seed: t("Decided by seed") };

/** @param {number} offset @param {boolean} more @param {(offset: number) => unknown} turnTo */
export const pager = (offset, more, turnTo) => (offset > 0 || more) && h("div.pager",
  iconButton("previous", t("Previous page"), () => turnTo(offset - ROWS), { disabled: offset === 0 }),
  h("span.muted", figure(offset / ROWS + 1)),
  iconButton("next", t("Next page"), () => turnTo(offset + ROWS), { disabled: !more }));

/** @param {Scope} scope @param {TournamentTable} table */
function wayIn({ app, client, tournament, ask }, { room_id, game_id, ending, seats }) {
  if (ending) return game_id && h("a.button.small.quiet", { href: `#/replay/${game_id}` }, t("Replay"));
  if (!room_id) return null;
  if (seats.some(({ user }) => user.id === client.user.id)) return h("a.button.small.primary", { href: `#/${roomPath(room_id)}` }, t("Play"));
  const stop = () => confirmFirst(app, t("Stop this game?"), t("It counts as a failed game. Use this if it does not move on."), t("Stop the game"), () => ask("stop", { room_id }));
  const watch = () => app.once(() => client.request("watch", { room_id }).then(() => atRoom(room_id) || app.open(roomPath(room_id))));
  return [mayDirect(client, tournament) && iconButton("pause", t("Stop the game"), stop), button([icon("eye"), t("Watch")], watch, { class: "small" })];
}

/** @param {Scope} scope @param {TournamentTable} table */
function card(scope, table) {
  const { client, tournament } = scope;
  const { ending, seats, games } = table;
  const best = Math.max(...seats.map(({ points }) => points));
  const score = (/** @type {number} */ points) => (tournament.format === "knockout" ? points > 0 && [icon("check"), forReaders(t("Goes on"))] : figure(points));
  const note = ending ? ENDINGS[ending] : isOver(tournament) ? "" : !table.room_id ? t("Begins in a moment") : games > 1 && t("Game {n} at this table", { n: games });
  return h("li.pairing", { key: table.number, "data-ending": ending },
    h("ol", seats.map(({ user, points, absent }) => h("li", { "aria-current": user.id === client.user.id, "data-best": best > 0 && points === best },
      userLink(user), absent && badge(t("Absent"), "bad"), ending && h("b.score", score(points))))),
    h("footer", h("small.grow", note || t("Table {n}", { n: table.number })), (ending || !isOver(tournament)) && wayIn(scope, table)));
}

/** @param {Scope} scope */
export function roundPanel(scope) {
  const { feed, tournament } = scope;
  if (tournament.round === 0 || bracketStart(tournament) === 1) return null;
  const { round, tables: offset } = feed.wanted;
  const choose = (/** @type {number} */ chosen) => feed.turnTo({ round: chosen === tournament.round ? 0 : chosen, tables: 0 });
  return h("section.panel.round-tables", { key: "tables", "aria-label": t("Tables") },
    h("header", h("h2.grow", t("Tables")),
      h("select", { "aria-label": t("Rounds"), value: String(round || tournament.round), onchange: (/** @type {any} */ event) => choose(Number(event.target.value)) },
        Array.from({ length: tournament.round }, (_, i) => h("option", { value: i + 1, selected: i + 1 === (round || tournament.round) }, t("Round {round}", { round: i + 1 }))))),
    h("ul.pairings", feed.tables.filter(({ seats }) => seats.length > 0).map((table) => card(scope, table))),
    pager(offset, feed.tables.length === ROWS, (tables) => feed.turnTo({ tables })));
}

/** @param {Scope} scope */
export function bracketPanel(scope) {
  const { feed, tournament } = scope;
  const { rounds = 0 } = tournament;
  const first = bracketStart(tournament);
  if (!first || tournament.round < first) return null;
  /** @param {number} round */
  function column(round) {
    const title = [t("Final"), t("Semi-finals"), t("Quarter-finals")][rounds - round] ?? t("Round {round}", { round });
    const tables = Array.from({ length: 2 ** (rounds - round) }, (_, i) => feed.bracket[round]?.[i]);
    const show = (/** @type {HTMLElement} */ element) => round === tournament.round && element.closest(".scroller")?.scrollTo(element.offsetLeft, 0);
    return h("section", { key: `${round} ${round === tournament.round}`, created: show }, h("h3", title),
      h("ul", tables.map((table) => (table?.seats.length ? card(scope, table) : h("li.pairing.vacant", { "aria-hidden": true })))));
  }
  return h("section.panel", h("h2", t("Bracket")),
    h("div.scroller.bracket", { tabindex: 0, role: "region", "aria-label": t("Bracket") }, Array.from({ length: rounds - first + 1 }, (_, i) => column(first + i))));
}
