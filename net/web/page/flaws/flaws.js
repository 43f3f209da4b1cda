// Lists what keeps a table from being whole on one screen. `moonhall shot` and the workbench
// both run this; players never load it.
/** @import { Piece } from "./pieces.js" */
import { covered } from "./cover.js";
import { coveredItems } from "./items.js";
import { nameOf, piecesOf, thickness } from "./pieces.js";
import { isPlain, reach } from "./reach.js";

const SMALLEST_TEXT = 11;
const SMALLEST_CONTROL = 12;
const FRAME_PATIENCE_MS = 10_000;
const FRAME_DRAWING_MS = 300;

/**
 * @typedef {object} Flaw
 * @property {"clipped" | "covered" | "off screen" | "out of view" | "too small" | "not drawn"} kind
 * @property {string} detail
 * @property {string} widget Its path in the layout, or "" for the ask and the rest of the page.
 */

/** @param {Flaw["kind"]} kind @param {Pick<Piece, "element" | "node">} piece @param {string} how @returns {Flaw} */
const flaw = (kind, piece, how) =>
  ({ kind, detail: `${nameOf(piece)} ${how}`, widget: piece.element.closest("[data-widget]")?.getAttribute("data-widget") ?? "" });

/** @param {Piece} piece */
function tooSmall(piece) {
  const { role, pixels = Infinity, box } = piece;
  if (pixels < SMALLEST_TEXT - 0.05) return [flaw("too small", piece, `is ${pixels.toFixed(1)} px, and needs ${SMALLEST_TEXT}`)];
  const size = thickness(box);
  return role === "control" && size < SMALLEST_CONTROL ? [flaw("too small", piece, `is ${Math.floor(size)} px across, and needs ${SMALLEST_CONTROL}`)] : [];
}

/** A choice on the table of which too little shows to tell that it is one. @param {ReturnType<typeof reach>[number]} piece */
function outOfView(piece) {
  const { element, box, seen, loss } = piece;
  const isHidden = !loss && element.matches(".target:is([data-spot=open], [data-spot=aimed])") && thickness(seen) < Math.min(SMALLEST_CONTROL, thickness(box) / 2);
  return isHidden ? [flaw("out of view", piece, "can be chosen, but must be scrolled to")] : [];
}

/** The frames of custom widgets that have spoken, and those that have then had time to draw. */
const [started, drawnFrames] = [new WeakSet(), new WeakSet()];
addEventListener("message", ({ source }) => source && started.add(source));

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A frame cannot be looked into, so it gets a moment after its page has started. @param {Element} root */
async function framesDrawn(root) {
  const frames = () => [...root.querySelectorAll(".custom")].filter((custom) => custom.clientWidth > 0 && !custom.querySelector(".problem"))
    .map((custom) => custom.querySelector("iframe")?.contentWindow);
  if (frames().every((frame) => frame && drawnFrames.has(frame))) return;
  for (const deadline = Date.now() + FRAME_PATIENCE_MS; Date.now() < deadline && !frames().every((frame) => frame && started.has(frame));) await pause(20);
  await pause(FRAME_DRAWING_MS);
  for (const frame of frames()) if (frame) drawnFrames.add(frame);
}

/** Waits until the pictures are in, and the table has fitted itself round them. @param {Element} root */
async function settled(root) {
  await new Promise(requestAnimationFrame);
  await framesDrawn(root);
  const drawn = [...root.querySelectorAll("image")].map(({ href }) => Object.assign(new Image(), { src: href.baseVal }));
  await Promise.allSettled([...root.querySelectorAll("img"), ...drawn].map((image) => image.decode()));
  // A table learns its size in one frame, and is drawn to fit by the next.
  await new Promise(requestAnimationFrame);
  for (const animation of root.getAnimations({ subtree: true })) if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
}

/** A table may scroll by a little, though all of it can be seen. The lowest piece is blamed. @param {Element} root @param {Piece[]} pieces @returns {Flaw[]} */
function scrolling(root, pieces) {
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) return [{ kind: "off screen", detail: "the page has to scroll", widget: "" }];
  const viewport = root.querySelector(".stage[data-overflowing] > .viewport");
  if (!viewport || isPlain(viewport)) return [];
  const [lowest] = pieces.filter(({ element }) => viewport.contains(element)).sort((a, b) => b.box.bottom - a.box.bottom);
  return [flaw("off screen", lowest ?? { element: viewport }, `makes the table ${viewport.scrollHeight - viewport.clientHeight} px too tall`)];
}

/** The first flaw of each kind in each widget. @param {Element} root @returns {Flaw[]} */
function flawsOf(root) {
  const pieces = reach(piecesOf(root));
  const flaws = [
    ...pieces.flatMap((piece) => (piece.loss && piece.role !== "patch" ? [flaw(piece.loss.kind, piece, `is ${Math.round(piece.loss.pixels)} px past the ${piece.loss.side} edge`)] : [])),
    ...covered(pieces).map(([piece, cover]) => flaw("covered", piece, `is under ${nameOf(cover)}`)),
    ...coveredItems(root).map(([element, cover]) => flaw("covered", { element }, `is under ${nameOf({ element: cover })}`)),
    ...pieces.flatMap(outOfView),
    ...pieces.flatMap(tooSmall),
    ...[...root.querySelectorAll(".custom > .problem")].map((element) => ({ ...flaw("not drawn", { element }, ""), detail: "its page is missing, or has an error" })),
  ];
  if (!flaws.some(({ kind }) => kind === "off screen")) flaws.push(...scrolling(root, pieces));
  const firsts = new Map(flaws.reverse().map((each) => [`${each.kind} ${each.widget}`, each]));
  return flaws.reverse().filter((each) => firsts.get(`${each.kind} ${each.widget}`) === each);
}

/** The flaws of a table that has the whole page. @returns {Promise<Flaw[]>} */
export async function flawsOfPage() {
  const main = /** @type {Element} */ (document.querySelector("main"));
  await settled(main);
  return flawsOf(main);
}
