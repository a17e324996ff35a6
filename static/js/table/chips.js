import { moneyDrawing } from "../dom.js";
import { GAME } from "../game.js";
import { animate } from "../play/pace.js";

const CHIP_CENTS = [...GAME.chipCents].reverse();
const TALLEST = 8;

/**
 * Show an amount as a stack of the fewest chips, largest on top.
 * New chips arrive from the CSS offset `from`.
 */
export function stackChips(stack, cents, from) {
  if (stack.dataset.cents === `${cents}`) return;
  stack.dataset.cents = cents;
  const chips = [];
  let left = cents;
  for (const value of CHIP_CENTS) {
    for (; left >= value && chips.length < TALLEST; left -= value) {
      chips.unshift(moneyDrawing("chip", value));
    }
  }
  const standing = Math.min(stack.childElementCount, chips.length - 1);
  stack.replaceChildren(...chips);
  for (const [height, chip] of chips.entries()) {
    chip.style.setProperty("--height", height);
    if (height < standing) continue;
    const arrival = { translate: [from, "0 0"], opacity: [0, 1, 1] };
    animate(chip, arrival, { duration: 260, delay: 35 * (height - standing) });
  }
}
