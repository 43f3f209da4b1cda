/** @import { Tournament, TournamentStanding, TournamentTable } from "../../../sdk/index.js" */
/** @import { Visit } from "../../app.js" */
import { Refusal } from "../../../sdk/index.js";
import { isOver } from "./words.js";

export const ROWS = 50;
/** How many of a knockout's last rounds its bracket shows. */
const BRACKET_ROUNDS = 5;
const LIVE_POLL_MS = 2000;
const DAILY_POLL_MS = 10_000;
/** Holds the players of even the largest tournament to 200 requests a second. */
const POLL_MS_FOR_EACH_PLAYER = 5;

/** @param {Tournament | null} tournament */
const pauseFor = (tournament) => Math.max(tournament?.turn_seconds ? DAILY_POLL_MS : LIVE_POLL_MS, (tournament?.entrants ?? 0) * POLL_MS_FOR_EACH_PLAYER);

/** The first round of a tournament's bracket, or 0 if it has none. @param {Tournament} tournament */
export const bracketStart = ({ format, players, rounds }) => (format === "knockout" && players === 2 && rounds ? Math.max(1, rounds - BRACKET_ROUNDS + 1) : 0);

/** The parts of a tournament that are on screen, kept up to date while they are. */
export class Feed {
  /** @type {Tournament | null} */
  tournament = null;
  /** @type {TournamentStanding[]} */
  standings = [];
  /** @type {TournamentTable[]} */
  tables = [];
  /** @type {TournamentTable[][]} By round. */
  bracket = [];
  /** @type {Refusal | null} */
  refusal = null;
  /** Which pages are wanted. Round 0 is the latest. */
  wanted = { round: 0, tables: 0, standings: 0 };

  #visit;
  #onChange;
  #latest = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Visit} visit @param {(tournament: Tournament) => void} onChange */
  constructor(visit, onChange) {
    this.#visit = visit;
    this.#onChange = onChange;
    const refresh = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", refresh);
    visit.onLeave(visit.client.on("welcome", refresh));
    visit.onLeave(() => {
      document.removeEventListener("visibilitychange", refresh);
      clearTimeout(this.#timer);
      this.#latest++;
    });
    void this.refresh();
  }

  /** @param {Partial<Feed["wanted"]>} wanted */
  turnTo(wanted) {
    Object.assign(this.wanted, wanted);
    return this.refresh();
  }

  async refresh() {
    const turn = ++this.#latest;
    clearTimeout(this.#timer);
    const fetched = await this.#fetch().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { refusal: error }; // what is on screen stays
    });
    if (turn !== this.#latest) return;
    const { tournament, refusal } = Object.assign(this, fetched);
    const settled = refusal ? refusal.code === "not_found" : tournament && isOver(tournament);
    if (!settled) this.#timer = setTimeout(() => document.hidden || this.refresh(), pauseFor(tournament));
    this.#visit.app.redraw();
    if (tournament && !refusal) this.#onChange(tournament);
  }

  async #fetch() {
    const { app, param } = this.#visit;
    const { wanted } = this;
    const page = (round = 0, offset = 0) => /** @type {Promise<Tournament>} */ (app.api.get(`tournaments/${encodeURIComponent(param)}`, { round: `${round}`, offset: `${offset}`, limit: `${ROWS}` }));
    const tournament = await page(0, wanted.standings);
    const { tables } = wanted.round || wanted.tables !== wanted.standings ? await page(wanted.round, wanted.tables) : tournament;
    const bracket = [...this.bracket];
    for (let round = bracketStart(tournament); round > 0 && round <= tournament.round; round++) {
      if (!bracket[round]?.every(({ ending }) => ending)) bracket[round] = round === tournament.round && !wanted.standings ? tournament.tables : (await page(round)).tables;
    }
    return { tournament, standings: tournament.standings, tables, bracket, refusal: null };
  }
}
