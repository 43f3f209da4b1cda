/** @import { Client, Identity, PlayedGame, Standing } from "../../sdk/index.js" */
/** @import { Screen } from "../app.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { avatar, badge, nothingHere, personName } from "../ui/parts.js";
import { dateTime, fewNames, signed } from "../ui/words.js";
import { load, loadPages, titleOf } from "./common.js";
import { ratingGraphs } from "./graph.js";
import { record } from "./leaders.js";

const OUTCOMES = { win: [t("Won"), "good"], loss: [t("Lost"), "bad"], draw: [t("Draw"), ""], none: [t("No result"), ""] };

/** @param {Client} client @param {PlayedGame} played */
function historyRow(client, played) {
  const [outcome, tone] = played.voided ? [t("Voided"), ""] : OUTCOMES[played.outcome ?? "none"];
  const others = played.seats.filter((_, index) => index + 1 !== played.seat).map(({ name }) => name);
  const change = Math.round(played.rating_change);
  return h("li", { key: played.id },
    h("div.grow",
      h("b", titleOf(client, played.game)),
      others.length > 0 && h("small", t("with {names}", { names: fewNames(others) })),
      h("small", dateTime(played.ended_at ?? played.started_at))),
    badge([outcome, change !== 0 && ` ${signed(change)}`], tone),
    h("a.button.small", { href: `#/replay/${played.id}` }, icon("play"), t("Replay")));
}

/** @type {Screen} */
export function profileScreen({ app, client, param }) {
  const path = `users/${encodeURIComponent(param)}`;
  const profile = load(app, () => /** @type {Promise<{ user: Identity, standings: Standing[] | null }>} */ (app.api.get(path)));
  const history = loadPages(app, `${path}/history`, "games");
  const graphOf = ratingGraphs(app, path);
  return () => h("div.narrow", profile(({ user, standings }) => [
    h("header.heading.person", avatar(user), h("div.grow", h("h1", personName(user.name)), user.guest && h("span.muted", t("Guest"))),
      user.id === client.user.id && h("a.button.small", { href: "#/account" }, t("Account"))),
    Boolean(standings?.length) && h("dl.figures", standings?.map((standing) => h("div.panel",
      h("dt", titleOf(client, standing.game)),
      h("dd", h("b", standing.rated_games > 0 ? Math.round(standing.rating) : t("Unrated")), " ", standing.rated_games > 0 && standing.provisional && badge(t("Provisional")),
        h("small", record(standing)), standing.rated_games > 0 && graphOf(standing.game))))),
    h("section.panel", h("header", h("h2", t("History"))), history((games) =>
      games.length === 0 ? nothingHere(t("No finished games yet.")) : h("ul.rows", games.map((played) => historyRow(client, played))))),
  ]));
}
