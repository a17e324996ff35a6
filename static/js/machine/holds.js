/** The holds of an open hand. The browser stores them, so reloads and other tabs have them too. */

import { GAME } from "../game.js";
import { playerKey, recall, remember } from "../storage.js";

const KEY = playerKey(`holds:${GAME.slug}`);
// Earlier releases stored one hand's holds for all the machines.
const EARLIER_KEY = playerKey("holds");

export function savedHolds(hand) {
  const saved = [recall(KEY), recall(EARLIER_KEY)].find((each) => each?.handId === hand.id);
  return saved?.holds ?? [];
}

export function saveHolds(hand, holds) {
  remember(KEY, { handId: hand.id, holds });
}
