// The log and the chat: beside the game where there is room, and else a tap away.
/** @import { TableCallbacks, TableState } from "./types.js" */
import { Chat, feed, roomChannels } from "../ui/chat.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { iconButton } from "../ui/parts.js";

const MAX_COUNT = 99;

export class Side {
  /** @type {"" | "log" | "chat"} The one that lies over the game. */
  open = "";
  #chat;
  #unreadLog = 0;
  #lastReadChat = "";

  /** @param {TableCallbacks["chat"]} say */
  constructor(say) {
    this.#chat = say && new Chat(say);
  }

  /** @param {number} lines New in the log. */
  logged(lines) {
    this.#unreadLog += lines;
  }

  moved() {
    this.#unreadLog = 0;
  }

  /** @param {TableState} state @param {{ over: boolean, beside: boolean, recent: number }} how */
  view({ room, game, you, device, chatLines = [] }, { over, beside, recent }) {
    const log = game?.log ?? [];
    const shows = (/** @type {string} */ name) => beside || this.open === name;
    if (shows("log")) this.#unreadLog = 0;
    if (shows("chat")) this.#lastReadChat = chatLines.at(-1)?.line_id ?? "";
    const panels = [
      shows("log") && log.length > 0 && h("section.panel.log", h("header", h("h2", t("Log"))),
        feed(t("Log"), log.map((line, index) => h("p", { "data-recent": index >= log.length - recent }, line)))),
      shows("chat") && this.#chat?.view(chatLines, game && !over && !device ? game.channels : roomChannels(Boolean(device) || you.length > 0), room.game),
    ].filter(Boolean);
    return panels.length > 0 && h("div.side", panels, !beside && iconButton("close", this.open === "log" ? t("Close the log") : t("Close the chat"), () => (this.open = "")));
  }

  /** @param {TableState} state */
  buttons({ game, you, chatLines = [] }) {
    /** @param {"log" | "chat"} panel @param {string} name @param {number} unread */
    const opener = (panel, name, unread) => h("button.button.quiet.round.opener", {
      type: "button", key: name, title: name, "aria-label": unread > 0 ? t("{name}, {unread} unread", { name, unread }) : name, "aria-expanded": this.open === panel,
      onclick: () => (this.open = this.open === panel ? "" : panel),
    }, icon(panel), unread > 0 && h("span.unread", Math.min(unread, MAX_COUNT)));
    const unreadChat = chatLines.filter(({ line_id, seat = 0 }) => line_id > this.#lastReadChat && seat !== you[0]).length;
    return [Boolean(game?.log.length) && opener("log", t("Log"), this.#unreadLog), this.#chat && opener("chat", t("Chat"), unreadChat)];
  }
}
