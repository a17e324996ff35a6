/** What this browser was shown of each round, whether it played or watched, and its count of them. */

import { gettext, number } from "../i18n.js";
import { playerKey, recall, remember } from "../storage.js";

const [ROUNDS, TALLY] = [playerKey("table-rounds"), playerKey("table-tally")];
const ROUNDS_KEPT = 20;

const noteOnRound = (commitment) =>
  recall(ROUNDS, []).find((note) => note.commitment === commitment);

function amendRound(commitment, changes) {
  const others = recall(ROUNDS, []).filter((note) => note.commitment !== commitment);
  const note = { commitment, upCards: [], ...noteOnRound(commitment), ...changes };
  remember(ROUNDS, [note, ...others].slice(0, ROUNDS_KEPT));
  return note;
}

/** Note a round in play, and give its hashes. The first seen are the ones that it must keep. */
export function noteTheRound(round) {
  let note = noteOnRound(round.commitment);
  if (!note?.seedHashes) {
    const seedHashes = round.stage === "antes" ? null : round.seed_hashes;
    const terms = { shuffleVersion: round.shuffle_version, payTable: round.pay_table };
    note = amendRound(round.commitment, { ...terms, seedHashes });
  }
  if (round.up_card && !note.upCards.includes(round.up_card))
    amendRound(round.commitment, { upCards: [...note.upCards, round.up_card] });
  return note.seedHashes;
}

/** Give the note that an ended round must agree with. One not seen gets its record, as hearsay. */
export function noteToCheck({ commitment, shuffle_version, pay_table, seed_hashes }) {
  const note = noteOnRound(commitment);
  if (note?.seedHashes) return note;
  const terms = { shuffleVersion: shuffle_version, payTable: pay_table };
  return { commitment, ...terms, seedHashes: seed_hashes, upCards: [], isHearsay: true };
}

/** Count a round once, whichever tab comes to it first, and word the count. */
export function count(commitment, kind) {
  const tally = recall(TALLY, { whole: 0, leftOut: 0, noResult: 0 });
  if (!noteOnRound(commitment)?.isCounted) tally[kind]++;
  amendRound(commitment, { isCounted: true });
  remember(TALLY, tally);
  return gettext(
    "Rounds that this browser has verified: %(verified)s. With a seat left out: %(left_out)s. With no result for you after you sent your seed: %(no_result)s. Leaving seats out is the one way in which a house could change the deck, so it should be rare.",
    {
      verified: number(tally.whole + tally.leftOut),
      left_out: number(tally.leftOut),
      no_result: number(tally.noResult),
    },
  );
}
