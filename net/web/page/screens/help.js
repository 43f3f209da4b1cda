/** @import { Data, GameInfo } from "../../sdk/index.js" */
/** @import { Surface } from "../surface.js" */
/** @import { Child } from "../ui/dom.js" */
import { drawIcons, iconsOf } from "../table/emblems.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { assetUrl, button, iconButton } from "../ui/parts.js";
import { humanized } from "../ui/words.js";
import { load } from "./common.js";

/** The dialog's own title is the h2. @type {Record<string, string | undefined>} */
const HEADINGS = { h1: "h3", h2: "h3", h3: "h4", h4: "h5", h5: "h6" };

/** @param {Data} node As the server has made it from Markdown. @param {string} gameId @returns {Child} */
function draw(node, gameId) {
  if (typeof node === "string") return node;
  const [tag, { href, src, alt, start }, ...children] = node;
  const props = { alt, start, src: src && assetUrl(gameId, src), ...(href && { href, target: "_blank", rel: "noopener noreferrer" }) };
  return h(HEADINGS[tag] ?? tag, props, children.map((/** @type {Data} */ child) => draw(child, gameId)));
}

/** The help covers the dock, and time runs on while it is read. @param {Surface} app */
function turnNotice(app) {
  const [ask] = app.client?.game?.asks ?? [];
  const back = button(t("Back to the game"), () => (app.dialog = null), { class: "primary small" });
  if (app.client?.game?.result) return h("div.your-turn", h("p", { role: "status" }, h("b", t("The game is over."))), back);
  return ask && h("div.your-turn", { "data-offline": app.client?.status !== "online" },
    ask.deadline !== null && countdown(ask.deadline),
    h("p", { role: "status" }, h("b", t("Your turn")), " ", ask.prompt ?? humanized(ask.name)),
    back);
}

/** @param {Surface} app @param {GameInfo} game */
function showHelp(app, { id, title, layout }) {
  const help = load(app, () => app.api.get(`games/${encodeURIComponent(id)}/help`));
  app.dialog = {
    title: t("How to play {title}", { title }),
    view: () => [
      h("div.help", { tabindex: 0, dir: "auto" }, help(({ nodes }) => nodes.map((/** @type {Data} */ node) => drawIcons(draw(node, id), iconsOf({ layout, game: id }))))),
      turnNotice(app),
    ],
  };
}

/** Nothing for a game that has no help. @param {Surface} app @param {string} gameId */
export function helpButton(app, gameId) {
  const game = app.client?.games.find(({ id }) => id === gameId);
  return game?.help && iconButton("help", t("How to play"), () => showHelp(app, game));
}
