// Arrows at the edges of whatever hides some of the table by scrolling, as a phone shows no scroll bars.
import { h, mount } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const SCROLLERS = ".cards:is(.large, .columns, [data-spread]), .sheet, .area[data-overflowing], [data-overflowing] > .viewport";
// Less than this is padding, or the rim of a card.
const HIDDEN_PIXELS = 12;
// An arrow scrolls by this share of what is in view.
const PAGE_SHARE = 0.7;

/** @typedef {{ scroller: Element, x: number, y: number }} Cue It points to where more is: -1, 0 or 1 along each axis. */

/** @param {Element} scroller @returns {Cue[]} */
function cuesOf(scroller) {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = scroller;
  const isSideways = scroller.matches(".cards, .sheet");
  const hidden = isSideways ? scrollWidth - clientWidth : scrollHeight - clientHeight;
  const style = hidden > HIDDEN_PIXELS && getComputedStyle(scroller);
  if (!style || style.overflow === "visible") return [];
  const before = isSideways ? scrollLeft + (style.direction === "rtl" ? hidden : 0) : scrollTop;
  const ways = [before > HIDDEN_PIXELS ? -1 : 0, hidden - before > HIDDEN_PIXELS ? 1 : 0].filter(Boolean);
  return ways.map((way) => ({ scroller, x: isSideways ? way : 0, y: isSideways ? 0 : way }));
}

/** @param {Cue} cue @param {Element} stage */
function drawCue({ scroller, x, y }, stage) {
  const [box, whole, window] = [scroller, stage, scroller.closest(".area") ?? stage].map((element) => element.getBoundingClientRect());
  const [across, down] = [box.x + (box.width * (1 + x)) / 2, box.y + (box.height * (1 + y)) / 2];
  const style = { left: `${(100 * (across - whole.x)) / whole.width}%`, top: `${(100 * (down - whole.y)) / whole.height}%`, "--x": x, "--y": y };
  const onclick = () => scroller.scrollBy({ left: x * PAGE_SHARE * scroller.clientWidth, top: y * PAGE_SHARE * scroller.clientHeight, behavior: "smooth" });
  return down > window.top - 1 && down < window.bottom + 1 && h("span.cue", { style: { ...style, "--turn": `${Math.atan2(y, x)}rad` }, onclick }, icon("next"));
}

/** The keyboard and screen readers need none, as what they go to scrolls into view. */
export class Cues {
  #layer = Object.assign(document.createElement("div"), { className: "cues", ariaHidden: "true", dir: "ltr" });
  #redraw = mount(this.#layer, () => {
    const stage = this.#layer.closest(".stage");
    return stage && [...stage.querySelectorAll(SCROLLERS)].filter((each) => each.closest(".viewport")).flatMap(cuesOf).map((cue) => drawCue(cue, stage));
  });

  /** @param {Element} table */
  constructor(table) {
    table.addEventListener("scroll", this.#redraw, { capture: true, passive: true });
  }

  /** Call it once the table has been fitted. @param {Element} stage */
  place(stage) {
    const viewport = stage.querySelector(".viewport");
    if (this.#layer.parentElement !== viewport) viewport?.append(this.#layer);
    this.#redraw();
  }
}
