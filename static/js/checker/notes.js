/**
 * This browser's own notes on its bets: what it was promised, sent and shown.
 * A hand is checked against these, and not against the server's account of itself.
 */

import { gettext } from "../i18n.js";
import { playerKey, recall, remember } from "../storage.js";
import { toHex } from "./hashes.js";

const KEPT = 200;
// A hand may stay open at one game while hundreds are played at others, so its note is kept longer.
const OLDER_UNDECIDED_KEPT = 20;

const all = () => recall(playerKey("notes"), []);

export function amend(note, changes) {
  const isOther = (each) =>
    each.clientSeed !== note.clientSeed || each.commitment !== note.commitment;
  const amended = { ...note, ...changes };
  const notes = [amended, ...all().filter(isOther)];
  const undecided = notes.slice(KEPT).filter((each) => each.handId && !each.decision);
  remember(playerKey("notes"), [
    ...notes.slice(0, KEPT),
    ...undecided.slice(0, OLDER_UNDECIDED_KEPT),
  ]);
  return amended;
}

/**
 * Make the note of a new bet, with a fresh client seed.
 * The seed is made after the commitment is known, so the server cannot pick its own to suit it.
 */
export function noteBet({ commitment, shuffleVersion }, wager, payTable, prefix) {
  const clientSeed = prefix + toHex(crypto.getRandomValues(new Uint8Array(16)));
  return { commitment, shuffleVersion, clientSeed, wager, payTable, shown: [] };
}

/** Give the notes of the antes that this browser has put up at a shared table, the newest first. */
export const notesAt = (table) => all().filter((note) => note.table === table);

export function noteShown(note, handId, cards) {
  amend(note, { handId, shown: [...new Set([...note.shown, cards.join(" ")])] });
}

/**
 * Find the note that a hand must agree with.
 * A forger could change any one of the hand's id, commitment and seed, so each of them can find the
 * note. A hand that was bet elsewhere gets one made from the server's record, as hearsay.
 */
export function noteOn(checker, hand) {
  const notes = all();
  const onItsCommitment = notes.filter((note) => note.commitment === hand.commitment);
  return (
    notes.find((note) => note.handId === hand.id) ??
    onItsCommitment.find((note) => note.handId) ??
    notes.find((note) => note.clientSeed === hand.client_seed && !note.isHearsay) ?? {
      isHearsay: true,
      commitment: hand.commitment,
      shuffleVersion: hand.shuffle_version,
      clientSeed: hand.client_seed,
      seat: hand.table_round?.seat,
      wager: checker.wagerOf(hand),
      payTable: hand.pay_table,
      shown: [],
    }
  );
}

/** Give a warning if a hand that the server hands back is not the one that this browser left. */
export function doubtAbout(checker, hand) {
  const note = noteOn(checker, hand);
  const isRedealt = note.shown.some((cards) => cards !== checker.shownAtTheDeal(hand).join(" "));
  const isSwapped = note.clientSeed !== hand.client_seed || note.commitment !== hand.commitment;
  if (hand.state === "open" && (isRedealt || isSwapped)) {
    return gettext("Warning: this is not the hand that you were dealt. Stop playing.");
  }
  // If a request's answer was lost, one from another device may honestly have got there first.
  if (note.isHearsay && !note.handId) {
    const lost = all().some((each) => each.commitment === hand.commitment && each.isUnanswered);
    if (lost)
      return gettext(
        "Warning: this hand does not have the seed that you sent. Unless you played it on another device, the site changed it.",
      );
  }
  if (note.isUnanswered && note.sent && hand.state === "settled") {
    const isChanged = `${note.sent}` !== `${checker.decisionOf(hand)}`;
    if (isChanged)
      return gettext(
        "Warning: this hand does not have the decision that you sent. Unless you played it on another device, the site changed it.",
      );
  }
  return null;
}
