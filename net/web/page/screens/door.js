/** @import { Client, Refusal as Refused } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
import { Refusal } from "../../sdk/index.js";
import { roomPath, wasEntered } from "../address.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button, field, submitButton, takeFocus } from "../ui/parts.js";
import { challengeReceived } from "./challenge.js";

/** The way into a room, which learns from each refusal what to ask for next. */
export class Entrance {
  attempt = new Attempt();

  #client;
  #door;

  /** @param {Client} client @param {"join" | "watch"} way @param {{ room_id?: string }} door @param {boolean} [locked] */
  constructor(client, way, door, locked = false) {
    this.#client = client;
    this.#door = door;
    this.way = way;
    this.locked = locked;
    this.seatless = false;
  }

  /** Resolves with the id of the room, once they are in it. @param {{ code?: string, password?: string }} [given] */
  async enter({ code, password } = {}) {
    try {
      return (await this.#client.request(this.way, { ...this.#door, code, password })).room_id;
    } catch (error) {
      const refusal = /** @type {Refused} */ (error);
      if (this.way === "join" && (refusal.code === "full" || refusal.code === "conflict")) [this.way, this.seatless] = ["watch", true];
      if (refusal.code !== "wrong_password") throw refusal;
      this.locked = true;
      if (password) throw new Refusal(refusal.code, t("That is not the password."));
      return undefined;
    }
  }

  /** Whether another try could end in another way. */
  get open() {
    const code = this.attempt.refusal?.code;
    return !code || ["wrong_password", "offline", "unavailable", "rate_limited"].includes(code) || (this.seatless && ["full", "conflict"].includes(code));
  }

  passwordField() {
    return this.locked && field(t("This room needs a password"), { name: "password", type: "password", required: true, autocomplete: "off", created: takeFocus });
  }
}

/**
 * Goes back to a seat that the user holds, or follows an invitation. It asks first if
 * that would accept a challenge or cost a seat, or if the browser's history has only led back here.
 * @param {Visit} visit
 */
export function door(visit) {
  const { app, client, param, onLeave } = visit;
  const entrance = new Entrance(client, "join", { room_id: param });
  const { attempt } = entrance;
  const returned = wasEntered();
  const ownRoom = () => (client.room?.state === "waiting" && !client.room.turn_seconds && client.you.length > 0 ? client.room : null);
  const openChallenge = () => app.seats.games.find(({ room_id, challenger }) => room_id === param && challenger);
  let here = true;
  let challenged = false;
  let settled = false;
  onLeave(() => (here = false));

  app.seats.holds(param).then(async (held) => {
    challenged = Boolean(openChallenge());
    if (here && !challenged && (held || !(returned || ownRoom()))) await attempt.run(() => entrance.enter());
    settled = true;
    app.redraw();
  });

  /** @param {"join" | "watch"} way */
  const enterAs = (way) => attempt.submit((given) => {
    entrance.way = way;
    return entrance.enter(given);
  });
  const title = () => (!entrance.open ? t("You cannot enter this room")
    : entrance.seatless ? t("No seat is free")
    : ownRoom() ? t("Leave your room for this one?")
    : returned ? t("You are no longer in this room") : t("Join this room"));

  return () => {
    if (!settled) return null;
    const { open, way } = entrance;
    const own = ownRoom();
    const cost = own && h("p", t("You are waiting to play {title}. If you join this room, you give up your seat there.", { title: own.title }));
    const challenge = openChallenge();
    if (challenge) return challengeReceived(visit, challenge, cost);
    if (challenged) return !app.busy && h("section.panel.notice", h("h1", t("This challenge is no longer open")), h("a.button", { href: "#/" }, t("Go to the hall")));
    return h("form.panel.notice", { onsubmit: enterAs(way) },
      h("h1", title()),
      open && way === "join" && cost,
      open && entrance.passwordField(),
      attempt.problem(),
      h("div.moves",
        own ? button(t("Stay in my room"), () => app.go(roomPath(own.id))) : h("a.button", { href: "#/" }, t("Go to the hall")),
        open && submitButton(way === "watch" ? t("Watch") : returned ? t("Join again") : t("Join"))));
  };
}
