/**
 * This browser's own notes on its bets: what it was promised, sent and shown.
 * A hand is checked against these, and not against the server's account of itself.
 */

import { option } from "../options.js";
import { playerKey, recall, remember } from "../storage.js";
import { toHex } from "./shuffle.js";

const KEPT = 200;

const all = () => recall(playerKey("notes"), []);

function save(note) {
  const others = all().filter(({ clientSeed }) => clientSeed !== note.clientSeed);
  remember(playerKey("notes"), [note, ...others].slice(0, KEPT));
  return note;
}

/** The client seed is made here, after the commitment is known, so the server cannot suit it. */
export function noteBet(commitment, wager, payTable) {
  const clientSeed = option("seedPrefix") + toHex(crypto.getRandomValues(new Uint8Array(16)));
  return save({ commitment, clientSeed, wager, payTable, shown: [] });
}

/** The note on a hand that this browser bet on, even if the answer to the bet was lost. */
export function noteOn(hand) {
  const notes = all();
  return (
    notes.find((note) => note.handId === hand.id) ??
    notes.find(
      (note) => note.commitment === hand.commitment && note.clientSeed === hand.client_seed,
    )
  );
}

export function noteShown(note, handId, cards) {
  return save({ ...note, handId, shown: [...new Set([...note.shown, cards.join(" ")])] });
}

/** For a hand that was bet elsewhere: all that is known is what the server says of it. */
export function hearsay(rules, hand) {
  return {
    isHearsay: true,
    commitment: hand.commitment,
    clientSeed: hand.client_seed,
    wager: rules.wagerOf(hand),
    payTable: hand.pay_table,
    shown: [],
  };
}

export function noteDecision(hand, decision) {
  const note = noteOn(hand);
  if (note) save({ ...note, decision });
}
