/** @import { Contact, Identity, Relation } from "../../sdk/index.js" */
/** @import { Screen, Visit } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
import { Refusal } from "../../sdk/index.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { nothingHere } from "../ui/parts.js";
import { challengeButton } from "./challenge.js";
import { load } from "./common.js";
import { fetchContacts, guestTag, personFinder, personRow, relationMoves } from "./people.js";

/** How often the screen asks who is online. */
const PRESENCE_MS = 10_000;

/** @typedef {Exclude<Relation["relation"], "none">} Listed */
/** @type {Listed[]} */
const LISTED = ["friend", "received", "sent", "blocked"];

/** Keeps the user's lists up to date while the screen is open. @param {Visit} visit */
function followContacts({ app, client, onLeave }) {
  /** @type {Map<Listed, Contact[]>} */
  const lists = new Map();
  /** @param {Listed} relation */
  const fetchList = async (relation) => lists.set(relation, await (relation === "blocked" ? fetchContacts(app, "blocks") : fetchContacts(app, "friends", { relation })));
  /** @type {Promise<unknown>} One at a time, so that an older answer never lands on a newer one. */
  let last = Promise.resolve();
  /** @param {Listed[]} relations */
  function fetchLists(relations) {
    const fetching = last.then(() => Promise.all(relations.map(fetchList)));
    last = fetching.catch(() => {});
    return fetching;
  }
  /** @param {Listed[]} relations */
  const refresh = (relations) => fetchLists(relations).then(app.redraw, (error) => {
    if (!(error instanceof Refusal)) throw error; // the last lists stay, until the next welcome or news
  });
  const timer = setInterval(() => document.hidden || client.status !== "online" || refresh(["friend"]), PRESENCE_MS);
  onLeave(() => clearInterval(timer));
  onLeave(client.on("welcome", () => refresh(LISTED)));
  onLeave(client.on("relation", () => refresh(LISTED)));
  return load(app, () => fetchLists(LISTED).then(() => lists));
}

/** @type {Screen} */
export function friendsScreen(visit) {
  const { app, client } = visit;
  const contacts = followContacts(visit);
  const finder = personFinder(app);
  visit.onLeave(() => { // the list has told this news
    if (client.status !== "online") return;
    for (const notice of client.notices) if (notice.kind === "friend") app.report(client.dismiss(notice));
  });
  return () => h("div.narrow", h("header.heading", h("h1", t("Friends"))), contacts((lists) => {
    const relationOf = (/** @type {Identity} */ person) => LISTED.find((relation) => lists.get(relation)?.some(({ id }) => id === person.id)) ?? "none";
    /** @param {Listed} relation @param {string} title @param {Child} [ifEmpty] */
    function section(relation, title, ifEmpty) {
      const rows = (lists.get(relation) ?? []).map((person) => personRow(person, relation === "friend" ? challengeButton(visit, person) : relationMoves(app, person, relation)));
      return (rows.length > 0 || ifEmpty) && h("section.panel", { key: relation, "data-relation": relation }, h("header", h("h2", title)), rows.length > 0 ? h("ul.rows", rows) : ifEmpty);
    }
    return [
      section("received", t("Friend requests")),
      h("section.panel", { key: "find" }, h("header", h("h2", t("Find a player"))),
        finder((person) => [relationOf(person) !== "friend" && relationMoves(app, person, relationOf(person)), relationOf(person) !== "blocked" && challengeButton(visit, person)]),
        client.user.guest && h("small", t("Others find you as {name}, the guest {tag}.", { name: client.user.name, tag: guestTag(client.user) }))),
      section("friend", t("Your friends"), nothingHere(t("No friends yet. Find a player by name, or open their profile."))),
      section("sent", t("Requests that you have sent")),
      section("blocked", t("Blocked players")),
    ];
  }));
}
