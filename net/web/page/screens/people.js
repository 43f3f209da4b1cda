// Other players: how to find one, and what to do about them.
/** @import { Contact, Identity, Relation } from "../../sdk/index.js" */
/** @import { App } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { Attempt } from "../ui/attempt.js";
import { block } from "../ui/blocks.js";
import { botBadge } from "../ui/bots.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, button, personName } from "../ui/parts.js";
import { confirmFirst } from "./common.js";

const LARGEST_PAGE = 200;

/** A whole list of contacts, which the server keeps short. @param {App} app @param {"friends" | "blocks"} path @param {Record<string, string>} [query] */
export async function fetchContacts({ api }, path, query) {
  /** @type {Contact[]} */
  const all = [];
  let page;
  do {
    page = (await api.get(path, { ...query, limit: String(LARGEST_PAGE), after: all.at(-1)?.id ?? "" }))[path];
    all.push(...page);
  } while (page.length === LARGEST_PAGE);
  return all.sort((a, b) => Number(b.online) - Number(a.online) || a.name.localeCompare(b.name));
}

/** Tells guests of one name apart. @param {Identity} person */
export const guestTag = ({ id }) => `#${id.slice(-4)}`;

/** @param {Identity & { online?: boolean }} person @param {Child} moves */
export const personRow = (person, moves) => h("li.contact", { key: person.id },
  avatar(person),
  h("div.grow",
    h("a", { href: `#/user/${person.id}` }, personName(person.name)),
    h("small", person.online && h("span.present", t("Online")), person.guest && h("span", t("Guest"), " ", guestTag(person)), botBadge(person))),
  h("div.moves", moves));

/** Finds players by name. @param {App} app @returns {(moves: (person: Identity) => Child) => Child} */
export function personFinder(app) {
  const attempt = new Attempt();
  /** @type {Identity[] | null} */
  let found = null;
  const onsubmit = attempt.submit(async ({ name }) => {
    found = null;
    /** @type {Identity[]} */
    const users = (await app.api.get("users", { name, limit: String(LARGEST_PAGE) })).users;
    found = users.filter(({ id }) => id !== app.client?.user?.id).sort((a, b) => Number(a.guest) - Number(b.guest));
  });
  return (moves) => h("div.finder",
    h("form.inline", { onsubmit },
      h("input", { name: "name", required: true, maxlength: 32, autocomplete: "off", enterkeyhint: "search", "aria-label": t("A player’s name"), placeholder: t("A player’s name") }),
      h("button.button", t("Find"))),
    attempt.problem(),
    found && (found.length === 0 ? h("p.muted", { role: "status" }, t("Nobody else has that name. Type all of it.")) : h("ul.rows", found.map((person) => personRow(person, moves(person))))));
}

/** The buttons that move a friendship on, or end a block. @param {App} app @param {Identity} person @param {Relation["relation"]} relation */
export function relationMoves(app, { id, name }, relation) {
  const ask = () => app.api.post("friends", { user_id: id });
  const remove = () => app.api.post(`friends/${id}/remove`);
  /** @param {string} label @param {() => Promise<unknown>} work */
  const move = (label, work, kind = "") => button(label, () => app.once(work), { key: label, class: `small ${kind}` });
  return {
    none: () => move(t("Add friend"), ask),
    sent: () => move(t("Cancel request"), remove),
    received: () => [move(t("Decline"), remove, "quiet"), move(t("Accept as a friend"), ask, "primary")],
    friend: () => button(t("Remove friend"), () => confirmFirst(app, t("Remove {name}", { name }), t("You will no longer see when the other is online."), t("Remove friend"), remove), { class: "small" }),
    blocked: () => move(t("Unblock"), () => app.api.post(`blocks/${id}/remove`)),
  }[relation]();
}

/** @param {App} app @param {Identity} person */
export const blockButton = (app, person) => button(t("Block"), () => confirmFirst(app, t("Block {name}", { name: person.name }),
  t("You get none of their chat, challenges or friend requests, and a queue never matches you. They are not told."), t("Block"), () => block(person)), { class: "quiet small" });
