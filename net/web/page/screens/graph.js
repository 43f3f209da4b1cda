// The graph of a player's rating at one game.
/** @import { RatingPoint } from "../../sdk/index.js" */
/** @import { App } from "../app.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { date } from "../ui/words.js";
import { load } from "./common.js";

const MOST_GAMES = "200";

/** @param {RatingPoint[]} points */
function graph(points) {
  if (points.length === 0) return null;
  const ratings = [points[0].rating - points[0].change, ...points.map(({ rating }) => rating)].map(Math.round);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const line = ratings.map((rating, index) => `${index / points.length} ${low === high ? 0.5 : (high - rating) / (high - low)}`).join(" L");
  const label = t("Rating, from {first} to {last}", { first: ratings[0], last: ratings[points.length] });
  return h("div.graph", { role: "img", "aria-label": label },
    h("div.scale", h("small", high), h("small", low)),
    h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, h("path", { d: `M${line}` })),
    h("div.dates", h("small", date(points[0].at)), h("small", date(points[points.length - 1].at))));
}

/** Returns what draws a user's graph for a game, and fetches it when it is first drawn. @param {App} app @param {string} userPath */
export function ratingGraphs(app, userPath) {
  /** @type {Map<string, (view: typeof graph) => ReturnType<ReturnType<typeof load>>>} */
  const loaded = new Map();
  return (/** @type {string} */ game) => {
    const draw = loaded.get(game) ?? load(app, async () => (await app.api.get(`${userPath}/ratings/${encodeURIComponent(game)}`, { limit: MOST_GAMES })).ratings);
    loaded.set(game, draw);
    return draw(graph);
  };
}
