// Fits the game into the height that the dock leaves. Pictures shrink, and text keeps its size.
import { AreaFit } from "./areas/fit.js";
import { placeBubbles } from "./bubbles.js";
import { Cues } from "./cues.js";
import { narrow } from "./narrow.js";
import { markOwnSeats, spareOwnNames } from "./seats.js";

const LEVELS = 28;
const SMALLEST = 0.28;
// It grows only by so many levels at once, or a board would twitch with every line of text.
const GROWTH = 2;
const SIDE_BESIDE_PIXELS = 960;
const SHORT_PIXELS = 430;
const DOCK_BESIDE_PIXELS = 540;

/** How many elements there are, but for a board's items. @param {Element} scene */
const bulkOf = (scene) =>
  [...scene.querySelectorAll(".map > svg")].reduce((count, map) => count - map.getElementsByTagName("*").length, scene.getElementsByTagName("*").length);

/** Where a hand has to scroll, the cards that can be played come first. @param {Element} scene @param {boolean} asked Whether an ask has just opened. */
function presentHands(scene, asked) {
  for (const hand of /** @type {NodeListOf<HTMLElement>} */ (scene.querySelectorAll(".cards:is(.large, [data-spread=row])"))) {
    hand.toggleAttribute("data-crowded", hand.scrollWidth > hand.clientWidth + 1);
    if (asked && hand.querySelector(".target")) hand.scrollLeft = 0;
  }
}

/** Scrolls whatever overflows to the first thing in it that can be chosen. It never scrolls the page. @param {Element} stage */
function revealChoices(stage) {
  for (const scroller of stage.querySelectorAll(".stage[data-overflowing] > .viewport, .area[data-overflowing], .cards.offering")) {
    const spots = [...scroller.querySelectorAll("[data-spot=open], [data-spot=aimed], .custom[data-asked]")];
    const spot = spots.find((each) => !each.closest("[hidden]"))?.getBoundingClientRect();
    if (!spot) continue;
    const { left, top, right, bottom, height } = scroller.getBoundingClientRect();
    const zoom = height / scroller.clientHeight; // in the workbench
    if (spot.top < top || spot.bottom > bottom) scroller.scrollTop += (spot.top + spot.bottom - top - bottom) / 2 / zoom;
    if (scroller.matches(".cards") && (spot.left < left || spot.right > right)) scroller.scrollLeft += (spot.left + spot.right - left - right) / 2 / zoom;
  }
}

// As shares of the room that is left, from the top.
const SHOWING_PLACES = Array.from({ length: 24 }, (_, n) => (n + 1) / 25);

/** Puts a shown event at the first height where it hides least of its marks, and then of the seats, cards, panels and what can be chosen. @param {Element} stage */
function placeShowing(stage) {
  const moment = /** @type {HTMLElement | null} */ (stage.querySelector(".moment"));
  if (!moment) return;
  const [bounds, width, height] = [stage.getBoundingClientRect(), moment.offsetWidth, moment.offsetHeight];
  const needed = [...stage.querySelectorAll(".scene :is(.seat, .cards, .box, [data-spot=open], [data-spot=aimed])")].map((element) => element.getBoundingClientRect());
  const marked = [...stage.querySelectorAll(".scene :is(.marked, [data-state=marked])")].map((element) => element.getBoundingClientRect());
  const shared = (/** @type {number} */ from, /** @type {number} */ size, /** @type {number} */ start, /** @type {number} */ end) =>
    Math.max(0, Math.min(from + size, end) - Math.max(from, start));
  const hidden = (/** @type {number} */ top, /** @type {DOMRect[]} */ boxes) => boxes.reduce((area, box) =>
    area + shared(bounds.left + (bounds.width - width) / 2, width, box.left, box.right) * shared(bounds.top + top, height, box.top, box.bottom), 0);
  const isBetter = (/** @type {number} */ top, /** @type {number} */ other) => (hidden(top, marked) - hidden(other, marked) || hidden(top, needed) - hidden(other, needed)) < 0;
  const best = SHOWING_PLACES.map((share) => share * Math.max(0, bounds.height - height)).reduce((best, top) => (isBetter(top, best) ? top : best));
  moment.parentElement?.style.setProperty("--top", `${best}px`);
}

export class Fit {
  /** Where the log and the chat, and the dock, go. @type {"wide" | "short" | "narrow"} */
  shape = "narrow";
  upright = true;
  #table;
  #areas = new AreaFit();
  #cues;
  #level = LEVELS;
  #resized = false;
  #last = { width: 0, height: 0, bulk: 0 };

  /** @param {HTMLElement} table @param {() => void} redraw */
  constructor(table, redraw) {
    this.#table = table;
    this.#cues = new Cues(table);
    new ResizeObserver(([{ contentRect: { width, height } }]) => {
      const short = height < SHORT_PIXELS && width >= DOCK_BESIDE_PIXELS;
      this.shape = short ? "short" : width >= SIDE_BESIDE_PIXELS ? "wide" : "narrow";
      this.upright = height >= width;
      [this.#level, this.#resized] = [LEVELS, true];
      redraw();
    }).observe(table);
    table.addEventListener("load", () => this.apply(), true);
  }

  /** Call it after each drawing. @param {boolean} [asked] Whether an ask has just opened. */
  apply(asked = false) {
    const stage = /** @type {HTMLElement | null} */ (this.#table.querySelector(".stage"));
    const content = /** @type {HTMLElement | null | undefined} */ (stage?.querySelector(".areas, .scene"));
    if (!stage || !content || stage.clientHeight === 0) return;
    markOwnSeats(content);
    if (content.matches(".areas")) {
      for (const name of ["data-tight", "data-overflowing"]) stage.removeAttribute(name); // a reload may have brought the areas
      stage.style.removeProperty("--fit");
      this.#areas.apply(content);
    } else {
      this.#shrink(stage, content);
    }
    spareOwnNames(content);
    presentHands(content, asked);
    if (asked || this.#resized) revealChoices(stage);
    this.#resized = false;
    placeBubbles(stage);
    this.#cues.place(stage);
    placeShowing(stage);
  }

  /** A layout with no areas shrinks as one. @param {HTMLElement} stage @param {HTMLElement} scene */
  #shrink(stage, scene) {
    const fits = (/** @type {number} */ level) => {
      stage.style.setProperty("--fit", Math.min(1, SMALLEST + ((1 - SMALLEST) * level) / (LEVELS - 1)).toFixed(3));
      stage.toggleAttribute("data-tight", level < LEVELS);
      narrow(scene);
      return scene.offsetHeight <= stage.clientHeight + 1;
    };
    const now = { width: stage.clientWidth, height: stage.clientHeight, bulk: bulkOf(scene) };
    const roomier = now.height > this.#last.height || now.width !== this.#last.width || now.bulk < this.#last.bulk;
    this.#last = now;

    let [least, most] = [this.#level, this.#level];
    if (!fits(this.#level)) [least, most] = [0, Math.max(0, this.#level - 1)];
    else if (roomier && this.#level < LEVELS && fits(Math.min(LEVELS, this.#level + GROWTH))) most = LEVELS;
    while (least < most) {
      const middle = Math.ceil((least + most) / 2);
      if (fits(middle)) least = middle;
      else most = middle - 1;
    }
    this.#level = least;
    stage.toggleAttribute("data-overflowing", !fits(least));
  }
}
