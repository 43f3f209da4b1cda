import { h, mount } from "../page/ui/dom.js";
import { iconButton, nothingHere } from "../page/ui/parts.js";
import { sentence } from "../page/ui/words.js";
import { Bench } from "./bench.js";
import { inspector } from "./inspector.js";
import { problems } from "./problems.js";
import { Seats } from "./seats.js";
import { transport } from "./timeline.js";
import { toolbar } from "./toolbar.js";

const bench = new Bench(() => redraw());
const seats = new Seats(bench, () => redraw());
const redraw = mount(document.body, view);

function view() {
  const { state, toast } = bench;
  const play = state?.play;
  document.title = play ? `${play.rules.title} · Workbench` : "Moonhall workbench";
  return [
    h("div.connection", { role: "status" }, state && !bench.online && h("p", h("span.spinner"), "Waiting for moonhall dev to come back…")),
    h("div.toasts", { role: "status" }, toast && h("div.toast", { class: toast.tone },
      h("span", sentence(toast.text)), iconButton("close", "Dismiss", () => bench.say(null)))),
    !state && nothingHere("Connecting…"),
    state && h("div.bench",
      toolbar(bench, state),
      play && transport(bench, play),
      h("div.desk",
        h("div.tables", problems(bench, state), play && seats.view(play)),
        play && inspector(bench, play))),
  ];
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const play = bench.state?.play;
  const typing = event.target instanceof Element && event.target.closest("input:not([type=checkbox], .scrubber), select, dialog");
  if (!play || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "," || event.key === ".") bench.seek(bench.cursor + (event.key === "," ? -1 : 1));
  if (event.key === "p") bench.do(play.clock.paused && play.cursor === play.last ? "resume" : "pause");
  if (event.key === "s" && play.cursor === play.last) bench.do("skip");
}

addEventListener("keydown", onKey);
addEventListener("hashchange", () => bench.turn());
bench.connect();
