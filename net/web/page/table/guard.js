const DOUBLE_TAP_MS = 400;
// A finger that lands sooner after a change was on its way before it.
const REACTION_MS = 500;
const FINGER_DRIFT_PIXELS = 32;
const MOUSE_DRIFT_PIXELS = 8;

/** A key's click has no place of its own. @param {MouseEvent} click */
function placeOf(click) {
  if (click.detail > 0) return { x: click.clientX, y: click.clientY };
  const { x, y, width, height } = /** @type {Element} */ (click.target).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Picking a piece up sends nothing, so quick players may do that at once. @param {MouseEvent} click */
function mayAnswer({ target }) {
  const control = /** @type {Element} */ (target).closest("[data-spot], .map > svg, .ask");
  return control !== null && !control.matches("[data-movable]");
}

/**
 * Drops taps on what the player has not yet seen: the second half of a double tap, whose
 * first has put something else under the finger, and a tap on an ask that has only just opened.
 */
export class TapGuard {
  #last = { x: 0, y: 0, at: -Infinity };
  #armed = false;
  #pressedAt = -Infinity;
  #surprisedAt = -Infinity;

  /** @param {HTMLElement} element */
  constructor(element) {
    element.addEventListener("pointerdown", ({ timeStamp }) => (this.#pressedAt = timeStamp), true);
    element.addEventListener("click", (click) => this.#check(/** @type {PointerEvent} */ (click)), true);
    element.addEventListener("keydown", ({ key }) => key === "Enter" || key === " " || this.disarm(), true);
  }

  /** Says that the tap now being handled changes what is on offer. */
  arm() {
    this.#armed = true;
  }

  disarm() {
    this.#armed = false;
  }

  /** Says that an ask has opened that no tap of the player's led to. */
  surprise() {
    this.#surprisedAt = performance.now();
  }

  /** Whether a press came too soon to be meant for the latest ask. @param {number} pressedAt By performance.now(). */
  isUnseen(pressedAt) {
    return pressedAt < this.#surprisedAt + REACTION_MS;
  }

  /** @param {PointerEvent} click */
  #check(click) {
    const { x, y } = placeOf(click);
    const drift = click.pointerType === "mouse" ? MOUSE_DRIFT_PIXELS : FINGER_DRIFT_PIXELS;
    const doubled = this.#armed && click.timeStamp - this.#last.at < DOUBLE_TAP_MS && Math.hypot(x - this.#last.x, y - this.#last.y) <= drift;
    const unseen = click.detail > 0 && this.isUnseen(this.#pressedAt) && mayAnswer(click);
    if (doubled || unseen) {
      click.preventDefault();
      click.stopPropagation();
      return;
    }
    this.#last = { x, y, at: click.timeStamp };
    this.disarm();
  }
}
