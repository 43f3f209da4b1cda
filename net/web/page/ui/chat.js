/** @import { Channel, ChatLine } from "../../sdk/index.js" */
/** @import { Child } from "./dom.js" */
import { Attempt } from "./attempt.js";
import { block, canBlock } from "./blocks.js";
import { botBadge } from "./bots.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { gameText, t } from "./language.js";
import { button, forReaders, hueOf, personName, tabs } from "./parts.js";
import { speakers } from "./speakers.js";
import { humanized } from "./words.js";

const MAX_LENGTH = 500;
const CHANNELS = new Map([["all", t("All")], ["watchers", t("Watchers")], ["hall", t("Hall")]]);

/** A list that stays scrolled to its end. @param {string} label @param {Child} lines */
export const feed = (label, lines) => h("div.feed", { role: "log", "aria-label": label, tabindex: 0 }, h("div", lines));

/** The channels of a room whose game is not running. @param {boolean} seated @returns {Channel[]} */
export const roomChannels = (seated) =>
  seated ? [{ name: "all", write: true }] : [{ name: "all", write: false }, { name: "watchers", write: true }];

export class Chat {
  #send;
  #attempt = new Attempt();
  #chosen = "";
  /** @type {WeakSet<ChatLine>} */
  #seen = new WeakSet();
  /** @type {Map<string, string>} By channel, so that words meant for one never go to another. */
  #drafts = new Map();
  /** @type {ChatLine | null} The line whose speaker's name was tapped. */
  #picked = null;

  /** @param {(text: string, channel: string) => Promise<unknown>} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {ChatLine[]} lines @param {Channel[]} channels @param {string} [game] Whose channels they are. */
  view(lines, channels, game) {
    const open = channels.find(({ name }) => name === this.#chosen) ?? channels.find(({ write }) => write) ?? channels[0];
    if (!open) return null;
    // Only the player leaves a private channel, or its next words would reach everyone.
    if (open.name !== "all") this.#chosen = open.name;
    const label = (/** @type {string} */ name) => CHANNELS.get(name) ?? humanized(gameText(game, name));
    const shown = lines.filter(({ channel }) => channel === open.name);
    for (const line of shown) this.#seen.add(line);
    const unread = (/** @type {string} */ name) => lines.some((line) => line.channel === name && !this.#seen.has(line));
    return h("section.panel.chat",
      h("header", h("h2", t("Chat")), channels.length > 1 && tabs(t("Channel"),
        channels.map(({ name }) => [name, [label(name), unread(name) && h("span.dot", forReaders(t("unread")))]]),
        open.name, (name) => (this.#chosen = name))),
      feed(t("Chat"), shown.length === 0 ? h("p.muted", t("Nothing has been said yet.")) : shown.map((line) => this.#line(line))),
      this.#picked && lines.some(({ line_id }) => line_id === this.#picked?.line_id) && this.#aboutSpeaker(this.#picked),
      this.#attempt.problem(),
      this.#form(open, channels.length > 1 ? t("To: {channel}", { channel: label(open.name) }) : t("Say something")));
  }

  /** @param {ChatLine} line */
  #line(line) {
    const { from, user_id, text } = line;
    const speaker = canBlock(user_id) ? h("button.speaker", { type: "button", onclick: () => (this.#picked = line) }, personName(from)) : personName(from);
    return h("p.said", { style: { "--hue": hueOf(from) } }, speaker, " ", line.bot && [botBadge(line), " "], h("bdi", text));
  }

  /** @param {ChatLine} line */
  #aboutSpeaker(line) {
    const { from: name, user_id: id } = line;
    const close = () => (this.#picked = null);
    return h("div.moves",
      h("a.button.small", { href: `#/user/${id}` }, t("See profile")),
      button(t("Block {name}", { name }), () => this.#attempt.run(() => block({ id, name }).then(close)), { class: "small" }),
      speakers.moves(line),
      button(t("Cancel"), close, { class: "quiet small" }));
  }

  /** @param {Channel} channel @param {string} hint */
  #form({ name, write }, hint) {
    const draft = this.#drafts.get(name) ?? "";
    const onsubmit = this.#attempt.submit(async () => {
      if (!draft.trim()) return;
      await this.#send(draft, name);
      const typed = this.#drafts.get(name) ?? "";
      this.#drafts.set(name, typed.startsWith(draft) ? typed.slice(draft.length) : typed);
    });
    return h("form.inline", { key: name, onsubmit },
      h("input", {
        "aria-label": t("Message"), placeholder: write ? hint : t("Read-only for now"), disabled: !write,
        maxlength: MAX_LENGTH, autocomplete: "off", enterkeyhint: "send", value: draft,
        oninput: (/** @type {any} */ event) => this.#drafts.set(name, event.target.value),
      }),
      h("button.button.round", { "aria-label": t("Send"), disabled: !write }, icon("send")));
  }
}
