/** A table's proof: it notes what the table shows, sends the player's seed, and checks each round. */

import { Problem } from "../api.js";
import { hashOf } from "../checker/hashes.js";
import { amend, noteBet, noteOn, noteShown, notesAt } from "../checker/notes.js";
import { verify } from "../checker/verify.js";
import { verifyRound } from "../checker/verify-round.js";
import { byId } from "../dom.js";
import { send } from "../play/connection.js";
import { fill, markHand, raiseAlarm } from "../play/notices.js";
import { playerKey, recall, remember } from "../storage.js";

const [ROUNDS, TALLY] = [playerKey("table-rounds"), playerKey("table-tally")];
const ROUNDS_KEPT = 20;
const WARNINGS = {
  hash: "Warning: your seat does not have the hash that you sent, so your seed was held back. Unless you put up that ante on another device, the site changed it.",
  hand: "Warning: your hand at this table has gone, and the site has no record of how it ended.",
};

const noteOnRound = (commitment) =>
  recall(ROUNDS, []).find((note) => note.commitment === commitment);

function amendRound(commitment, changes) {
  const others = recall(ROUNDS, []).filter((note) => note.commitment !== commitment);
  const note = { commitment, upCards: [], ...noteOnRound(commitment), ...changes };
  remember(ROUNDS, [note, ...others].slice(0, ROUNDS_KEPT));
  return note;
}

/** Count a round once, whichever tab comes to it first, and word the count. */
function count(commitment, kind) {
  const tally = recall(TALLY, { whole: 0, leftOut: 0, noResult: 0 });
  if (!noteOnRound(commitment)?.isCounted) tally[kind]++;
  amendRound(commitment, { isCounted: true });
  remember(TALLY, tally);
  return (
    `Rounds that this browser has verified: ${tally.whole + tally.leftOut}. ` +
    `With a seat left out: ${tally.leftOut}. Called off after you sent your seed: ${tally.noResult}. ` +
    "Leaving seats out is the one way in which a house could change the deck, so it should be rare."
  );
}

export class TableProof {
  #code;
  #checker;
  #sending = null;
  #doubted = null;

