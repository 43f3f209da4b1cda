// Things glide from where they were. An element says what it is with data-thing, and
// is matched across a redraw by that alone, so it may have changed widgets.

const GLIDE = { duration: 260, easing: "cubic-bezier(.3, .1, .2, 1)" };
// More than this at once is a new deal, which is clearer without.
const MAX_GLIDES = 40;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{ x: number, y: number, width: number, height: number }} Box The centre, from the table's corner. */
/** @typedef {{ element: HTMLElement, box: Box }} Placed */

/** @param {Placed} a @param {Placed} b */
const distance = (a, b) => Math.hypot(a.box.x - b.box.x, a.box.y - b.box.y);

/** Ways in which a thing that has come may be one that has gone, the surest first. @type {((gone: HTMLElement, come: HTMLElement) => boolean)[]} */
const LIKENESSES = [
  (gone, come) => gone.dataset.thing === come.dataset.thing,
  (gone, come) => gone.matches(".card") && come.matches(".card") && gone.matches(".back") !== come.matches(".back"),
];

export class Motion {
  #table;
  /** @type {Map<HTMLElement, HTMLElement>} The copies that float over the table, by what they stand for. */
  #floating = new Map();
  /** @type {{ before: Placed[], cells: Map<HTMLElement, Element | null> } | null} */
  #watched = null;

  /** @param {HTMLElement} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Element} element @returns {Box} */
  boxOf(element, origin = this.#table.getBoundingClientRect()) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x - origin.x + width / 2, y: y - origin.y + height / 2, width, height };
  }

  /** Hides a thing, and returns a copy that floats where no widget clips it. @param {HTMLElement} element */
  lift(element) {
    this.settle(element);
    for (const animation of element.getAnimations()) animation.finish();
    const { x, y, width, height } = this.boxOf(element);
    const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
    for (const name of ["data-thing", "data-spot"]) copy.removeAttribute(name);
    for (const cover of copy.querySelectorAll("button")) cover.remove();
    const standIn = element instanceof SVGGraphicsElement ? framedLike(element, copy) : copy;
    Object.assign(standIn.style, { fontSize: getComputedStyle(element).fontSize, width: `${width}px`, height: `${height}px` });
    const float = Object.assign(document.createElement("div"), { className: `floating ${element.closest(".cards")?.className ?? ""}`, inert: true });
    Object.assign(float.style, { left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` });
    float.append(standIn);
    this.#table.append(float);
    element.toggleAttribute("data-lifted", true);
    this.#floating.set(element, float);
    return float;
  }

  /** Shows a thing in its own place again. @param {HTMLElement} element */
  settle(element) {
    this.#floating.get(element)?.remove();
    this.#floating.delete(element);
    element.removeAttribute("data-lifted");
  }

  /** Lets a thing glide home from where its copy floats. @param {HTMLElement} element */
  release(element) {
    const float = this.#floating.get(element);
    if (float && element.isConnected && !reducedMotion.matches) this.#fly(element, this.boxOf(float));
    else this.settle(element);
  }

  /** Notes where things are, before a drawing that moves them. */
  watch() {
    if (this.#watched) return;
    const before = reducedMotion.matches ? [] : this.#survey();
    this.#watched = { before, cells: new Map(before.map(({ element }) => [element, element.closest(".cell")])) };
    for (const element of this.#floating.keys()) this.settle(element);
  }

  /** Call it after each drawing. */
  follow() {
    if (this.#watched?.before.length) this.#glide(this.#watched.before, this.#watched.cells);
    this.#watched = null;
  }

  /** @returns {Placed[]} */
  #survey() {
    const origin = this.#table.getBoundingClientRect();
    const things = /** @type {NodeListOf<HTMLElement>} */ (this.#table.querySelectorAll(".scene [data-thing]"));
    return [...things].map((element) => ({ element, box: this.boxOf(this.#floating.get(element) ?? element, origin) }))
      .filter(({ box }) => box.width > 0); // not behind a tab
  }

  /** @param {Placed[]} before @param {Map<HTMLElement, Element | null>} cells Where each was, if on a grid. */
  #glide(before, cells) {
    const was = new Map(before.map((placed) => [placed.element, placed]));
    const now = this.#survey();
    const gone = new Set(before.filter(({ element }) => !element.isConnected));
    const come = new Set(now.filter(({ element }) => !was.has(element)));
    if (come.size > MAX_GLIDES) return;
    /** A piece may change as it moves, as a pawn does on the last rank. Cells that are all filled anew are no move. @param {HTMLElement} from @param {HTMLElement} to */
    const lastMove = (from, to) => Boolean(cells.get(from)?.matches("[data-last=from]:not([data-filled])") && to.closest("[data-last=to]"));
    for (const alike of [lastMove, ...LIKENESSES]) {
      const pairs = [...come].flatMap((to) => [...gone].filter((from) => alike(from.element, to.element)).map((from) => ({ from, to })));
      for (const { from, to } of pairs.sort((a, b) => distance(a.from, a.to) - distance(b.from, b.to))) {
        if (gone.has(from) && come.delete(to) && gone.delete(from)) this.#fly(to.element, from.box);
      }
    }
    for (const placed of now) {
      const old = was.get(placed.element);
      if (old && placed.element.matches(".card") && distance(old, placed) > 1) slide(placed.element, old.box, placed.box);
    }
  }

  /** @param {HTMLElement} element @param {Box} from */
  #fly(element, from) {
    const float = this.lift(element);
    slide(float, from, this.boxOf(float)).onfinish = () => this.#floating.get(element) === float && this.settle(element);
  }
}

/** A board's item needs the board's units round it. @param {SVGGraphicsElement} item @param {Element} copy */
function framedLike(item, copy) {
  const { x, y, width, height } = item.getBoundingClientRect();
  const toBoard = item.ownerSVGElement?.getScreenCTM()?.inverse() ?? new DOMMatrix();
  const corner = new DOMPoint(x, y).matrixTransform(toBoard);
  const frame = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  frame.setAttribute("viewBox", `${corner.x} ${corner.y} ${width * toBoard.a} ${height * toBoard.d}`);
  frame.append(copy);
  return frame;
}

/** Moves an element between two transforms. @param {Element | null | undefined} element @param {string} from @param {string} to */
export const glide = (element, from, to) => reducedMotion.matches || element?.animate({ transform: [from, to] }, GLIDE);

/** @param {HTMLElement} element @param {Box} from @param {Box} to */
const slide = (element, from, to) =>
  element.animate({ transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`, "none"] }, GLIDE);
