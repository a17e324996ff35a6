/** Celebrate a win, more grandly for a bigger one. Getting the stake back has no fanfare. */

import { byId, element } from "../dom.js";
import { pgettext } from "../i18n.js";
import { KIND } from "../kinds/index.js";
import { dance, fountain, rays, stopEffects } from "./effects.js";
import { Meter } from "./meter.js";
import { animate, paced } from "./pace.js";
import { sound } from "./sound.js";

// By the size of a win, which is 1 to 4 for a hand and 5 for the jackpot.
const COUNT_MS = [0, 600, 1200, 2500, 5000, 9000];
const TITLES = [
  "",
  pgettext("banner", "Win"),
  pgettext("banner", "Nice win"),
  pgettext("banner", "Big win"),
  pgettext("banner", "Royal flush"),
  pgettext("banner", "Jackpot"),
];
// The banner stays this long after its count, to be read.
const LINGER_MS = 1600;

let ending;

export const isPaid = (hand) => hand?.state === "settled" && hand.payout_cents > 0;

/** Give what an ended hand gained in all, on every line and with any side bet. */
export const netCents = (hand) => hand.total_payout_cents - hand.total_stake_cents;

/** Give the size of a hand's win: 0 for no gain in all, and otherwise 1 to 4. */
export function winSize(hand) {
  return hand.state === "settled" && netCents(hand) > 0 ? KIND.winSize(hand) : 0;
}

/** Give how long the meters take to count this hand's win. */
export const countMs = (hand) => paced(COUNT_MS[winSize(hand)]);

/**
 * Celebrate a win of this `size`, if it is one: its `cards` dance, the banner counts up to `cents`,
 * and coins or chips fly.
 */
export function celebrate({ size, title = TITLES[size], cents, cards }) {
  if (size === 0) return;
  clearTimeout(ending);
  stopEffects();
  sound.win(size);
  showBanner(size, title, cents);
  ending = setTimeout(() => byId("banner").replaceChildren(), paced(COUNT_MS[size]) + LINGER_MS);
  if (!paced(1)) return;
  dance(cards, size, COUNT_MS[size]);
  if (size >= 3) rays(size, COUNT_MS[size] + LINGER_MS);
  fountain(size, COUNT_MS[size]);
}

function showBanner(size, title, cents) {
  const [banner, amount] = [byId("banner"), element("b")];
  banner.dataset.size = size;
  banner.classList.toggle("grand", size >= 3);
  banner.replaceChildren(element("span", {}, title, " ", amount));
  const meter = new Meter(amount);
  meter.show(0);
  meter.show(
    cents,
    paced(COUNT_MS[size]),
    [1_00, 25, 1].find((step) => cents % step === 0),
  );
  animate(banner, { scale: [0.4, 1], opacity: [0, 1] }, { duration: 250 });
}

/** Cut a celebration short, as the player has gone on. */
export function endCelebration() {
  clearTimeout(ending);
  byId("banner").replaceChildren();
  stopEffects();
  sound.hush();
}
