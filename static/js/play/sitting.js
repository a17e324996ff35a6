/** The time played and the net result, over both games, and the reminder of them. */

import { byId } from "../dom.js";
import { dollars } from "../money.js";
import { option } from "../options.js";
import { playerKey, recall, remember } from "../storage.js";

const MINUTE_MS = 60_000;
const BREAK_MS = 30 * MINUTE_MS;

/** Null until a hand is played, and again after a break. */
function current() {
  const sitting = recall(playerKey("sitting"));
  return sitting && Date.now() - sitting.playedAt < BREAK_MS ? sitting : null;
}

/** After each step, once its result is on show. */
export function noteStep(hand) {
  const now = Date.now();
  const sitting = current() ?? { startedAt: now, remindedAt: now, netCents: 0 };
  if (hand.state !== "open") sitting.netCents += hand.payout_cents - hand.stake_cents;
  remember(playerKey("sitting"), { ...sitting, playedAt: now });
}

export function showSitting(isBetweenHands) {
  const sitting = current();
  const minutes = sitting ? Math.floor((Date.now() - sitting.startedAt) / MINUTE_MS) : 0;
  const played = `${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ""}${minutes % 60} min`;
  const netCents = sitting?.netCents ?? 0;
  byId("played").textContent = played;
  byId("net").textContent = `${netCents > 0 ? "+" : ""}${dollars(netCents)}`;

  const everyMs = option("reminder") * MINUTE_MS;
  const isDue = sitting && everyMs && Date.now() - sitting.remindedAt >= everyMs;
  if (isDue && isBetweenHands && !document.hidden && !document.querySelector("dialog[open]")) {
    remember(playerKey("sitting"), { ...sitting, remindedAt: Date.now() });
    const amount = dollars(Math.abs(netCents));
    const result = netCents ? `${netCents > 0 ? "up" : "down"} ${amount}` : "even";
    byId("reminder-text").textContent = `You have played for ${played}, and you are ${result}.`;
    byId("reminder-dialog").showModal();
  }
}
