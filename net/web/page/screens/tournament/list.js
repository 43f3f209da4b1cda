/** @import { TournamentSummary } from "../../../sdk/index.js" */
/** @import { Screen, Visit } from "../../app.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/language.js";
import { button, nothingHere, tabs } from "../../ui/parts.js";
import { dateTime } from "../../ui/words.js";
import { loadPages } from "../common.js";
import { organise } from "./organise.js";
import { kindOf, nameOf, stateBadge, tournamentPath } from "./words.js";

/** @param {Visit} visit @param {TournamentSummary} tournament */
const row = ({ client }, tournament) => h("li", { key: tournament.id },
  h("a.grow", { href: `#/${tournamentPath(tournament.id)}` },
    h("b", h("bdi", nameOf(client, tournament))),
    h("small", kindOf(client, tournament)),
    tournament.state === "open" && tournament.starts_at && h("small", t("Starts {time}", { time: dateTime(tournament.starts_at) }))),
  h("div.standing", stateBadge(tournament), h("small", t("{n} entered", { n: tournament.entrants }))));

/** @type {Screen} */
export function tournamentsScreen(visit) {
  const { app, client, param } = visit;
  /** @type {[string, string][]} */
  const kinds = [["open", t("Open to enter")], ["running", t("Under way")], ["finished", t("Finished")], ["yours", t("Yours")]];
  const kind = kinds.some(([name]) => name === param) ? param : "open";
  const pages = loadPages(app, "tournaments", "tournaments", kind === "yours" ? { user: client.user.id } : { state: kind });
  return () => h("div.narrow.tournament-list",
    h("header.heading", h("h1", t("Tournaments")), button([icon("plus"), t("New tournament")], () => organise(visit), { class: "primary" })),
    tabs(t("Tournaments"), kinds, kind, (chosen) => app.go(`tournaments/${chosen}`)),
    h("section.panel", pages((list) => (list.length === 0
      ? nothingHere(t("There are no such tournaments."))
      : h("ul.rows.tournaments", list.map((tournament) => row(visit, /** @type {TournamentSummary} */ (tournament))))))));
}

/** The hall's list of those that the user plays or organises, and that are not over. @param {Visit} visit */
export function yourTournaments(visit) {
  const { app, client } = visit;
  /** @type {TournamentSummary[]} */
  let list = [];
  app.api.get("tournaments", { user: client.user.id, state: "current" }).then(({ tournaments }) => {
    list = tournaments;
    app.redraw();
  }).catch(() => {}); // they are also under Tournaments
  return () => list.length > 0 && [
    h("h1", t("Your tournaments")),
    h("section.panel.yours", { "aria-label": t("Your tournaments") }, h("ul.rows.tournaments", list.map((tournament) => row(visit, tournament)))),
  ];
}
