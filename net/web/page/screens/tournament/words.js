/** @import { Client, Identity, TournamentSummary, User } from "../../../sdk/index.js" */
import { botBadge } from "../../ui/bots.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { badge, personName } from "../../ui/parts.js";
import { turnLength } from "../../ui/words.js";
import { titleOf } from "../common.js";

/** @type {Record<string, string>} */
export const FORMATS = { swiss: t("Swiss"), knockout: t("Knockout"), round_robin: t("Round robin") };

/** @param {string} id */
export const tournamentPath = (id) => `tournament/${id}`;

/** The path of the tournament that a room is a table of, or else that of the hall. @param {{ group?: string }} room */
export const pathAround = ({ group = "" }) => (group.startsWith("tournament:") ? group.replace(":", "/") : "");

/** @param {{ group?: string }} room @param {boolean} primary */
export const backToTournament = (room, primary) =>
  pathAround(room) && h("a.button.next", { href: `#/${pathAround(room)}`, class: primary && "primary" }, t("Back to the tournament"));

/** @param {TournamentSummary} tournament */
export const isOver = ({ state }) => state === "finished" || state === "cancelled";

/** Its name goes with a deleted organiser. @param {Client} client @param {TournamentSummary} tournament */
export const nameOf = (client, { name, game }) => name || titleOf(client, game);

/** @param {Client} client @param {TournamentSummary} tournament */
export const kindOf = (client, { game, format, players = 2, turn_seconds }) =>
  [titleOf(client, game), FORMATS[format], players > 2 && t("Tables of {n}", { n: players }), turn_seconds ? turnLength(turn_seconds) : t("Live")].filter(Boolean).join(" · ");

/** @param {TournamentSummary} tournament */
export function stateBadge({ state, round, rounds }) {
  if (state === "open") return badge(t("Open to enter"), "good");
  if (state === "running") return badge(rounds ? t("Round {round} of {rounds}", { round, rounds }) : t("Round {round}", { round }), "accent");
  return badge(state === "finished" ? t("Finished") : t("Cancelled"));
}

/** @param {Identity} user */
export const shownName = ({ name }) => name || t("Deleted player");

/** @param {Identity} user */
export const userLink = (user) => (user.name ? h("a.person", { href: `#/user/${user.id}` }, personName(user.name), user.bot && [" ", botBadge(user)]) : h("span.person.muted", shownName(user)));

/** @param {Client & { user: User }} client @param {TournamentSummary} tournament */
export const mayDirect = ({ user }, tournament) => !isOver(tournament) && (tournament.organiser.id === user.id || Boolean(user.admin));
