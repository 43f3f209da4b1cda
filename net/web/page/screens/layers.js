// What any page has round and over its screen.
/** @import { Client } from "../../sdk/index.js" */
/** @import { Surface } from "../surface.js" */
/** @import { Child } from "../ui/dom.js" */
import { kept } from "../../sdk/storage.js";
import { timeoutNotice } from "../table/timeout.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { iconButton } from "../ui/parts.js";

const THEME_KEY = "moonhall:theme";

document.documentElement.dataset.theme = kept.getItem(THEME_KEY) ?? "";

function switchTheme() {
  const { dataset } = document.documentElement;
  const [system, other] = matchMedia("(prefers-color-scheme: dark)").matches ? ["dark", "light"] : ["light", "dark"];
  dataset.theme = (dataset.theme || system) === system ? other : "";
  kept.setItem(THEME_KEY, dataset.theme);
}

export const themeButton = () => iconButton("theme", t("Switch between light and dark"), switchTheme);

/** A screen with a table takes the whole window. @param {Child} screen @param {Client | null} client */
export function markTable(screen, client) {
  if (/** @type {unknown[]} */ ([screen]).flat().some((part) => part instanceof Element && part.matches(".table"))) document.body.dataset.table = client?.room?.state ?? "";
  else delete document.body.dataset.table;
}

/** @param {Surface} app @param {NonNullable<Surface["dialog"]>} dialog */
function modal(app, dialog) {
  const close = (/** @type {Event} */ event) => /** @type {Element} */ (event.currentTarget).closest("dialog")?.close();
  return h("dialog", {
    key: dialog.title, "aria-label": dialog.title,
    created: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
    onclose: () => app.dialog === dialog && (app.dialog = null),
  }, h("header", h("h2", dialog.title)), timeoutNotice(app.client?.game), dialog.view(), iconButton("close", t("Close"), close));
}

/** @param {Surface} app */
export const layers = (app, withDialog = true) => [
  app.dialog && withDialog && modal(app, app.dialog),
  h("div.toasts", { role: "status" }, app.toasts.map((toast) =>
    h("p.toast", { key: toast.text, class: toast.level }, h("span", toast.text), iconButton("close", t("Dismiss"), () => app.dismiss(toast))))),
];
