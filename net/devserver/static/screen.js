// One screen of the Fit tab. It is a frame, so that the page's styles see a window of a player's size.
/** @import { Sight } from "./types.js" */
import { flawsOfPage } from "../page/flaws/flaws.js";
import { Table } from "../page/table/table.js";
import { h, mount } from "../page/ui/dom.js";
import { t, translations } from "../page/ui/language.js";
import { languagePicker } from "../page/ui/languages.js";
import { button } from "../page/ui/parts.js";
import { Refusal, applyStep } from "../sdk/index.js";

const refuse = () => Promise.reject(new Refusal("invalid", "this is only for looking; play under Table"));
const table = new Table({ answer: refuse, pass: refuse, act: refuse, undo: refuse, chat: refuse, rematch: refuse, leave: refuse });
let title = "";
let checks = 0;

// The bars round the table do nothing, but take the room that a player's do.
const redraw = mount(document.body, () => [
  h("header.masthead", { inert: true }, h("span.brand", "Moonhall"), h("nav", h("a", t("Hall"))), languagePicker()),
  h("main", { "data-screen": "room" },
    h("header.heading", h("div.grow", h("h1", title)), button(t("Leave"), () => {}, { class: "small" })),
    table.element),
]);

async function check() {
  const number = ++checks;
  const flaws = await flawsOfPage();
  if (number === checks) parent.postMessage({ flaws }, location.origin);
}

addEventListener("message", (/** @type {MessageEvent<Sight>} */ { source, data }) => {
  if (source !== parent) return;
  const translator = translations.of(data.room.game);
  const room = translator.room(data.room);
  title = room.title;
  document.body.dataset.table = room.state;
  table.skip(); // an old line of the log is no news
  table.update({ room, you: data.you, game: applyStep(null, translator.step(data.snapshot)), stopped: true });
  redraw();
  check();
});
addEventListener("click", check); // a tap may have opened a fold or a tab
parent.postMessage({ ready: true }, location.origin);
