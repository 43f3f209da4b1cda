/** @import { Visit } from "../app.js" */
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { field, submitButton, takeFocus } from "../ui/parts.js";

/** Follows an invitation: takes a seat if it can, and else says what stands in the way. @param {Visit} visit */
export function door({ app, client, param }) {
  const attempt = new Attempt();
  /** @type {"join" | "watch"} */
  let way = "join";
  let locked = false;
  let canTry = false;
  const inGame = () => client.room?.state === "playing" && client.you.length > 0;

  /** @param {string} [password] */
  const enter = (password) => client.request(way, { room_id: param, password }).catch((refusal) => {
    const seatless = way === "join" && (refusal.code === "full" || refusal.code === "conflict") && !inGame();
    if (seatless) way = "watch";
    locked ||= refusal.code === "wrong_password";
    canTry = seatless || refusal.code === "wrong_password" || refusal.code === "offline";
    throw refusal;
  });
  attempt.run(enter).then(app.redraw);

  return () => (attempt.refusal || canTry) && h("form.panel.notice", { onsubmit: attempt.submit(({ password }) => enter(password)) },
    h("h1", !canTry ? "You cannot enter this room" : way === "watch" ? "No seat is free" : "Join this room"),
    locked && field("Password", { name: "password", type: "password", required: true, autocomplete: "off", created: takeFocus }),
    attempt.problem(),
    h("div.moves",
      h("a.button", { href: "#/" }, client.room ? "Back to your room" : "Go to the hall"),
      canTry && submitButton(way === "join" ? "Join" : "Watch")));
}
