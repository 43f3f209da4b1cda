/** @import { Child } from "../page/ui/dom.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Branch, Call, Place, Play, Variable } from "./types.js" */
import { h } from "../page/ui/dom.js";
import { icon } from "../page/ui/icons.js";
import { lineList, stepList } from "./timeline.js";

/** @param {Place} place */
export const whereIs = ({ file, line }) => `${file}:${line}`;

/** The lines lose the indent that they share. @param {Place} place */
export function excerpt({ source, first_line, line }) {
  const indent = Math.min(...source.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  return h("div.source", source.map((text, index) =>
    h("div", { "aria-current": first_line + index === line }, h("span.index", first_line + index), h("code", { title: text.trim() }, text.slice(indent)))));
}

/** @param {Bench} bench @param {Play} play */
export function inspector(bench, play) {
  const { waiting, scopes, lines, printed, saved } = play;
  return h("aside.inspector",
    h("section.waits", h("h2", waiting.length > 1 ? `Waiting in ${waiting.length} branches` : "Waiting at"),
      h("div.body",
        waiting.length === 0 && h("p.muted", play.state === "playing" ? "No line of your files." : `Nothing: the game has ${play.state}.`),
        busiestFirst(waiting).map(({ seats, calls: [call, ...callers] }, index) =>
          h("div.branch", drawCall(bench, call, index === 0, asked(play, seats), callers.map((caller) => drawCall(bench, caller, false))))),
        scopes.map(({ file, variables: list }) => h("details.scope", { key: file, open: scopes.length < 3 },
          h("summary", file ? ["Locals of ", h("code", file)] : "Globals"), variables(bench, list))),
        saved.length > 0 && h("details.scope.saved", { key: "p.saved", open: true },
          h("summary", h("code", "p.saved")), variables(bench, saved.map(({ shown }) => shown))))),
    h("section.history", h("h2", "Steps"), stepList(bench, play)),
    lines.length > 0 && h("section.other-lines", h("h2", "Other lines"), lineList(bench, play)),
    h("section.output", h("h2", "Output"),
      h("div.body", h("div",
        printed.length === 0 && h("p.muted", "What the rules ", h("code", "print"), " appears here."),
        printed.map(({ step, text }) => h("p", h("span.index", { title: `Step ${step}` }, step), h("code", text)))))));
}

/** A branch with no locals is mostly a timer, or asleep. @param {Branch[]} branches */
const busiestFirst = (branches) => branches.toSorted((a, b) => b.calls[0].locals.length - a.calls[0].locals.length);

/** @param {Play} play @param {number[]} seats */
const asked = (play, seats) => seats.length > 0 && [h("b.asked", seats.length > 1 ? `Seats ${seats.join(", ")}` : play.seats[seats[0] - 1].name), " "];

/** @param {Bench} bench @param {Call} call @param {boolean} open @param {Child} [who] @param {Child} [callers] */
function drawCall(bench, { function: name, place, locals }, open, who, callers) {
  return h("details.call", { open },
    h("summary", who, h("code", whereIs(place)), " ",
      name.startsWith("<") ? h("code.muted", place.source[place.line - place.first_line]?.trim()) : h("span.muted", `in ${name}`)),
    excerpt(place), variables(bench, locals), callers);
}

/** @param {Bench} bench @param {Variable[]} list @returns {Child} */
function variables(bench, list) {
  return h("ul.variables", list.map(({ name, text, path, fields }) => {
    const row = [h("code.key", name), h("code.text", { title: text }, text)];
    return h("li", { key: name },
      path ? h("button", { type: "button", "aria-expanded": Boolean(fields), onclick: () => bench.toggle(path) }, icon("next"), row) : h("div", row),
      fields && variables(bench, fields));
  }));
}
