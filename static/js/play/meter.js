import { dollars } from "../money.js";

// Nobody reads digits faster than this, and each change costs a slow phone a layout.
const TICK_MS = 80;
// The longest counts go in longer strides, as they share the screen with the largest celebrations.
const LONG_COUNT_MS = 3000;
const LONG_TICK_MS = 200;

/** An amount of money on display, which can count up to a win. */
export class Meter {
  #cents = null;
  #frame = 0;

  constructor(display) {
    this.display = display;
  }

  /**
   * Count to `cents` over `overMs`, in steps of `stepCents`.
   * Any new amount cuts a count short, so the meter never keeps the player waiting.
   */
  show(cents, overMs = 0, stepCents = 1) {
    if (cents === this.#cents) return;
    cancelAnimationFrame(this.#frame);
    const [from, startedAt] = [this.#cents ?? cents, performance.now()];
    this.#cents = cents;
    const tickMs = overMs > LONG_COUNT_MS ? LONG_TICK_MS : TICK_MS;
    let lastBeat;
    const tick = (frameAt, now = performance.now()) => {
      const progress = overMs ? Math.min(1, (now - startedAt) / overMs) : 1;
      const stepsLeft = Math.floor(((cents - from) * (1 - progress)) / stepCents);
      const beat = Math.floor(frameAt / tickMs); // the same for all the meters
      if (beat !== lastBeat || progress === 1)
        this.display.textContent = dollars(cents - stepsLeft * stepCents);
      lastBeat = beat;
      if (progress < 1) this.#frame = requestAnimationFrame(tick);
    };
    tick(startedAt, startedAt);
  }
}
