// The vacation that stops a player's daily games.
/** @import { Seat } from "../../sdk/index.js" */
/** @import { Visit } from "../app.js" */
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { submitButton } from "../ui/parts.js";
import { date, duration, fewNames } from "../ui/words.js";
import { load } from "./common.js";

/** Returns the view of the account screen's panel. @param {Visit} visit */
export function vacationPanel({ app }) {
  const loaded = load(app, () => app.api.get("me/vacation"));
  const attempt = new Attempt();
  /** @param {{ active: boolean, until?: number, left_ms: number }} vacation */
  const form = (vacation) => {
    const { active, until = 0, left_ms } = vacation;
    const onsubmit = attempt.submit(async () => Object.assign(vacation, await app.api.post("me/vacation", { active: !active })));
    return h("form.stack", { onsubmit },
      h("p.muted", t("Your daily games wait for you while you are on vacation, and your opponents can see that. Live games do not wait.")),
      h("p", { role: "status" }, active && [h("b", t("You are on vacation, until {date} at the latest.", { date: date(until) })), " "],
        left_ms > 0 ? t("You have {time} left this year.", { time: duration(Math.ceil(left_ms / 60_000) * 60) }) : t("You have none left this year.")),
      attempt.problem(),
      active ? submitButton(t("End vacation")) : left_ms > 0 && h("button.button", t("Start vacation")));
  };
  return () => h("section.panel.stack.vacation", { key: "vacation" }, h("h2", t("Vacation")), loaded(form));
}

/** Who of a running game is on vacation, in words; "" if nobody is. @param {{ state: string, seats: Seat[] }} room */
export function whoIsAway({ state, seats }) {
  const away = seats.filter(({ vacation_until }) => state === "playing" && vacation_until);
  if (away.length === 0) return "";
  const until = Math.max(...away.map(({ vacation_until = 0 }) => vacation_until));
  return t("On vacation: {names}, until {date} at the latest", { names: fewNames(away.map(({ name }) => name)), date: date(until) });
}
