/** @import { Client, Device } from "../../sdk/index.js" */
/** @import { TableCallbacks, TableState } from "./types.js" */
import { Attempt } from "../ui/attempt.js";
import { h, mount } from "../ui/dom.js";
import { t, tParts } from "../ui/language.js";
import { avatar, button, iconButton, personName, takeFocus } from "../ui/parts.js";
import { TapGuard } from "./guard.js";
import { Table } from "./table.js";

/** How long a player sees what their last move did before the curtain falls. */
const LAST_LOOK_MS = 1500;

/** @typedef {TableCallbacks & { passTo(seat: number): Promise<unknown> }} DeviceCallbacks */

/** It is known from the room, ahead of the game's first word. @param {Client} client */
export const isShared = ({ room, you }) => you.length > 0 && Boolean(room?.seats.some((seat) => seat.shares === you[0]));

/** @param {Client} client @returns {DeviceCallbacks} */
export const movesOf = (client) => ({
  answer: (ask, value) => client.answer(ask, value),
  pass: (ask) => client.pass(ask),
  act: (name, value) => client.act(name, value),
  undo: () => client.undo(),
  passTo: (seat) => client.request("pass_to", { seat }),
});

/**
 * A live Table for a connection that several people may share. If they have secrets, each has a table of
 * their own, and between two of them there is a curtain and no table at all in the document.
 */
export class DeviceTable {
  /** Whichever is to be shown. @type {Element} */
  element;

  #callbacks;
  #redraw;
  /** @type {Map<number, Table>} By seat, and at 0 the one that all may see. */
  #tables = new Map();
  #curtain = Object.assign(document.createElement("div"), { className: "table" });
  #drawCurtain = mount(this.#curtain, () => this.#curtainView());
  #guard = new TapGuard(this.#curtain);
  #attempt = new Attempt();
  /** @type {TableState | null} */
  #state = null;
  /** Why the curtain is down: the server's word, or a player's wish. @type {"" | "asked" | "wished"} */
  #down = "";
  /** The passing that the curtain has last been set to fall for. */
  #expected = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {DeviceCallbacks} callbacks @param {() => void} redraw Called when `element` may have changed. */
  constructor(callbacks, redraw) {
    this.#callbacks = callbacks;
    this.#redraw = redraw;
    this.element = this.#tableOf(0).element;
  }

  /** @param {number} seat */
  #tableOf(seat) {
    const table = this.#tables.get(seat) ?? new Table(this.#callbacks, { live: true });
    this.#tables.set(seat, table);
    return table;
  }

  /** @param {TableState} state */
  update(state) {
    const { device } = (this.#state = state);
    this.#expect(device);
    if (this.#down) {
      this.element = this.#curtain;
      this.#drawCurtain();
      return;
    }
    const table = this.#tableOf(device?.secret ? (device.you[0] ?? 0) : 0);
    this.element = table.element;
    this.element.toggleAttribute("data-held", Boolean(device?.held));
    table.update(device ? this.#sharedState(state, device) : state);
  }

  /** @param {TableState} state @param {Device} device @returns {TableState} */
  #sharedState(state, { you, pass_to }) {
    const name = pass_to && state.room.seats[pass_to - 1].name;
    return { ...state, you, onward: name ? button(t("Pass to {name}", { name }), () => this.#lower("asked"), { class: "primary" }) : state.onward };
  }

  /** @param {Device | null | undefined} device */
  #expect(device) {
    const expected = device?.secret && device.pass_to ? `${device.you} ${device.pass_to}` : "";
    if (!device || this.#state?.room.state !== "playing") this.#down = "";
    if (expected === this.#expected) return;
    this.#expected = expected;
    clearTimeout(this.#timer);
    if (!expected) this.#down = this.#attempt.busy || this.#down === "wished" ? this.#down : "";
    else if (device?.you.length === 0) this.#down = "asked";
    else if (!this.#down) this.#timer = setTimeout(() => this.#lower("asked"), LAST_LOOK_MS);
  }

  /** @param {"asked" | "wished"} why */
  #lower(why) {
    clearTimeout(this.#timer);
    this.#down = why;
    this.#guard.surprise();
    this.#redraw();
  }

  #raise() {
    this.#down = "";
    this.#redraw();
  }

  /** The curtain stays until the reply, which comes behind that seat's view. @param {number} seat */
  #claim(seat) {
    return this.#attempt.run(async () => {
      await this.#callbacks.passTo(seat);
      this.#expect(this.#state?.device);
      this.#raise();
    });
  }

  /** Lets any player have the device out of turn, to look at their things or to resign. */
  passButton() {
    const state = this.#state;
    return state?.device && state.room.state === "playing" && !this.#down && iconButton("people", t("Pass the device"), () => this.#lower("wished"));
  }

  #curtainView() {
    const { device, room } = this.#state ?? {};
    if (!device || !room) return null;
    const next = this.#down === "asked" && device.pass_to ? room.seats[device.pass_to - 1] : null;
    const holder = room.seats[device.you[0] - 1];
    const claim = (/** @type {{ seat: number, name: string }} */ { seat, name }) =>
      button(t("I am {name}", { name }), () => this.#claim(seat), { key: seat, class: next && "primary" });
    return h("section.curtain.ask", { key: next?.seat, tabindex: -1, created: takeFocus },
      next && avatar(next),
      h("h2", { role: "status" }, next ? tParts("Pass to {name}", { name: personName(next.name) }) : t("Who has the device?")),
      device.secret && h("p", t("The others should look away.")),
      h("div.moves", next ? claim(next) : device.seats.map((seat) => claim(room.seats[seat - 1]))),
      this.#attempt.problem(),
      next && !holder ? button(t("Someone else"), () => this.#lower("wished"), { class: "quiet small" })
        : button(holder && next ? t("Back to {name}", { name: holder.name }) : t("Cancel"), () => this.#raise(), { class: "quiet small", disabled: this.#attempt.busy }));
  }
}
