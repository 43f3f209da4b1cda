/** @import { Client, Identity, PlayedGame, Relation, Standing } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
import { botBadge, markedName } from "../ui/bots.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { avatar, badge, nothingHere, personName } from "../ui/parts.js";
import { dateTime, fewNames, signed } from "../ui/words.js";
import { challengeButton } from "./challenge.js";
import { load, loadPages, titleOf } from "./common.js";
import { ratingGraphs } from "./graph.js";
import { record } from "./leaders.js";
import { isStaff, reportButton, staffPanel } from "./moderate.js";
import { blockButton, relationMoves } from "./people.js";

const OUTCOMES = { win: [t("Won"), "good"], loss: [t("Lost"), "bad"], draw: [t("Draw"), ""], none: [t("No result"), ""] };

/** @param {Client} client @param {PlayedGame} played */
function historyRow(client, played) {
  const [outcome, tone] = played.voided ? [t("Voided"), ""] : OUTCOMES[played.outcome ?? "none"];
  const others = played.seats.filter((_, index) => index + 1 !== played.seat).map(markedName);
  const change = Math.round(played.rating_change);
  return h("li", { key: played.id },
    h("div.grow",
      h("b", titleOf(client, played.game)),
      others.length > 0 && h("small", t("with {names}", { names: fewNames(others) })),
      h("small", dateTime(played.ended_at ?? played.started_at))),
    badge([outcome, change !== 0 && ` ${signed(change)}`], tone),
    h("a.button.small", { href: `#/replay/${played.id}` }, icon("play"), t("Replay")));
}

/** What can be done about another player. @param {Visit} visit */
function movesTowards(visit) {
  const { app, client, param, onLeave } = visit;
  /** @type {Relation | undefined} */
  let news;
  const stored = load(app, () => /** @type {Promise<Relation>} */ (app.api.get(`users/${encodeURIComponent(param)}/relation`)));
  onLeave(client.on("relation", (message) => message.user_id === param && (news = message)));
  return (/** @type {Identity} */ person) => stored((first) => {
    const { relation } = news ?? first;
    const open = relation !== "blocked";
    return h("div.moves", open && challengeButton(visit, person), relationMoves(app, person, relation), open && blockButton(app, person), reportButton(app, person));
  });
}

/** @type {Screen} */
export function profileScreen(visit) {
  const { app, client, param } = visit;
  const moves = param !== client.user.id && movesTowards(visit);
  const path = `users/${encodeURIComponent(param)}`;
  const staff = moves && isStaff(client.user) && staffPanel(visit);
  const fetchProfile = () => load(app, () => /** @type {Promise<{ user: Identity, standings: Standing[] | null }>} */ (app.api.get(path)));
  let profile = fetchProfile();
  const history = loadPages(app, `${path}/history`, "games");
  const graphOf = ratingGraphs(app, path);
  return () => h("div.narrow", profile(({ user, standings }) => [
    h("header.heading.person", avatar(user), h("div.grow", h("h1", personName(user.name)), user.guest && h("span.muted", t("Guest")), botBadge(user)),
      user.id === client.user.id && h("a.button.small", { href: "#/account" }, t("Account"))),
    moves && moves(user),
    staff && staff(() => (profile = fetchProfile())),
    Boolean(standings?.length) && h("dl.figures", standings?.map((standing) => h("div.panel",
      h("dt", titleOf(client, standing.game)),
      h("dd", h("b", standing.rated_games > 0 ? Math.round(standing.rating) : t("Unrated")), " ", standing.rated_games > 0 && standing.provisional && badge(t("Provisional")),
        h("small", record(standing)), standing.rated_games > 0 && graphOf(standing.game))))),
    h("section.panel", h("header", h("h2", t("History"))), history((games) =>
      games.length === 0 ? nothingHere(t("No finished games yet.")) : h("ul.rows", games.map((played) => historyRow(client, played))))),
  ]));
}
