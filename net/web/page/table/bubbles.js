// Where the words at a seat go: within the stage, and off the controls, the seats' numbers and each other.

const CONTROLS = "button, a, input, [data-spot=open], [data-spot=aimed], .custom[data-asked]";
const NUMBERS = ".seat > .plate .counter";
const GAP_PIXELS = 2;

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Beside a seat's plate, the best first. @param {DOMRect} plate @param {Box} bounds @param {number} width @param {number} height @returns {Box[]} */
function placesBy(plate, bounds, width, height) {
  const within = (/** @type {number} */ left) => Math.max(bounds.left + GAP_PIXELS, Math.min(left, bounds.right - width - GAP_PIXELS));
  const columns = [plate.left + (plate.width - width) / 2, plate.left, plate.right - width].map(within);
  const level = plate.top + (plate.height - height) / 2;
  return [
    ...[plate.top - height - GAP_PIXELS, plate.bottom + GAP_PIXELS].flatMap((top) => columns.map((left) => [left, top])),
    [plate.right + GAP_PIXELS, level], [plate.left - width - GAP_PIXELS, level], [columns[0], plate.bottom - height],
  ].map(([left, top]) => ({ left, top, right: left + width, bottom: top + height }))
    .filter((box) => box.left >= bounds.left && box.right <= bounds.right && box.top >= bounds.top && box.bottom <= bounds.bottom);
}

/** @param {HTMLElement} bubble @param {Element} stage @param {Box[]} taken @returns {Box | undefined} */
function place(bubble, stage, taken) {
  const holder = /** @type {HTMLElement} */ (bubble.parentElement);
  const [plate, bounds] = [holder, bubble.closest(".area[data-overflowing]") ?? stage].map((element) => element.getBoundingClientRect());
  const zoom = plate.width / holder.offsetWidth; // in the workbench
  const [width, height] = [bubble.offsetWidth * zoom, bubble.offsetHeight * zoom];
  const box = placesBy(plate, bounds, width, height).find((each) => !taken.some((other) => overlap(each, other)));
  if (box) Object.assign(bubble.style, { left: `${(box.left - plate.left) / zoom - holder.clientLeft}px`, top: `${(box.top - plate.top) / zoom - holder.clientTop}px` });
  return box;
}

/** @param {HTMLElement} bubble @param {Element} stage @param {Box[]} taken @param {Element[]} plates @param {boolean} crowded */
function fit(bubble, stage, taken, plates, crowded) {
  const own = /** @type {HTMLElement} */ (bubble.parentElement);
  const narrow = bubble.querySelector(":scope > bdi") ? [`${own.offsetWidth}px`] : [];
  // Among several speakers, a bubble as narrow as its seat leaves room for the next.
  const widths = crowded ? [...narrow, ""] : ["", ...narrow];
  // It may hide its own seat, but on another it would seem to be theirs.
  for (const avoided of [plates, plates.filter((plate) => plate !== own)]) {
    for (const maxWidth of widths) {
      bubble.style.maxWidth = maxWidth;
      const box = place(bubble, stage, [...taken, ...avoided.map((plate) => plate.getBoundingClientRect())]);
      if (box) return box;
    }
  }
  return undefined;
}

/** One that has no free place is hidden: the log or the chat has its words. @param {Element} stage */
export function placeBubbles(stage) {
  const bubbles = [.../** @type {NodeListOf<HTMLElement>} */ (stage.querySelectorAll(".bubble"))];
  if (bubbles.length === 0) return;
  const outside = (/** @type {string} */ selector) => [...stage.querySelectorAll(selector)].filter((element) => !element.closest(".bubble"));
  /** @type {Box[]} */
  const taken = outside(`${CONTROLS}, ${NUMBERS}`).map((control) => control.getBoundingClientRect());
  const plates = outside(".seat > .plate");
  for (const bubble of bubbles) {
    const box = fit(bubble, stage, taken, plates, bubbles.length > 1);
    bubble.style.visibility = box ? "" : "hidden";
    if (box) taken.push(box);
  }
}