  constructor(code, checker) {
    [this.#code, this.#checker] = [code, checker];
  }

  /** Give this browser's note of its own ante in a round. */
  #ante(commitment) {
    return notesAt(this.#code).find((note) => note.commitment === commitment && note.isUp);
  }

  hasASeedToSend({ round }) {
    return round.stage !== "decisions" && Boolean(this.#ante(round.commitment));
  }

  /** Note an ante, and have `put` send it. The others will see its seed, so that has no prefix. */
  async noteAnte({ round }, wager, shown, put) {
    const { commitment, shuffle_version: shuffleVersion } = round;
    const payTable = { ...round.pay_table, ...shown };
    const made =
      this.#ante(commitment) ?? noteBet({ commitment, shuffleVersion }, wager, payTable, "");
    const seedHash = await hashOf(made.clientSeed);
    const note = amend(made, { wager, payTable, seedHash, table: this.#code, isUp: true });
    try {
      return await put(note);
    } catch (problem) {
      if (!made.isUp) this.forgetAnte(commitment);
      throw problem;
    }
  }

  forgetAnte(commitment) {
    const note = this.#ante(commitment);
    if (note && !note.seedHashes) amend(note, { isUp: false });
  }

  /** Note what the table shows. The first hashes seen of a round are the ones that it must keep. */
  follow(table) {
    const { round } = table;
    let note = noteOnRound(round.commitment);
    if (!note?.seedHashes) {
      const seedHashes = round.stage === "antes" ? null : round.seed_hashes;
      const terms = { shuffleVersion: round.shuffle_version, payTable: round.pay_table };
      note = amendRound(round.commitment, { ...terms, seedHashes });
    }
    if (round.up_card && !note.upCards.includes(round.up_card))
      amendRound(round.commitment, { upCards: [...note.upCards, round.up_card] });
    if (round.stage === "seeds") this.#sendTheSeed(table, note.seedHashes);
    if (round.your_hand) this.#noteTheDeal(round.your_hand, round.commitment);
  }

  async #sendTheSeed({ round: { commitment, number }, your_seat: seat }, seedHashes) {
    const ante = this.#ante(commitment);
    if (!ante || !seedHashes[seat] || this.#sending === commitment) return;
    this.#sending = commitment;
    if (seedHashes[seat] !== ante.seedHash) return raiseAlarm(WARNINGS.hash);
    amend(ante, { number, seat, seedHashes });
    // If it comes too late, the table says so.
    await send(`tables/${this.#code}/seeds/`, { commitment, client_seed: ante.clientSeed }).catch(
      ignoreARefusal,
    );
  }

  #noteTheDeal(hand, commitment) {
    const ante = this.#ante(commitment);
    const isOurs = ante?.seedHashes || ante?.clientSeed === hand.client_seed;
    if (!isOurs) return;
    // A hand that was dealt before this browser sent its seed has no seat here, and cannot verify.
    const note = { sideBet: hand.side_bet, ...ante };
    noteShown(note, ante.handId ?? hand.id, this.#checker.shownAtTheDeal(hand));
    const isRedealt = ante.shown.some(
      (cards) => cards !== this.#checker.shownAtTheDeal(hand).join(" "),
    );
    if (isRedealt && this.#doubted !== commitment)
      raiseAlarm("Warning: this is not the hand that you were dealt. Stop playing.");
    if (isRedealt) this.#doubted = commitment;
  }

  noteDecision(commitment, decision) {
    const ante = this.#ante(commitment);
    if (ante?.handId) amend(ante, { decision });
  }

  /** Check a settled round whole, and the player's own hand in it. */
  async check(round) {
    const noted = noteOnRound(round.commitment);
    const note = noted?.seedHashes ? noted : fromTheRecord(round);
    const { checks, leftOut } = await verifyRound(this.#checker, round, note);
    const hand = round.your_hand;
    const own = hand ? await this.#checkOwn(hand, round) : { top: [], note, checks: [] };
    const proof = {
      ...own,
      round,
      checks: [...checks, ...own.checks],
      seatsLeftOut: leftOut.length,
    };
    proof.verified = proof.checks.every(({ faults }) => faults.length === 0);
    if (proof.verified && !note.isHearsay)
      proof.tally = count(round.commitment, leftOut.length ? "leftOut" : "whole");
    return proof;
  }

  async #checkOwn(hand, round) {
    const ante = this.#ante(round.commitment);
    const note = ante?.handId || ante?.seedHashes ? ante : noteOn(this.#checker, hand);
    const proof = await verify(this.#checker, hand, note);
    if (ante) amend(ante, { isUp: false });
    const shown = round.hands.find(({ seat }) => seat === note.seat);
    const isTheSame = ["cards", "outcome", "payout_cents"].every(
      (name) => `${shown?.[name]}` === `${hand[name]}`,
    );
    const faults = proof.checks.flatMap((check) => check.faults);
    if (!isTheSame) faults.push("The table shows another hand at your seat.");
    const claim = "Your own seed, bets, decision and payout are as this browser has them.";
    return { ...proof, checks: [{ claim, faults }] };
  }

  /**
   * Account for each round that this browser sent a seed to, and did not see its own hand end in.
   */
  async catchUp({ round, last_round: last }) {
    const onShow = last?.your_hand?.state === "settled" && last.commitment;
    const missed = notesAt(this.#code).filter(
      (note) => note.isUp && note.number < round.number && note.commitment !== onShow,
    );
    for (const note of missed) {
      const [hand] = (await send(`hands/?commitment=${note.commitment}`)).results;
      amend(note, { isUp: false });
      if (hand?.state === "settled") await this.#checkAMissedHand(hand, note);
      else if (note.handId && hand?.state !== "void") raiseAlarm(WARNINGS.hand);
      else count(note.commitment, "noResult");
    }
  }

  async #checkAMissedHand(hand, note) {
    const proof = await verify(this.#checker, hand, note);
    if (!proof.verified) return markHand(proof);
    count(note.commitment, proof.seatsLeftOut ? "leftOut" : "whole");
    const action = { label: "See it", run: () => location.assign(`/hands/${hand.id}/`) };
    fill(byId("suggestion"), "Your last hand ended while you were away. It is verified.", action);
  }
}

/** Make a note from a round's own record, as hearsay, for a page that did not see it played. */
function fromTheRecord({ commitment, shuffle_version, pay_table, seed_hashes }) {
  const terms = { shuffleVersion: shuffle_version, payTable: pay_table };
  return { commitment, ...terms, seedHashes: seed_hashes, upCards: [], isHearsay: true };
}

function ignoreARefusal(error) {
  if (!(error instanceof Problem)) throw error;
}
