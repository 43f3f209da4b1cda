/** @import { Data, RecordedGame, RoomSummary, User } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { SERVER } from "../server.js";
import { isOn } from "../site.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { badge, button, dataTable, nothingHere, personName } from "../ui/parts.js";
import { dateTime } from "../ui/words.js";
import { forfeitsIn, loadForfeits } from "./admin-forfeits.js";
import { confirmFirst, gamePicker, loadPages, titleOf } from "./common.js";
import { Acts, reasonField } from "./moderate.js";
import { roomName } from "./rooms.js";

/** @type {Record<string, string | undefined>} */
const STATE_TONES = { playing: "good", failed: "bad" };
/** @type {Record<string, string | undefined>} */
const STATES = { waiting: t("Waiting"), playing: t("Playing"), finished: t("Finished"), failed: t("Failed"), abandoned: t("Abandoned") };
/** @type {Record<string, [title: string, empty: string]>} */
const LISTS = { rooms: [t("Rooms"), t("No rooms.")], users: [t("Users"), t("No users.")], games: [t("Games"), t("No games.")] };

/** @param {string} state */
const stateBadge = (state) => badge(STATES[state] ?? state, STATE_TONES[state]);

const TAG_LENGTH = 4;
const KICKED = t("They lose their place in that room, and keep their other seats.");
const VOIDED = t("It counts for nobody, and its players get their points back. This cannot be undone.");
const VOIDED_ALL = t("Every game that they have finished counts for nobody, and the other players get their points back. This cannot be undone.");
const DELETED = t("They lose the games that they are playing, and their name, ratings and chat are gone for good. If they cheated, void their results first.");

/** Tells users of one name apart. A search finds it. @param {string} id */
const tagOf = (id) => `#${id.slice(-TAG_LENGTH)}`;

/** @param {{ name: string, user_id?: string }[]} seats */
const names = (seats) =>
  h("span.names", seats.map(({ name, user_id }, index) => [index > 0 && ", ", h("bdi", name), user_id && [" ", h("code.muted", tagOf(user_id))]]));

/** @param {AdminList} list @param {string} label @param {string} placeholder */
const searchBox = (list, label, placeholder) => h("input", {
  type: "search", "aria-label": label, placeholder, oninput: (/** @type {any} */ event) => list.reload({ ...list.query, search: event.target.value }),
});

/** @param {Visit} visit @param {{ game: string, version: string }} played */
const version = ({ client }, played) => [h("code", played.version), " ",
  client.games.some(({ id, version }) => id === played.game && version !== played.version) && badge(t("Old"))];

/** A list of the admin API, with its filter and with actions that reload it. */
class AdminList {
  /** @param {Visit} visit @param {string} name */
  constructor(visit, name) {
    const { app } = visit;
    this.visit = visit;
    this.app = app;
    this.name = name;
    /** @type {Record<string, string>} */
    this.query = {};
    this.pages = loadPages(app, `admin/${name}`, name);
  }

  reload(query = this.query) {
    this.query = query;
    this.pages = loadPages(this.app, `admin/${this.name}`, this.name, query);
  }

  /** @param {string} verb @param {string} whom @param {string} consequence @param {string} path @param {Child} [fields] */
  action(verb, whom, consequence, path, fields, question = t("{verb} {whom}?", { verb, whom })) {
    const act = (/** @type {Record<string, string>} */ values) => this.app.api.post(`admin/${this.name}/${path}`, values).then(() => this.reload());
    return button(verb, () => confirmFirst(this.app, question, consequence, verb, act, fields), { class: "small", "aria-label": `${verb} ${whom}` });
  }

  /**
   * An action that takes a user out of their games, and first says which.
   * @param {string} verb @param {User} user @param {string} consequence @param {string} path @param {string} [roomId] The only room that they lose.
   */
  removal(verb, { id, name }, consequence, path, roomId) {
    const whom = `${name} ${tagOf(id)}`;
    const act = (/** @type {Record<string, string>} */ values) => this.app.api.post(`admin/users/${id}/${path}`, { ...values, room_id: roomId }).then(() => this.reload());
    const ask = () => {
      const forfeits = loadForfeits(this.visit, id, roomId);
      confirmFirst(this.app, t("{verb} {whom}?", { verb, whom }), consequence, verb, act, () => [forfeits(), path !== "delete" && reasonField()]);
    };
    return button(verb, ask, { class: "small", "aria-label": `${verb} ${whom}` });
  }

  /** @param {Child} filter @param {string[]} headings @param {(item: Data) => Child[]} row */
  view(filter, headings, row) {
    return [
      h("div.inline.filter", filter, button(t("Refresh"), () => this.reload())),
      this.pages((items) => (items.length === 0 ? nothingHere(LISTS[this.name][1]) : h("div.with-actions", dataTable(LISTS[this.name][0], headings, items.map(row))))),
    ];
  }
}

/** @param {Visit} visit @param {AdminList} list */
const byGame = ({ client }, list) => gamePicker(client, list.query.game ?? "", (game) => list.reload({ ...list.query, game }), t("All games"));

