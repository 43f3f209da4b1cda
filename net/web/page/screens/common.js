// What several screens share.
/** @import { Client, Data, GameInfo } from "../../sdk/index.js" */
/** @import { App } from "../app.js" */
/** @import { Surface } from "../surface.js" */
/** @import { Child } from "../ui/dom.js" */
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { assetUrl, button, forReaders, hueOf, submitButton } from "../ui/parts.js";

export const PAGE_SIZE = 25;

/** @param {Client} client @param {string} gameId */
export const titleOf = (client, gameId) => client.games.find(({ id }) => id === gameId)?.title ?? gameId;

/** @param {Pick<GameInfo, "id" | "title" | "layout">} game */
export const cover = ({ id, title, layout }) =>
  h("div.cover", { style: { "--hue": hueOf(id) }, "aria-hidden": true },
    layout?.cover ? h("img", { src: assetUrl(id, layout.cover), alt: "" }) : h("span", [...title][0]));

/** @param {Client} client @param {string} chosen @param {(gameId: string) => unknown} choose @param {string} [all] The label for no game. */
export const gamePicker = (client, chosen, choose, all) =>
  h("select", { "aria-label": t("Game"), value: chosen, onchange: (/** @type {any} */ event) => choose(event.target.value) },
    all && h("option", { value: "" }, all),
    client.games.map(({ id, title }) => h("option", { key: id, value: id }, title)));

/**
 * @param {Surface} app @param {string} title @param {Child} consequence @param {string} verb
 * @param {(values: Record<string, string>) => Promise<unknown>} act Gets the values of the fields. @param {Child | (() => Child)} [fields]
 */
export function confirmFirst(app, title, consequence, verb, act, fields) {
  const attempt = new Attempt();
  const onsubmit = attempt.submit((values) => app.closeDialogAfter(act(values)));
  app.dialog = {
    title,
    view: () => h("form.stack", { onsubmit }, h("p", consequence), typeof fields === "function" ? fields() : fields, attempt.problem(),
      h("div.moves", button(t("Cancel"), () => (app.dialog = null)), submitButton(verb, { class: "danger" }))),
  };
}

/**
 * Something that is fetched as a screen opens.
 * @template T @param {Surface} app @param {() => Promise<T>} fetch
 * @returns {(view: (value: T) => Child) => Child} Draws it, or why it is not there.
 */
export function load(app, fetch) {
  const attempt = new Attempt();
  /** @type {T | undefined} */
  let value;
  const run = () => attempt.run(async () => (value = await fetch()));
  run().then(app.redraw);
  return (view) => {
    if (value !== undefined) return view(value);
    return h("div.nothing", attempt.problem() ?? h("span.spinner", { role: "img", "aria-label": t("Loading") }),
      attempt.refusal?.code === "offline" && button(t("Try again"), run));
  };
}

/**
 * A list of the API that is fetched a page at a time.
 * @param {App} app @param {string} path @param {string} key Of the list in a reply. @param {Record<string, string>} [query]
 */
export const loadPages = (app, path, key, query) => loadPagesOf(app, async (page) => (await app.api.get(path, { ...query, ...page }))[key]);

/**
 * @param {App} app @param {(page: Record<string, string>) => Promise<Data[] | undefined>} fetchPage
 * @returns {(view: (items: Data[]) => Child) => Child}
 */
export function loadPagesOf(app, fetchPage) {
  const more = new Attempt();
  /** @type {Data[]} */
  const items = [];
  let ended = false;
  async function next() {
    const page = (await fetchPage({ limit: String(PAGE_SIZE), after: items.at(-1)?.id ?? "" })) ?? [];
    items.push(...page);
    ended = page.length < PAGE_SIZE;
    return items;
  }
  const first = load(app, next);
  return (view) => first(() => [view(items), more.problem(), !ended && button(t("Show more"), () => more.run(next), { class: "more" })]);
}

/** Stands in for the navigation, which a phone hides at a table. @param {number} [waiting] Games that wait for the player. */
export const wayOut = (waiting = 0) =>
  h("a.button.quiet.round.way-out", { href: "#/", title: t("To the hall") }, icon("previous"), forReaders(t("To the hall")), waiting > 0 && h("span.turns", waiting));
