/** @import { Tournament, TournamentStanding } from "../../../sdk/index.js" */
/** @import { Screen, Visit } from "../../app.js" */
import { roomPath } from "../../address.js";
import { SERVER } from "../../server.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t, tParts } from "../../ui/language.js";
import { avatar, badge, button, iconButton, nothingHere } from "../../ui/parts.js";
import { dateTime, fewNames, figure, whyRefused } from "../../ui/words.js";
import { alertsOffer } from "../alerts.js";
import { confirmFirst } from "../common.js";
import { stepOut } from "../hall.js";
import { helpButton } from "../help.js";
import { linkToCopy } from "../waiting.js";
import { Feed, ROWS } from "./feed.js";
import { bracketPanel, pager, roundPanel } from "./tables.js";
import { isOver, kindOf, mayDirect, nameOf, shownName, stateBadge, userLink } from "./words.js";

/** @type {Record<string, string | undefined>} */
const OUT = { withdrew: t("Withdrew"), absent: t("Absent"), removed: t("Removed"), beaten: t("Knocked out") };

/** The live tables to which this page has led its user. It does so once, so that they can come back and look. */
const opened = new Set();

/** @typedef {Visit & { feed: Feed, tournament: Tournament, ask: (verb: string, body?: object) => Promise<void> }} Scope */

/** @param {Tournament} tournament */
const tableToPlay = ({ state, your_table }) => (state === "running" && !your_table?.ending ? your_table : undefined);

/** What the user should know now. @param {Tournament} tournament */
function advice(tournament) {
  const { state, you, starts_at, turn_seconds } = tournament;
  if (state === "cancelled") return t("This tournament was cancelled.");
  if (state === "finished") return you?.place ? t("You finished in place {place} of {n}.", { place: you.place, n: tournament.entrants }) : null;
  if (you?.out === "removed") return t("You were removed from this tournament.");
  if (state === "open") {
    return [starts_at ? t("It starts by itself on {time}.", { time: dateTime(starts_at) }) : t("It starts when its organiser says so."), " ",
      you && (turn_seconds ? t("You have entered. Your games will be under “Your games”.") : t("You have entered. Be here at the start, and you are taken to your table."))];
  }
  if (!you) return t("Entries are closed, but you can watch any table.");
  if (you.out === "beaten") return t("You are knocked out, but you can watch any table.");
  if (you.out) return you.out === "absent" ? t("You did not come to your table, so you are no longer paired.") : t("You have withdrawn, so you are no longer paired.");
  if (tableToPlay(tournament)) return null;
  const next = tournament.round === tournament.rounds ? t("The tournament ends when all tables have finished.") : t("The next round begins when all tables have finished.");
  return [tournament.your_table?.ending === "bye" && [t("You have a bye in this round."), " "], next];
}

/** @param {Scope} scope */
function moves({ app, client, tournament, ask }) {
  const { state, you, format } = tournament;
  if (isOver(tournament)) return null;
  const table = tableToPlay(tournament);
  const mayReturn = format !== "knockout" && (you?.out === "withdrew" || you?.out === "absent");
  const cost = format === "knockout" ? t("You cannot come back. A game that has begun is played out.") : t("You are not paired until you come back. A game that has begun is played out.");
  const withdraw = () => (state === "open" ? app.once(() => ask("leave")) : confirmFirst(app, t("Withdraw from the tournament?"), cost, t("Withdraw"), () => ask("leave")));
  const cancel = () => confirmFirst(app, t("Cancel the tournament?"), t("It ends with no winner. Games that have begun are played out."), t("Cancel the tournament"), () => ask("cancel"));
  return h("div.moves",
    table?.room_id && h("a.button.primary", { href: `#/${roomPath(table.room_id)}` }, t("Go to your table")),
    mayReturn && button(t("Come back in"), () => app.once(() => ask("join")), { class: "primary" }),
    state === "open" && !you && button(t("Enter the tournament"), () => app.once(() => ask("join")), { class: "primary" }),
    state === "open" && mayDirect(client, tournament) && button(t("Start now"), () => app.once(() => ask("start")), { class: you && "primary" }),
    you && !you.out && button(t("Withdraw"), withdraw),
    mayDirect(client, tournament) && button(t("Cancel the tournament"), cancel, { class: "quiet" }));
}

