// Sizes a layout's areas by what is in them, and then what is in each by its area.
import { openRings } from "../seats.js";
import { shareOut } from "./tracks.js";

const LEVELS = 31;
// The scale of cards and pictures at the first and the last level.
const SMALLEST = 0.28;
const LARGEST = 1.8;
// An area grows its content past the usual size only if it is wider than this.
const NARROW_PIXELS = 200;
const LEAST_WIDTH_PIXELS = 120;

/** One area's element, and what has been measured of it. Its methods either write or read, so that all areas share each layout. */
class Area {
  level = LEVELS;
  /** The height of its content at the first level, and the greatest so far at the last, so that the table holds still as cards come and go. */
  least = 0;
  most = 0;
  leastWidth = 0;
  /** Its size, and the height of its content, when it was last fitted. */
  fitted = { width: -1, height: -1, content: -1 };

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.scene = /** @type {HTMLElement} */ (element.firstElementChild);
    this.widgets = element.dataset.widgets;
  }

  get empty() {
    return !this.scene.firstElementChild?.firstElementChild;
  }

  get content() {
    return this.empty ? 0 : this.scene.offsetHeight;
  }

  /** How much wider it must be for its tables to be whole. */
  get lack() {
    return Math.max(0, ...[...this.scene.querySelectorAll(".sheet")].map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth));
  }

  /** @param {"Row" | "Column"} axis */
  span(axis) {
    const [top, left, bottom, right] = this.element.style.gridArea.split("/").map((line) => Number(line) - 1);
    const [start, end] = axis === "Row" ? [top, bottom] : [left, right];
    return { start, end, places: (bottom - top) * (right - left) };
  }

  /** @param {number} level @param {{ width: number, height: number }} room */
  show(level, { width, height }) {
    const share = level / LEVELS;
    const scale = SMALLEST + share * (Math.max(1, Math.min(width / NARROW_PIXELS, LARGEST)) - SMALLEST);
    this.level = level;
    this.element.style.setProperty("--fit", scale.toFixed(3));
    this.element.style.setProperty("--height", `${Math.floor(height * share)}px`);
    this.element.toggleAttribute("data-tight", scale < 1 || (level < LEVELS && height < NARROW_PIXELS));
  }
}

/** @param {Area} area */
const boxOf = ({ element }) => ({ width: element.offsetWidth, height: element.offsetHeight });

/** Shows each area at a level, and returns the heights of their contents. @param {{ area: Area, level: number, room: { width: number, height: number } }[]} trials */
function tryOut(trials) {
  for (const { area, level, room } of trials) area.show(level, room);
  for (const { area } of trials) openRings(area.scene);
  return trials.map(({ area }) => area.content);
}

/** Finds the highest level at which each area's content fits it. @param {Area[]} areas */
function fillOut(areas) {
  const searches = areas.map((area) => ({ area, room: boxOf(area), level: LEVELS, low: 0, high: LEVELS }));
  for (let open = searches; open.length > 0; open = open.filter(({ low, high }) => low < high)) {
    const heights = tryOut(open);
    open.forEach((search, index) => {
      if (heights[index] <= search.room.height) search.low = search.level;
      else search.high = search.level - 1;
      search.level = Math.ceil((search.low + search.high) / 2);
    });
  }
  const heights = tryOut(searches.map((search) => ({ ...search, level: search.low })));
  searches.forEach(({ area, room }, index) => {
    const overflows = area.element.toggleAttribute("data-overflowing", heights[index] > room.height + 1);
    if (overflows) area.element.tabIndex = 0; // to scroll it by keyboard
    else area.element.removeAttribute("tabindex");
    area.fitted = { ...room, content: heights[index] };
  });
}

export class AreaFit {
  /** @type {WeakMap<Element, Area>} */
  #areas = new WeakMap();
  /** The arrangement and the width for which those were measured, and the height that was last shared out. */
  #plan = "";
  #height = 0;

  /** Measures only what has changed, as each trial restyles all that is in an area. @param {HTMLElement} grid */
  apply(grid) {
    const elements = /** @type {HTMLElement[]} */ ([...grid.children]);
    const size = { width: grid.clientWidth, height: grid.clientHeight };
    const plan = [size.width, ...elements.map(({ style }) => style.gridArea)].join();
    if (plan !== this.#plan || !grid.style.gridTemplateRows) this.#areas = new WeakMap();
    const areas = elements.map((element) => this.#areaOf(element));

    grid.toggleAttribute("data-measuring", true);
    for (const { scene } of areas) openRings(scene);
    const changed = areas.filter((area) => area.content !== area.fitted.content || (area.lack > 0 && area.leastWidth <= area.fitted.width));
    if (changed.length > 0 || size.height !== this.#height) this.#arrange(grid, size, areas, changed);
    grid.removeAttribute("data-measuring");
    [this.#plan, this.#height] = [plan, size.height];
  }

  /** An area is measured afresh when a `when` gives it other widgets. @param {HTMLElement} element */
  #areaOf(element) {
    const known = this.#areas.get(element);
    const area = known && known.widgets === element.dataset.widgets ? known : new Area(element);
    this.#areas.set(element, area);
    return area;
  }

  /** @param {HTMLElement} grid @param {{ width: number, height: number }} size @param {Area[]} areas @param {Area[]} changed */
  #arrange(grid, size, areas, changed) {
    /** @param {Area[]} some @param {number} level */
    const measure = (some, level) => tryOut(some.map((area) => ({ area, level, room: { width: boxOf(area).width, height: size.height } })));
    const shareWidth = () => {
      for (const area of areas) if (!area.empty) area.leastWidth = Math.max(area.leastWidth, LEAST_WIDTH_PIXELS);
      const needs = areas.map((area) => ({ ...area.span("Column"), least: area.leastWidth, most: area.leastWidth && size.width }));
      grid.style.gridTemplateColumns = pixels(shareOut(size.width, Number(grid.dataset.columns), needs));
    };

    shareWidth();
    measure(changed, 0);
    for (const area of changed) if (area.lack > 0) area.leastWidth = boxOf(area).width + area.lack + 1;
    shareWidth();

    const resized = areas.filter((area) => boxOf(area).width !== area.fitted.width);
    for (const area of resized) area.most = 0;
    const stale = [...new Set([...changed, ...resized, ...(size.height > this.#height ? areas.filter(({ most }) => most >= this.#height) : [])])];
    measure(stale, 0).forEach((height, index) => (stale[index].least = height));
    measure(stale, LEVELS).forEach((height, index) => (stale[index].most = Math.max(stale[index].most, height)));
    const needs = areas.map((area) => ({ ...area.span("Row"), least: area.least, most: area.most }));
    grid.style.gridTemplateRows = pixels(shareOut(size.height, Number(grid.dataset.rows), needs));
    fillOut(areas.filter((area) => stale.includes(area) || boxOf(area).height !== area.fitted.height));
  }
}

/** @param {number[]} sizes */
const pixels = (sizes) => sizes.map((size) => `${size}px`).join(" ");
