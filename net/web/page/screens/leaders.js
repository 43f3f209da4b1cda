/** @import { Standing } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, badge, nothingHere, personName } from "../ui/parts.js";
import { figure } from "../ui/words.js";
import { gamePicker, load } from "./common.js";

/** @param {Standing} standing */
export const record = ({ wins, losses, draws }) =>
  [t("{n} won", { n: figure(wins) }), t("{n} lost", { n: figure(losses) }), draws > 0 && t("{n} drawn", { n: figure(draws) })].filter(Boolean).join(" · ");

/** @param {Visit} visit @param {string} game @returns {Promise<Standing[]>} */
const fetchStandings = async ({ app }, game) => (await app.api.get(`leaderboard/${encodeURIComponent(game)}`)).standings ?? [];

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

/** @param {Visit} visit @param {Standing} standing @param {number} index */
const row = ({ client }, standing, index) => h("li", { "aria-current": standing.user.id === client.user.id, "data-provisional": standing.provisional },
  h("span.place", standing.provisional ? "–" : index + 1),
  avatar(standing.user),
  h("div.grow", h("a", { href: `#/user/${standing.user.id}` }, personName(standing.user.name)), h("small", record(standing))),
  h("div.standing", h("b.rating", Math.round(standing.rating)), standing.provisional && badge(t("Provisional"))));

/** @type {Screen} */
export function leadersScreen(visit) {
  const { app, client, param } = visit;
  const chosen = client.games.find(({ id }) => encodeURIComponent(id) === param)?.id;
  const board = load(app, async () => (chosen ? { game: chosen, list: await fetchStandings(visit, chosen) } : firstPlayed(visit)));
  return () => h("div.narrow", board(({ game, list }) => [
    h("header.heading", h("h1.grow", t("Leaderboard")), gamePicker(client, game, (id) => app.go(`leaders/${encodeURIComponent(id)}`))),
    h("section.panel", list.length === 0
      ? nothingHere(t("Nobody has a rating yet. Public games without bots are rated."))
      : h("ol.rows.leaders", list.map((standing, index) => row(visit, standing, index)))),
    list.some(({ provisional }) => provisional) && h("p.muted", t("A rating is provisional, and has no place, until its player has finished five rated games and has been here for a day.")),
  ]));
}
