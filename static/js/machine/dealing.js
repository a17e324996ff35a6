/** How a machine turns its cards up. Practice deals in the same way. */

import { pause } from "../play/pace.js";
import { sound } from "../play/sound.js";
import { TURN_MS } from "../play/spot.js";

const BETWEEN_CARDS_MS = 85;

/** Call `turnUp` with each place in turn, at the player's speed, until it `isCalledOff`. */
export async function turnUpInTurn(places, turnUp, isCalledOff = () => false) {
  for (const place of places) {
    if (isCalledOff()) return;
    turnUp(place);
    sound.card();
    await pause(BETWEEN_CARDS_MS);
  }
  await pause(TURN_MS / 2);
}
