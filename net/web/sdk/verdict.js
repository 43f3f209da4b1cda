/** @import { Data, Result, ScoreRow, Verdict } from "./index.js" */

/** @param {Data} value @returns {number[]} */
const seatsOf = (value) => (Array.isArray(value) && value.every((seat) => typeof seat === "number") ? value : []);

/** Points are keyed by seat, or listed in the order of the seats. @param {Data} row @returns {ScoreRow | null} */
function scoreRow(row) {
  if (typeof row?.label !== "string" || typeof row.points !== "object" || !row.points) return null;
  const entries = Object.entries(row.points).map(([key, points]) => [Number(key) + Number(Array.isArray(row.points)), points]);
  return entries.every(([seat, points]) => seat >= 1 && typeof points === "number") ? { label: row.label, points: Object.fromEntries(entries) } : null;
}

/** @param {Result | null} [result] @returns {Verdict} */
export function verdictOf(result) {
  const [winners, losers] = [seatsOf(result?.winners), seatsOf(result?.losers)];
  const rows = Array.isArray(result?.score_sheet) ? result.score_sheet.map(scoreRow) : [];
  const scoreSheet = rows.every((row) => row !== null) ? rows : [];
  return {
    winners, losers, scoreSheet,
    outcome: (seat) => (winners.includes(seat) ? "win" : winners.length > 0 || losers.includes(seat) ? "loss" : "draw"),
    total: (seat) => scoreSheet.reduce((sum, { points }) => sum + (points[seat] ?? 0), 0),
  };
}
