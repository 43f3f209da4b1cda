/** @import { Standing } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, badge, nothingHere, personName, tabs } from "../ui/parts.js";
import { figure, signed } from "../ui/words.js";
import { gamePicker, load } from "./common.js";

/** @param {Standing} standing */
export const record = ({ wins, losses, draws }) =>
  [t("{n} won", { n: figure(wins) }), t("{n} lost", { n: figure(losses) }), draws > 0 && t("{n} drawn", { n: figure(draws) })].filter(Boolean).join(" · ");

/** @param {Visit} visit @param {string} game @returns {Promise<Standing[]>} */
const fetchStandings = async ({ app }, game, period = "all") => (await app.api.get(`leaderboard/${encodeURIComponent(game)}`, { period })).standings ?? [];

/** The first game that has ratings, beginning with those that the user has played most. @param {Visit} visit */
async function firstPlayed(visit) {
  const { app, client } = visit;
  /** @type {Standing[]} */
  const own = (await app.api.get(`users/${client.user.id}`)).standings ?? [];
  const played = (/** @type {string} */ id) => own.find(({ game }) => game === id)?.rated_games ?? 0;
  const games = client.games.map(({ id }) => id).sort((a, b) => played(b) - played(a));
  for (const game of games) {
    const list = await fetchStandings(visit, game);
    if (list.length > 0) return { game, list };
  }
  return { game: games[0] ?? "", list: [] };
}

/** @param {Visit} visit @param {Standing} standing @param {number} index @param {boolean} ofMonth */
const row = ({ client }, standing, index, ofMonth) => h("li", { "aria-current": standing.user.id === client.user.id, "data-provisional": standing.provisional },
  h("span.place", standing.provisional ? "–" : index + 1),
  avatar(standing.user),
  h("div.grow", h("a", { href: `#/user/${standing.user.id}` }, personName(standing.user.name)), h("small", record(standing))),
  h("div.standing", h("b.rating", ofMonth ? signed(standing.gain ?? 0) : Math.round(standing.rating)), standing.provisional && badge(t("Provisional"))));

/** @type {Screen} */
export function leadersScreen(visit) {
  const { app, client, param } = visit;
  const chosen = client.games.find(({ id }) => encodeURIComponent(id) === param)?.id;
  const ofMonth = Boolean(chosen) && location.hash.endsWith("/month");
  const period = ofMonth ? "month" : "all";
  const show = (/** @type {string} */ game, /** @type {string} */ span) => app.go(`leaders/${encodeURIComponent(game)}/${span}`);
  const board = load(app, async () => (chosen ? { game: chosen, list: await fetchStandings(visit, chosen, period) } : firstPlayed(visit)));
  return () => h("div.narrow", board(({ game, list }) => [
    h("header.heading", h("h1.grow", t("Leaderboard")), gamePicker(client, game, (id) => show(id, period))),
    tabs(t("Period"), [["all", t("All time")], ["month", t("This month")]], period, (span) => show(game, span)),
    h("section.panel", list.length === 0
      ? nothingHere(ofMonth ? t("Nobody has finished a rated game this month.") : t("Nobody has a rating yet. Public games without bots are rated."))
      : h("ol.rows.leaders", list.map((standing, index) => row(visit, standing, index, ofMonth)))),
    ofMonth && h("p.muted", t("Players are ranked by the rating that they have gained this month.")),
    list.some(({ provisional }) => provisional) && h("p.muted", t("A rating is provisional, and has no place, until its player has finished five rated games and has been here for a day.")),
  ]));
}
