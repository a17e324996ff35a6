/**
 * Keeps a press that was meant for "Next hand" from answering the hand that it brings.
 *
 * A hand counts as seen once it is dealt, and no sooner than a double press could end. A press that
 * comes before then shows that the player is not looking, so the presses must first stop.
 */

const DOUBLE_PRESS_MS = 500;
const QUIET_MS = 700;

export class FirstLook {
  #onSeen;
  #timer;
  #isDealt = false;
  #isQuiet = false;
  #wasPressed = false;

  constructor(onSeen) {
    this.#onSeen = onSeen;
  }

  /** Forget the last hand. */
  reset() {
    clearTimeout(this.#timer);
    this.#isDealt = this.#isQuiet = this.#wasPressed = false;
  }

  arrived() {
    this.#waitFor(DOUBLE_PRESS_MS);
  }

  dealt() {
    this.#isDealt = true;
    // The wait begins again, so that a press which is still queued finds its key unlit.
    if (this.#wasPressed) this.#waitFor(QUIET_MS);
    else if (this.#isQuiet) this.#onSeen();
  }

  pressedEarly() {
    this.#wasPressed = true;
    this.#waitFor(QUIET_MS);
  }

  #waitFor(ms) {
    clearTimeout(this.#timer);
    this.#isQuiet = false;
    this.#timer = setTimeout(() => {
      this.#isQuiet = true;
      if (this.#isDealt) this.#onSeen();
    }, ms);
  }
}
