/** @import { Standing } from "../../sdk/index.js" */
/** @import { Screen } from "../app.js" */
import { h } from "../ui/dom.js";
import { avatar, nothingHere, personName } from "../ui/parts.js";
import { figure } from "../ui/words.js";
import { gamePicker, load } from "./common.js";

/** @param {Standing} standing */
export const record = ({ wins, losses, draws }) => `${figure(wins)} won · ${figure(losses)} lost${draws > 0 ? ` · ${figure(draws)} drawn` : ""}`;

/** @type {Screen} */
export function leadersScreen({ app, client, param }) {
  const game = (client.games.find(({ id }) => encodeURIComponent(id) === param) ?? client.games[0])?.id ?? "";
  const standings = load(app, async () => /** @type {Standing[]} */ ((await app.api.get(`leaderboard/${encodeURIComponent(game)}`)).standings ?? []));
  return () => h("div.narrow",
    h("header.heading", h("h1.grow", "Leaderboard"), gamePicker(client, game, (chosen) => app.go(`leaders/${encodeURIComponent(chosen)}`))),
    h("section.panel", standings((list) => list.length === 0
      ? nothingHere("Nobody has a rating yet. Public games without bots are rated.")
      : h("ol.rows.leaders", list.map((standing, index) => h("li", { "aria-current": standing.user.id === client.user.id },
        h("span.place", index + 1),
        avatar(standing.user),
        h("div.grow", h("a", { href: `#/user/${standing.user.id}` }, personName(standing.user.name)), h("small", record(standing))),
        h("b.rating", Math.round(standing.rating))))))));
}
