// What a waiting room's players choose for their seats, and the order of the seats.
/** @import { Data, Part, Room, Seat } from "../../sdk/index.js" */
/** @import { Sitting } from "../surface.js" */
import { asText } from "../table/binding.js";
import { choiceText, control } from "../table/controls.js";
import { Draft, labelOf } from "../table/draft.js";
import { scalarText } from "../table/values.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { badge, button, iconButton, submitButton } from "../ui/parts.js";

/** @param {Part} option @param {Data} value */
export function optionText(option, value) {
  if (!option.choices) return typeof value === "object" ? asText(value) : scalarText(value);
  const chosen = [value].flat().map((key) => choiceText(option, option.choices?.find((choice) => choice.key === key) ?? { key }));
  return chosen.join(t(", ")) || t("None");
}

/** @param {Sitting} visit @param {Seat} seat @param {Data} options */
const choose = ({ client }, { seat, name }, options) => client.request("choose", { seat, name, options });

/** One choice, which may be left to the server. @param {Sitting} visit @param {Seat} seat @param {Part} option */
function picker(visit, seat, option) {
  const choices = option.choices ?? [];
  const value = seat.options[option.key];
  const chosen = seat.chosen?.includes(option.key);
  const onchange = (/** @type {any} */ { target }) => visit.app.report(choose(visit, seat, { [option.key]: choices[target.selectedIndex - 1]?.key ?? null }));
  return h("label.pick", h("span.muted", labelOf(option)),
    h("select", { "aria-label": t("{label} of {name}", { label: labelOf(option), name: seat.name }), onchange, value: chosen ? String(choices.findIndex(({ key }) => key === value)) : "any" },
      h("option", { value: "any" }, chosen ? t("Auto") : t("{value} (auto)", { value: optionText(option, value) })),
      choices.map((choice, index) => h("option", { value: index }, choiceText(option, choice)))));
}

/** Any other shape. @param {Sitting} visit @param {Seat} seat @param {Part} option */
function edit(visit, seat, option) {
  const attempt = new Attempt();
  const draft = new Draft({ fields: [option] }, seat.options);
  const onsubmit = attempt.submit(() => visit.app.closeDialogAfter(choose(visit, seat, draft.value)));
  visit.app.dialog = {
    title: seat.name,
    view: () => h("form.stack", { onsubmit }, control(draft, labelOf(option)), attempt.problem(), submitButton(t("Choose"), { disabled: !draft.complete })),
  };
}

/** @param {Sitting} visit @param {Room} room @param {Seat} seat */
export function seatOptions(visit, room, seat) {
  const { games, you } = visit.client;
  const options = games.find(({ id }) => id === room.game)?.seat_options?.filter(({ key }) => key in (seat.options ?? {}));
  const mayChoose = seat.seat === you[0] || !seat.user_id && you[0] === room.host;
  return options && h("div.seat-options", options.map((option) => {
    const text = t("{label}: {value}", { label: labelOf(option), value: optionText(option, seat.options[option.key]) });
    if (!mayChoose) return badge(text);
    return option.choices && !option.pick ? picker(visit, seat, option) : button(text, () => edit(visit, seat, option), { class: "small" });
  }));
}

/** @param {Sitting} visit @param {Room} room @param {Seat} seat */
export function moveUp({ app, client }, room, { seat, name }) {
  const order = room.seats.map((each) => (each.seat === seat ? seat - 1 : each.seat === seat - 1 ? seat : each.seat));
  return client.you[0] === room.host && seat > 1
    && h("span.move-up", iconButton("previous", t("Move {name} up", { name }), () => app.once(() => client.request("arrange", { order }))));
}

/** @param {Sitting} visit @param {Room} room */
export const shuffle = ({ app, client }, room) => client.you[0] === room.host && room.seats.length > 1
  && button(t("Shuffle"), () => app.once(() => client.request("shuffle")), { class: "quiet small", title: t("Put the seats in random order") });
