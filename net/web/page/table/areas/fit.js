// Sizes a layout's areas by what is in them, and then what is in each by its area.
/** @import { Size } from "./area.js" */
import { narrow } from "../narrow.js";
import { Area, LEVELS } from "./area.js";
import { lineUp, releaseSeats } from "./lineup.js";
import { shareOut } from "./tracks.js";

const LEAST_WIDTH_PIXELS = 120;
// A line of cards widens its area up to this share of the table, and else scrolls.
const LINE_SHARE = 0.6;
// Less spare height than this is not worth giving to another area.
const SPARE_PIXELS = 12;

/** @param {{ area: Area, level: number, room: Size }[]} trials */
function tryOut(trials) {
  for (const { area, level, room } of trials) area.show(level, room);
  for (const { area } of trials) narrow(area.scene);
}

/** Shows each area at the highest level at which its content fits it. @param {Area[]} areas */
function fillOut(areas) {
  for (const area of areas) lineUp(area);
  const searches = areas.map((area) => ({ area, room: area.size, level: area.fitted.level, low: 0, high: LEVELS, next: Infinity }));
  for (let open = searches; open.length > 0; open = open.filter(({ low, high }) => low < high)) {
    tryOut(open);
    for (const search of open) {
      const { area, room, level } = search;
      if (area.content > room.height) [search.high, search.next] = [level - 1, area.content];
      else if (area.strain > area.leastStrain) search.high = level - 1;
      else search.low = level;
      // Most moves leave the level as it was, which that and its neighbour prove.
      const neighbour = search.low === level ? level + 1 : level - 1;
      search.level = level === area.fitted.level ? neighbour : Math.ceil((search.low + search.high) / 2);
    }
  }
  tryOut(searches.map((search) => ({ ...search, level: search.low })));
  for (const { area, room, next } of searches) {
    const { content, strain, level } = area;
    // A board that fills its area at the last level would fill a higher one too.
    area.fitted = { level, width: room.width, content, strain, next: level === LEVELS && content < area.most ? room.height + 1 : next };
    area.used = Math.max(area.used, content);
  }
}

/** @param {HTMLElement} grid @param {"rows" | "columns"} axis @param {Area[]} areas @param {(area: Area) => { least: number, most: number }} need */
function setTracks(grid, axis, areas, need) {
  const length = axis === "rows" ? grid.clientHeight : grid.clientWidth;
  const sizes = shareOut(length, Number(grid.dataset[axis]), areas.map((area) => ({ ...area.span(axis), ...need(area) })));
  grid.style.setProperty(`grid-template-${axis}`, sizes.map((size) => `${size}px`).join(" "));
}

/** Shows areas as if each had all the height. @param {HTMLElement} grid @param {Area[]} areas @param {number} level */
function unbounded(grid, areas, level) {
  for (const area of areas) {
    if (level === LEVELS) lineUp(area, grid.clientHeight);
    else releaseSeats(area);
  }
  tryOut(areas.map((area) => ({ area, level, room: { width: area.size.width, height: grid.clientHeight } })));
}

/** @param {HTMLElement} grid @param {Area[]} areas @param {Area[]} changed @returns {Area[]} Those that it has tried out. */
function shareWidth(grid, areas, changed) {
  const share = () => setTracks(grid, "columns", areas, ({ leastWidth }) => ({ least: leastWidth, most: leastWidth && Infinity }));
  /** @param {Area[]} some @param {"lack" | "wish"} by */
  function widen(some, by) {
    for (const area of some) area.leastWidth = area.size.width + area[by] + 1;
    if (some.length > 0) share();
  }
  for (const area of changed) if (!area.empty) area.leastWidth ||= LEAST_WIDTH_PIXELS;
  share();
  unbounded(grid, changed, 0);
  widen(changed.filter(({ lack }) => lack > 0), "lack");

  const wishing = changed.filter(({ wish, size }) => wish > 0 && size.width + wish < grid.clientWidth * LINE_SHARE);
  if (wishing.length === 0) return changed;
  const before = wishing.map(({ leastWidth }) => leastWidth);
  widen(wishing, "wish");
  unbounded(grid, areas, 0);
  // A line can scroll, so it gives way to what would be cut off.
  if (areas.some(({ lack }) => lack > 0)) {
    wishing.forEach((area, index) => (area.leastWidth = before[index]));
    share();
  }
  return areas;
}

