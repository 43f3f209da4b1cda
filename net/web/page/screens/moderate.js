// The buttons that report a player, and those with which staff act on one.
/** @import { ChatLine, User } from "../../sdk/index.js" */
/** @import { App, Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { badge, button, field } from "../ui/parts.js";
import { speakers } from "../ui/speakers.js";
import { dateTime } from "../ui/words.js";
import { loadForfeits } from "./admin-forfeits.js";
import { confirmFirst, load } from "./common.js";

/** @typedef {{ id: string, name: string }} Person */

const MAX_REASON_LENGTH = 200;
const MAX_REPORT_LENGTH = 500;
/** @type {[minutes: number, label: string][]} */
const MUTES = [[10, t("10 minutes")], [60, t("An hour")], [1440, t("A day")], [10_080, t("A week")], [43_200, t("30 days")]];

/** @param {User | null | undefined} user */
export const isStaff = (user) => Boolean(user?.admin || user?.moderator);

export const reasonField = () => field(t("Reason"), { name: "reason", maxlength: MAX_REASON_LENGTH, autocomplete: "off" }, t("They are shown this, with your name."));

/** @param {App} app @param {Person} person */
export function reportButton(app, { id, name }) {
  const send = async (/** @type {Record<string, string>} */ { reason }) => {
    await app.api.post("reports", { user_id: id, reason });
    app.toast(t("Your report has gone to the moderators."));
  };
  const ask = () => confirmFirst(app, t("Report {name}", { name }), t("The moderators get the recent chat that you could read. {name} is not told.", { name }), t("Send report"), send,
    () => field(t("What happened?"), { name: "reason", required: true, maxlength: MAX_REPORT_LENGTH, autocomplete: "off" }));
  return button(t("Report"), ask, { class: "quiet small" });
}

/** Staff's buttons about one user. Each asks first. */
export class Acts {
  #app;
  #person;
  #done;

  /** @param {App} app @param {Person} person @param {() => unknown} [done] Follows each act. */
  constructor(app, person, done = () => {}) {
    this.#app = app;
    this.#person = person;
    this.#done = done;
  }

  /**
   * @param {string} verb @param {Child} consequence @param {string} path @param {() => Child} [fields]
   * @param {(values: Record<string, string>) => object} [body]
   */
  #ask(verb, consequence, path, fields, body = (values) => values) {
    const act = (/** @type {Record<string, string>} */ values) => this.#app.api.post(`admin/users/${this.#person.id}/${path}`, body(values)).then(this.#done);
    confirmFirst(this.#app, t("{act}: {name}", { act: verb, name: this.#person.name }), consequence, verb, act, fields);
  }

  /** @param {string} verb @param {Child} consequence @param {string} path @param {() => Child} [fields] @param {(values: Record<string, string>) => object} [body] */
  #button(verb, consequence, path, fields, body) {
    return button(verb, () => this.#ask(verb, consequence, path, fields, body), { key: path, class: "small" });
  }

  mute() {
    const fields = () => [
      h("label.field", h("span.label", t("For how long")), h("select", { name: "minutes" }, MUTES.map(([value, label]) => h("option", { value }, label)))),
      reasonField(),
    ];
    return this.#button(t("Mute in chat"), t("They can play, but cannot chat or change their name."), "mute", fields, ({ minutes, reason }) => ({ minutes: Number(minutes), reason }));
  }

  /** @param {ChatLine} line */
  removeLine({ line_id, text }) {
    return this.#button(t("Remove line"), h("q", h("bdi", text)), "remove_line", reasonField, ({ reason }) => ({ line_id, reason }));
  }

  /** Only an admin may look up the games that a ban would forfeit. @param {Visit} visit */
  #ban(visit) {
    const ask = () => {
      const forfeits = visit.client.user.admin ? loadForfeits(visit, this.#person.id) : () => null;
      const consequence = t("They lose their games and their chat, and cannot come back. For a day, new guests from their address cannot chat.");
      this.#ask(t("Ban"), consequence, "ban", () => [forfeits(), reasonField()]);
    };
    return button(t("Ban"), ask, { key: "ban", class: "small" });
  }

  /** All that the visitor may do. @param {Visit} visit @param {User} user */
  all(visit, user) {
    const { admin, id } = visit.client.user;
    const newName = () => [field(t("New name"), { name: "name", required: true, maxlength: 32, autocomplete: "off" }), reasonField()];
    return user.id !== id && (admin || !isStaff(user)) && [
      isMuted(user) ? this.#button(t("Let chat"), t("They can chat again."), "unmute") : this.mute(),
      this.#button(t("Change name"), t("A game that has begun keeps the old name."), "rename", newName),
      user.banned ? this.#button(t("Unban"), t("They can sign in and play again."), "unban") : this.#ban(visit),
    ];
  }

  /** @param {User} user */
  role({ moderator }) {
    const consequence = t("A moderator reads reports, and can mute, rename and ban players.");
    return moderator ? this.#button(t("Take moderator role"), consequence, "revoke_moderator") : this.#button(t("Make moderator"), consequence, "grant_moderator");
  }
}

/** @param {User} user */
const isMuted = ({ muted_until = 0 }) => muted_until > Date.now();

/** @param {User} user */
export const statusBadges = (user) => [
  user.admin && badge(t("Admin"), "accent"), user.moderator && badge(t("Moderator"), "accent"), user.banned && badge(t("Banned"), "bad"),
  isMuted(user) && badge(t("Cannot chat until {time}", { time: dateTime(user.muted_until ?? 0) }), "bad"),
];

/** What staff see on another's profile. @param {Visit} visit */
export function staffPanel(visit) {
  const { app, client, param } = visit;
  const fetchUser = () => load(app, async () => /** @type {User} */ ((await app.api.get(`admin/users/${encodeURIComponent(param)}`)).user));
  let stored = fetchUser();
  /** @param {() => unknown} changed */
  return (changed) => h("section.panel.stack.staff", h("h2", t("Moderation")), stored((user) => {
    const acts = new Acts(app, user, () => [(stored = fetchUser()), changed()]);
    return [h("div.moves", statusBadges(user)), h("div.moves", acts.all(visit, user), client.user.admin && !user.guest && acts.role(user))];
  }));
}

/** Adds to every chat's buttons, and keeps the user's own name and role up to date. @param {App} app */
export function offerModeration(app) {
  const { client } = app;
  speakers.moves = (line) => {
    const person = { id: line.user_id, name: line.from };
    const acts = new Acts(app, person);
    return isStaff(client?.user) ? [acts.removeLine(line), acts.mute()] : reportButton(app, person);
  };
  client?.on("notice", ({ kind }) => {
    if (kind !== "moderated") return;
    app.api.get("me").then(({ user }) => user.id === client.user?.id && (client.user = user)).then(app.redraw, () => {}); // the next welcome has it too
  });
}
