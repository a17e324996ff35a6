/** Celebrate a win, more grandly for a bigger one. Getting the stake back has no fanfare. */

import { byId, element } from "../dom.js";
import { KIND } from "../kinds/index.js";
import { dollars } from "../money.js";
import { animate, paced } from "./pace.js";
import { sound } from "./sound.js";

export const COUNT_MS = [0, 600, 1200, 2500, 5000, 9000];
const SHOWER = [0, 5, 14, 40, 120, 260];
const BANNERS = ["", "Win", "Win", "Big win", "Royal flush"];
const LEAST_BANNER_MS = 1800;

export const isPaid = (hand) => hand?.state === "settled" && hand.payout_cents > 0;

/** Give what an ended hand gained in all, on every line and with any side bet. */
export const netCents = (hand) => hand.total_payout_cents - hand.total_stake_cents;

/** Give the size of a hand's win: 0 for no gain in all, and otherwise 1 to 4. */
export function winSize(hand) {
  return hand.state === "settled" && netCents(hand) > 0 ? KIND.winSize(hand) : 0;
}

/** Give how long the meters take to count this hand's win. */
export const countMs = (hand) => paced(COUNT_MS[winSize(hand)]);

/** Celebrate a hand if it gained. The banner shows `cents`. */
export function celebrate(hand, cents, makeToken) {
  const size = winSize(hand);
  if (size > 0) shower(size, BANNERS[size], cents, makeToken);
}

/** Play the sound, the falling tokens and the banner of a win. Size 5 is the jackpot's alone. */
export function shower(size, title, cents, makeToken) {
  sound.win(size);
  const stage = byId("fanfare");
  for (let count = 0; count < SHOWER[size]; count++) {
    const token = stage.appendChild(makeToken());
    token.style.left = `${Math.random() * 94}%`;
    const spin = `rotate3d(${Math.random()}, 1, 0.3, ${2 + Math.random() * 2}turn)`;
    const fall = [
      { top: "-15%", transform: "none" },
      { top: "105%", transform: spin },
    ];
    const delay = Math.random() * COUNT_MS[size] * 0.7;
    animate(token, fall, { duration: 1100, delay, easing: "ease-in" }).then(() => token.remove());
  }
  const amount = element("b", {}, dollars(cents));
  const className = size < 3 ? "banner small" : `banner size-${size}`;
  const banner = stage.appendChild(element("p", { className }, title, " ", amount));
  animate(banner, { scale: [0.2, 1.1, 1] }, { duration: 450 });
  setTimeout(() => banner.remove(), Math.max(LEAST_BANNER_MS, COUNT_MS[size]));
}

export function endCelebration() {
  byId("fanfare").replaceChildren();
}