/** @param {HTMLElement} grid @param {Area[]} areas @param {Area[]} stale */
function shareHeight(grid, areas, stale) {
  const resized = () => areas.filter(({ misfitted }) => misfitted);
  unbounded(grid, stale, 0);
  for (const area of stale) [area.least, area.leastStrain] = [area.content, area.strain];
  const bounded = stale.filter(({ most }) => most < Infinity);
  unbounded(grid, bounded, LEVELS);
  for (const area of bounded) area.most = area.content > grid.clientHeight - SPARE_PIXELS ? Infinity : Math.max(area.most, area.content);
  setTracks(grid, "rows", areas, ({ least, most }) => ({ least, most }));
  fillOut([...new Set([...stale, ...resized()])]);

  // Cards grow by whole rows, so an area may have been given more than it can use.
  const roomy = areas.filter(({ level, used, size }) => level < LEVELS && used < size.height - SPARE_PIXELS);
  if (roomy.length === 0) return;
  setTracks(grid, "rows", areas, (area) => ({ least: area.least, most: roomy.includes(area) ? area.used : area.most }));
  fillOut(resized());
}

/** Zoom buttons that would hide a board's corner stand on the side where it has room to spare. @param {HTMLElement} grid */
function placeZooms(grid) {
  const maps = [.../** @type {NodeListOf<HTMLElement>} */ (grid.querySelectorAll(".map.cornered"))];
  const beside = maps.map(({ offsetWidth, offsetHeight, style }) => offsetWidth / offsetHeight > Number(style.getPropertyValue("--aspect")));
  maps.forEach((map, index) => map.toggleAttribute("data-beside", beside[index]));
}

export class AreaFit {
  /** @type {WeakMap<Element, Area>} */
  #areas = new WeakMap();
  /** The arrangement and the width for which those were measured. */
  #plan = "";
  #height = 0;

  /** Measures only what has changed, as each trial restyles all that is in an area. @param {HTMLElement} grid */
  apply(grid) {
    const elements = /** @type {HTMLElement[]} */ ([...grid.children]);
    const height = grid.clientHeight;
    const plan = [grid.clientWidth, grid.dataset.rows, grid.dataset.columns, ...elements.map(({ style }) => style.gridArea)].join();
    if (plan !== this.#plan) this.#areas = new WeakMap();
    const areas = elements.map((element) => this.#areaOf(element));

    grid.toggleAttribute("data-measuring", true);
    for (const { scene } of areas) narrow(scene);
    const changed = areas.filter(({ content, strain, fitted }) => content !== fitted.content || strain !== fitted.strain);
    if (changed.length > 0 || height !== this.#height) {
      const tried = shareWidth(grid, areas, changed);
      const rewrapped = areas.filter(({ size, fitted }) => size.width !== fitted.width);
      for (const area of rewrapped) area.most = area.used = 0;
      shareHeight(grid, areas, [...new Set([...tried, ...rewrapped])]);
      for (const area of areas) area.markOverflow();
    }
    grid.removeAttribute("data-measuring");
    placeZooms(grid);
    [this.#plan, this.#height] = [plan, height];
  }

  /** An area is measured afresh when a `when` gives it other widgets. @param {HTMLElement} element */
  #areaOf(element) {
    const known = this.#areas.get(element);
    const area = known && known.widgets === element.dataset.shown ? known : new Area(element);
    this.#areas.set(element, area);
    return area;
  }
}
