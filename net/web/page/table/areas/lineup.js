// Wraps a row of seats evenly, into as many lines as its area has height for and its names need.
/** @import { Area } from "./area.js" */
import { narrow } from "../narrow.js";

const WIDE_SEAT_PIXELS = 200;

/** @param {Area} area */
const rowIn = ({ scene }) => /** @type {HTMLElement | null} */ (scene.querySelector(".seats.row > .top"));

/** @param {HTMLElement} row @param {number} [abreast] Without it, the seats wrap as they come. */
function setAbreast(row, abreast) {
  row.toggleAttribute("data-even", Boolean(abreast));
  row.style.setProperty("--abreast", String(abreast ?? ""));
}

/** @param {Area} area */
export function releaseSeats(area) {
  const row = rowIn(area);
  if (row) setAbreast(row);
}

/** Whether a seat hides some of its name or its cards. The viewer knows their own name. @param {HTMLElement} row */
const isCramped = (row) => [...row.querySelectorAll(".seat:not([data-me]) .name, .cards")].some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1);

/** Leaves the area at its first level. @param {Area} area @param {number} [height] What it may take, if not its own. */
export function lineUp(area, height) {
  const [row, room] = [rowIn(area), { ...area.size, ...(height && { height }) }];
  if (!row) return;
  const seats = /** @type {HTMLElement[]} */ ([...row.children]);
  /** @param {number} [abreast] */
  const fits = (abreast) => (setAbreast(row, abreast), narrow(area.scene), area.content <= room.height);
  area.show(0, room);
  fits();
  const fewestLines = 1 + seats.filter((seat, index) => index > 0 && seat.offsetLeft <= seats[index - 1].offsetLeft).length;
  const widths = new Set(seats.map((_, index) => Math.ceil(seats.length / (fewestLines + index))));
  const isTall = !height && room.height > room.width && area.scene.querySelector(".main")?.children.length === 1 && !row.nextElementSibling;
  /** Where none fits, the lowest scrolls least. @type {{ abreast?: number, height: number }} */
  let best = { height: Infinity };
  for (const width of widths) {
    // One long name is not worth a tower of seats.
    if (!isTall && best.height <= room.height && width * WIDE_SEAT_PIXELS < room.width) break;
    const abreast = width < seats.length ? width : undefined;
    const fitting = fits(abreast);
    if (fitting || area.content < best.height) best = { abreast, height: area.content };
    if (fitting && !isTall && !isCramped(row)) break;
  }
  setAbreast(row, best.abreast);
}
