/** @import { Data } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t, tParts } from "../ui/language.js";
import { submitButton, tabs } from "../ui/parts.js";
import { figure } from "../ui/words.js";
import { gamesSection, roomsSection, usersSection } from "./admin-lists.js";
import { nodesSection } from "./admin-nodes.js";

const REFRESH_MS = 2000;

/** @type {Record<string, (visit: Visit) => () => Child>} */
const SECTIONS = { rooms: roomsSection, users: usersSection, games: gamesSection, nodes: nodesSection };

/** @param {Data} [now] @param {Data} [before] @returns {[string, string, string][]} A name, a figure and a note. */
function gauges(now, before) {
  // They are drawn before their figures come, so that the buttons below do not jump.
  const count = (/** @type {string} */ key, unit = 1) => (now ? figure(Math.round(now[key] / unit)) : "–");
  const rate = (/** @type {string} */ key) => (now && before ? figure(Math.round((Math.max(0, now[key] - before[key]) * 1000) / (now.at - before.at))) : "–");
  return [
    [t("Online"), count("online"), t("{n} connected, {queued} queued", { n: count("connections"), queued: count("queued") })],
    [t("Rooms"), count("rooms"), t("{n} with a game, {awake} awake", { n: count("games"), awake: count("awake_games") })],
    [t("Steps a second"), rate("steps"), t("{n} since the start", { n: count("steps") })],
    [t("Commits a second"), rate("commits"), t("{n} failed since the start", { n: count("failed_commits") })],
    [t("Heap"), `${count("heap_bytes", 2 ** 20)} MiB`, t("{n} goroutines", { n: count("goroutines") })],
  ];
}

/** @param {Visit} visit */
function loadGauges({ app, client, onLeave }) {
  const attempt = new Attempt();
  /** @type {Data} */
  let now;
  /** @type {Data} */
  let before;
  const refresh = () => client.status === "online" && attempt.run(async () => {
    [now, before] = [{ ...(await app.api.get("admin/stats")), at: Date.now() }, now];
  }).then(app.redraw);
  refresh();
  const timer = setInterval(refresh, REFRESH_MS);
  onLeave(() => clearInterval(timer));
  return () => [
    attempt.problem(),
    now?.paused && h("p.problem", { role: "alert" }, t("The store is not taking writes, so all games are paused.")),
    h("dl.figures", gauges(now, before).map(([name, value, note]) => h("div.panel", h("dt", name), h("dd", h("b", value), h("small", note))))),
  ];
}

/** @type {Screen} */
export function adminScreen(visit) {
  const { app, client } = visit;
  if (!client.user.admin) {
    return () => h("section.panel.notice", h("h1", t("This needs the admin role")),
      h("p", tParts("The operator grants it to an account with {command}.", { command: h("code", "moonhall admin grant NAME") })));
  }
  const load = loadGauges(visit);
  const announcing = new Attempt();
  const announce = announcing.submit(({ text }, form) => app.api.post("admin/announce", { text }).then(() => form.reset()));
  let name = "rooms";
  let section = SECTIONS[name](visit);

  return () => [
    h("h1", t("Admin")),
    load(),
    h("form.panel.stack", { onsubmit: announce },
      h("div.inline", h("input", { name: "text", required: true, "aria-label": t("Announcement"), placeholder: t("Tell everyone online") }),
        submitButton(t("Announce"))),
      announcing.problem()),
    h("section.panel.stack.admin",
      tabs(t("Section"), [["rooms", t("Rooms")], ["users", t("Users")], ["games", t("Games")], ["nodes", t("Nodes")]], name, (chosen) => (section = SECTIONS[(name = chosen)](visit))),
      h("div.stack", { key: name }, section())),
  ];
}
