// The log and the chat: beside the game where there is room, and else a tap away.
/** @import { ChatLine } from "../../sdk/index.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { TableCallbacks, TableState } from "./types.js" */
import { Chat, feed, roomChannels } from "../ui/chat.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { iconButton } from "../ui/parts.js";

const MAX_COUNT = 99;

export class Side {
  /** @type {"" | "Log" | "Chat"} The one that lies over the game. */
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
  view({ game, you, chatLines = [] }, { over, beside, recent }) {
    const log = game?.log ?? [];
    const shows = (/** @type {string} */ name) => beside || this.open === name;
    if (shows("Log")) this.#unreadLog = 0;
    if (shows("Chat")) this.#lastReadChat = chatLines.at(-1)?.line_id ?? "";
    const panels = [
      shows("Log") && log.length > 0 && h("section.panel.log", h("header", h("h2", "Log")),
        feed("Log", log.map((line, index) => h("p", { "data-recent": index >= log.length - recent }, line)))),
      shows("Chat") && this.#chat?.view(chatLines, game && !over ? game.channels : roomChannels(you.length > 0)),
    ].filter(Boolean);
    return panels.length > 0 && h("div.side", panels, !beside && iconButton("close", `Close the ${this.open.toLowerCase()}`, () => (this.open = "")));
  }

  /** @param {TableState} state @param {ChatLine[]} heard The chat without those who are muted. */
  buttons({ game, you }, heard) {
    /** @param {IconName} picture @param {"Log" | "Chat"} name @param {number} unread */
    const opener = (picture, name, unread) => h("button.button.quiet.round.opener", {
      type: "button", key: name, title: name, "aria-label": unread > 0 ? `${name}, ${unread} unread` : name, "aria-expanded": this.open === name,
      onclick: () => (this.open = this.open === name ? "" : name),
    }, icon(picture), unread > 0 && h("span.unread", Math.min(unread, MAX_COUNT)));
    const unreadChat = heard.filter(({ line_id, seat = 0 }) => line_id > this.#lastReadChat && seat !== you[0]).length;
    return [Boolean(game?.log.length) && opener("log", "Log", this.#unreadLog), this.#chat && opener("chat", "Chat", unreadChat)];
  }
}
