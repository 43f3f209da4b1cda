// The queue of reports, and the log of what staff have done.
/** @import { Identity, Report, ReportedLine, StaffAct } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
import { feed } from "../ui/chat.js";
import { h } from "../ui/dom.js";
import { t, tParts } from "../ui/language.js";
import { badge, button, hueOf, nothingHere, personName, tabs } from "../ui/parts.js";
import { dateTime } from "../ui/words.js";
import { loadPages } from "./common.js";
import { Acts, isStaff, statusBadges } from "./moderate.js";
import { guestTag } from "./people.js";

/** @type {Record<StaffAct["kind"], string>} */
const ACTS = {
  mute: t("Mute in chat"), unmute: t("Let chat"), remove_line: t("Remove line"), rename: t("Change name"), ban: t("Ban"), unban: t("Unban"),
  close_report: t("Close report"), grant: t("Make moderator"), revoke: t("Take moderator role"),
};

/** @param {Identity} person */
const profileLink = (person) => (person.name ? h("a", { href: `#/user/${person.id}` }, personName(person.name), " ", h("code.muted", guestTag(person))) : t("A deleted user"));

/** @param {ReportedLine} line @param {Acts | false} acts Of its speaker, if the report is about them. */
const reportedLine = (line, acts) => h("div.reported", { key: line.line_id, class: acts && "theirs" },
  h("p.said", { style: { "--hue": hueOf(line.from) }, title: dateTime(line.at) },
    !["all", "hall"].includes(line.channel) && h("span.muted", `#${line.channel} `), personName(line.from), " ", h("bdi", line.text)),
  line.removed ? badge(t("Line removed")) : acts && acts.removeLine(line));

/** @param {Visit} visit @param {Report} report @param {() => unknown} reload */
function reportPanel(visit, { id, user, reporter, reason, chat, at, closed_at }, reload) {
  const { app } = visit;
  const acts = new Acts(app, user, reload);
  const close = () => app.once(() => app.api.post(`admin/reports/${id}/close`).then(reload));
  return h("article.panel.stack.report", { key: id },
    h("div", h("h2", profileLink(user)), h("small.muted", tParts("Reported by {name}", { name: profileLink(reporter) }), " · ", dateTime(at))),
    h("div.moves", statusBadges(user)),
    h("p", h("q", h("bdi", reason))),
    chat.length === 0 ? h("p.muted", t("No chat came with it.")) : feed(t("Chat"), chat.map((line) => reportedLine(line, line.user_id === user.id && acts))),
    h("div.moves", acts.all(visit, user), !closed_at && button(t("Close report"), close, { class: "primary small" })));
}

/** @param {StaffAct} act */
const logRow = ({ id, kind, by, user, reason, detail, at }) => h("li", { key: id }, h("div.grow",
  h("p", badge(ACTS[kind]), " ", profileLink(user)),
  detail && h("p", h("bdi", detail)),
  reason && h("p", h("q", h("bdi", reason))),
  h("small", by.id ? profileLink(by) : t("The command line"), " · ", dateTime(at))));

/** @type {Screen} */
export function moderationScreen(visit) {
  const { app, client } = visit;
  if (!isStaff(client.user)) return () => h("section.panel.notice", h("h1", t("This needs the moderator role")));
  let shown = "open";
  const fetchPages = () => (shown === "log" ? loadPages(app, "admin/log", "log") : loadPages(app, "admin/reports", "reports", { state: shown }));
  let pages = fetchPages();
  const show = (name = shown) => {
    shown = name;
    pages = fetchPages();
  };
  const reload = () => show();
  return () => h("div.narrow.moderation",
    h("header.heading", h("h1.grow", t("Moderation")), button(t("Refresh"), reload, { class: "small" })),
    tabs(t("Section"), [["open", t("Open reports")], ["closed", t("Closed reports")], ["log", t("Staff log")]], shown, show),
    pages((items) => {
      if (items.length === 0) return nothingHere(shown === "log" ? t("Nothing has been done yet.") : t("No reports."));
      return shown === "log" ? h("section.panel", h("ul.rows", items.map(logRow))) : items.map((report) => reportPanel(visit, report, reload));
    }));
}