/** Reaches a seat whose holder is looking elsewhere. @param {AdminList} list @param {RoomSummary} room */
function kickButton(list, room) {
  const people = room.seats.flatMap(({ name, user_id, left }) => (user_id && !left ? [{ id: user_id, name }] : []));
  let chosen = people[0]?.id;
  const fields = () => [
    h("label.field", h("span.label", t("Player")),
      h("select", { name: "user", value: chosen, onchange: (/** @type {any} */ event) => (chosen = event.target.value) },
        people.map(({ id, name }) => h("option", { value: id }, `${name} ${tagOf(id)}`)))),
    forfeitsIn(list.visit, [room], chosen), reasonField(),
  ];
  const kick = (/** @type {Record<string, string>} */ { user, reason }) =>
    list.app.api.post(`admin/users/${user}/kick`, { room_id: room.id, reason }).then(() => list.reload());
  const ask = () => confirmFirst(list.app, t("Kick whom?"), KICKED, t("Kick"), kick, fields);
  return people.length > 0 && button(t("Kick…"), ask, { class: "small", "aria-label": `${t("Kick…")} ${roomName(room)}` });
}

/** @param {Visit} visit */
export function roomsSection(visit) {
  const list = new AdminList(visit, "rooms");
  const search = searchBox(list, t("Search rooms"), t("Room, player or code"));
  return () => list.view([search, byGame(visit, list)], [t("Room"), t("Game"), t("Version"), t("State"), t("Players"), t("Actions")], (/** @type {RoomSummary} */ room) => [
    personName(roomName(room)), titleOf(visit.client, room.game), version(visit, room), stateBadge(room.state), names(room.seats),
    h("div.inline", kickButton(list, room),
      list.action(t("Close"), roomName(room), t("Everyone in it goes back to the hall. A running game is abandoned."), `${room.id}/close`, reasonField())),
  ]);
}

/** @param {Visit} visit @param {User} user */
function resetButton({ app }, { id, name }) {
  const title = t("Reset the password of {name}", { name });
  const issue = async () => {
    const { path } = await app.api.post(`admin/users/${id}/reset`);
    const link = { readonly: true, "aria-label": t("Reset link"), value: `${SERVER}${path}`, onfocus: (/** @type {any} */ event) => event.target.select() };
    app.dialog = { title, view: () => h("div.stack", h("p", t("Give them this link. It works once, within 24 hours.")), h("input", link)) };
  };
  const consequence = t("Whoever has the link gets the account, so make sure who is asking for it.");
  return button(t("Reset"), () => confirmFirst(app, t("Reset the password of {name}?", { name }), consequence, t("Make a link"), issue), { class: "small", "aria-label": title });
}

/** @param {Visit} visit */
export function usersSection(visit) {
  const list = new AdminList(visit, "users");
  const search = searchBox(list, t("Search users"), t("Name, #tag or id"));
  return () => list.view(search, [t("Name"), t("Kind"), t("Where"), t("Joined"), t("Actions")], (/** @type {User & { online: boolean, room_id?: string, seats?: number }} */ user) => [
    h("a", { href: `#/user/${user.id}` }, personName(user.name), " ", h("code.muted", tagOf(user.id))),
    user.banned ? badge(t("Banned"), "bad") : user.admin ? badge(t("Admin"), "accent") : user.moderator ? badge(t("Moderator"), "accent") : badge(user.guest ? t("Guest") : user.bot ? t("bot") : t("Account")),
    [user.online ? t("Online") : t("Offline"), user.room_id && t(", in a room"), Boolean(user.seats) && h("small", t("{n} {n|seat|seats}", { n: user.seats ?? 0 }))],
    dateTime(user.created_at),
    user.id !== visit.client.user.id && h("div.inline",
      user.room_id && list.removal(t("Kick"), user, KICKED, "kick", user.room_id),
      !user.guest && [isOn("password") && resetButton(visit, user), new Acts(visit.app, user, () => list.reload()).role(user)],
      user.banned
        ? list.action(t("Unban"), `${user.name} ${tagOf(user.id)}`, t("They can sign in and play again."), `${user.id}/unban`)
        : list.removal(t("Ban"), user, t("They are disconnected, and cannot come back until you unban them."), "ban"),
      list.action(t("Void results"), `${user.name} ${tagOf(user.id)}`, VOIDED_ALL, `${user.id}/void`, reasonField(), t("Void all results of {name}?", { name: user.name })),
      list.removal(t("Delete"), user, DELETED, "delete")),
  ]);
}

/** @param {Visit} visit */
export function gamesSection(visit) {
  const list = new AdminList(visit, "games");
  return () => list.view(byGame(visit, list), [t("Game"), t("Version"), t("State"), t("Players"), t("Began"), t("Actions")], (/** @type {RecordedGame & { problem?: string }} */ game) => [
    [titleOf(visit.client, game.game), h("small", h("code", game.id))], version(visit, game),
    game.voided ? badge(t("Voided")) : stateBadge(game.state), names(game.seats), dateTime(game.started_at),
    h("div.inline",
      game.state !== "playing" && h("a.button.small", { href: `#/replay/${game.id}` }, t("Replay")),
      ["finished", "abandoned"].includes(game.state) && !game.voided && list.action(t("Void"), `${titleOf(visit.client, game.game)} ${tagOf(game.id)}`, VOIDED, `${game.id}/void`, reasonField()),
      game.problem && button(t("Error"), () => (visit.app.dialog = { title: t("Why the game failed"), view: () => h("pre", game.problem) }), { class: "small" })),
  ]);
}
