// Wraps a row of seats evenly, into as many lines as its area has height for and its names need.
/** @import { Area } from "./area.js" */
import { narrow } from "../narrow.js";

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

/** Leaves the area at its first level. @param {Area} area */
export function lineUp(area) {
  const [row, room] = [rowIn(area), area.size];
  if (!row) return;
  const seats = /** @type {HTMLElement[]} */ ([...row.children]);
  /** @param {number} [abreast] */
  const fits = (abreast) => (setAbreast(row, abreast), narrow(area.scene), area.content <= room.height);
  const cutsNames = () => [...row.querySelectorAll(".name")].some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
  area.show(0, room);
  fits();
  const fewestLines = 1 + seats.filter((seat, index) => index > 0 && seat.offsetLeft <= seats[index - 1].offsetLeft).length;
  const widths = new Set(seats.map((_, index) => Math.ceil(seats.length / (fewestLines + index))));
  const isTall = room.height > room.width && area.scene.querySelector(".main")?.children.length === 1 && !row.nextElementSibling;
  /** Where none fits, the lowest scrolls least. @type {{ abreast?: number, height: number }} */
  let best = { height: Infinity };
  for (const width of widths) {
    const abreast = width < seats.length ? width : undefined;
    const fitting = fits(abreast);
    if (fitting || area.content < best.height) best = { abreast, height: area.content };
    if (fitting && !isTall && !cutsNames()) break;
  }
  setAbreast(row, best.abreast);
}
