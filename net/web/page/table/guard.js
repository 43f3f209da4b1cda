const DOUBLE_TAP_MS = 400;
const FINGER_DRIFT_PIXELS = 32;
const MOUSE_DRIFT_PIXELS = 8;

/** A key's click has no place of its own. @param {MouseEvent} click */
function placeOf(click) {
  if (click.detail > 0) return { x: click.clientX, y: click.clientY };
  const { x, y, width, height } = /** @type {Element} */ (click.target).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Drops the second half of a double tap. By then the first has put something else under
 * the finger, such as the next ask, which the player has not seen.
 */
export class TapGuard {
  #last = { x: 0, y: 0, at: -Infinity };
  #armed = false;

  /** @param {HTMLElement} element */
  constructor(element) {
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

  /** @param {PointerEvent} click */
  #check(click) {
    const { x, y } = placeOf(click);
    const drift = click.pointerType === "mouse" ? MOUSE_DRIFT_PIXELS : FINGER_DRIFT_PIXELS;
    if (this.#armed && click.timeStamp - this.#last.at < DOUBLE_TAP_MS && Math.hypot(x - this.#last.x, y - this.#last.y) <= drift) {
      click.preventDefault();
      click.stopPropagation();
      return;
    }
    this.#last = { x, y, at: click.timeStamp };
    this.disarm();
  }
}