/** @param {Scope} scope */
function overview(scope) {
  const { tournament, app, feed } = scope;
  const { state, organiser, you } = tournament;
  /** Nobody has won if nobody came. @param {TournamentStanding} standing */
  const hasWon = ({ place, points, out }) => place === 1 && points > 0 && !(out && tournament.format === "knockout");
  const winners = state === "finished" ? feed.standings.filter(hasWon).map(({ user }) => shownName(user)) : [];
  const said = advice(tournament);
  return h("section.panel.stack.overview",
    winners.length > 0 && h("p.champion", icon("trophy"), h("bdi", winners.length > 1 ? t("{names} share first place", { names: fewNames(winners) }) : t("{name} wins the tournament", { name: winners[0] }))),
    said && h("p", { role: "status" }, said),
    moves(scope),
    state === "open" && linkToCopy(app, `${SERVER}${location.hash}`),
    you && !you.out && !isOver(tournament) && alertsOffer(scope),
    h("small", tParts("Organised by {name}", { name: userLink(organiser) })));
}

/** @param {Scope} scope @param {TournamentStanding} standing */
function standingRow({ app, client, tournament, ask }, { user, place, points, buchholz, sonneborn_berger, out = "" }) {
  const begun = tournament.round > 0;
  const remove = () => confirmFirst(app, t("Remove {name} from the tournament?", { name: shownName(user) }), t("They get no place, and cannot enter again."), t("Remove"), () => ask("remove", { user_id: user.id }));
  return h("li", { key: user.id, "aria-current": user.id === client.user.id, "data-place": tournament.state === "finished" && place },
    begun && h("span.placing", place || "–"),
    avatar({ ...user, name: shownName(user) }),
    h("div.grow", userLink(user),
      begun && tournament.format !== "knockout" && h("small", t("Tie-breaks: {first}, {second}", { first: figure(buchholz), second: figure(sonneborn_berger) }))),
    OUT[out] && badge(OUT[out]),
    begun && h("b.rating", figure(points)),
    mayDirect(client, tournament) && out !== "removed" && user.id !== client.user.id && iconButton("close", t("Remove {name}", { name: shownName(user) }), remove));
}

/** @param {Scope} scope */
function standingsPanel(scope) {
  const { feed, tournament } = scope;
  const { you, entrants } = tournament;
  const title = tournament.round > 0 ? t("Standings") : t("Players");
  const elsewhere = you && !feed.standings.some(({ user }) => user.id === you.user.id);
  const offset = feed.wanted.standings;
  return h("section.panel", { key: "standings", "aria-label": title },
    h("header", h("h2.grow", title), h("span.muted", t("{n} entered", { n: entrants }))),
    entrants === 0 ? nothingHere(t("Nobody has joined yet")) : h("ol.rows.entrants", feed.standings.map((standing) => standingRow(scope, standing)), elsewhere && standingRow(scope, you)),
    pager(offset, offset + ROWS < entrants, (standings) => feed.turnTo({ standings })));
}

/** @type {Screen} */
export function tournamentScreen(visit) {
  const { app, client, param } = visit;
  const { room } = client;
  // A live table that waits or plays must go on seeing its player.
  if (room && client.you.length > 0 && !room.turn_seconds && (room.state === "waiting" || room.state === "playing")) opened.add(room.id);
  else stepOut(visit);
  const feed = new Feed(visit, async (tournament) => {
    const roomId = !tournament.turn_seconds && !tournament.you?.out && tableToPlay(tournament)?.room_id;
    if (!roomId || opened.has(roomId) || roomId === room?.id) return;
    opened.add(roomId);
    const held = await app.seats.holds(roomId); // its room may have closed, or they may have left it
    if (held && app.screenName === "tournament") app.open(roomPath(roomId));
  });
  /** @type {Scope["ask"]} */
  const ask = async (verb, body) => {
    await app.api.post(`tournaments/${encodeURIComponent(param)}/${verb}`, body);
    await feed.refresh();
  };
  return () => {
    const { tournament, refusal } = feed;
    if (!tournament) {
      return h("div.nothing", refusal ? [h("p.problem", { role: "alert" }, whyRefused(refusal)), h("a.button", { href: "#/tournaments" }, t("Tournaments"))] : h("span.spinner", { role: "img", "aria-label": t("Loading") }));
    }
    const scope = { ...visit, feed, tournament, ask };
    return h("div.narrow.tournament", { "data-state": tournament.state },
      h("header.heading", h("h1.grow", h("bdi", nameOf(client, tournament))), stateBadge(tournament), helpButton(app, tournament.game)),
      h("p.muted", kindOf(client, tournament)),
      overview(scope), bracketPanel(scope), isOver(tournament) ? [standingsPanel(scope), roundPanel(scope)] : [roundPanel(scope), standingsPanel(scope)]);
  };
}
