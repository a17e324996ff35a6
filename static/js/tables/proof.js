/** A table's proof: it notes what the table shows, sends the player's seed, and checks each round. */

import { Problem } from "../api.js";
import { hashOf } from "../checker/hashes.js";
import { amend, noteBet, noteOn, noteShown, notesAt } from "../checker/notes.js";
import { verify } from "../checker/verify.js";
import { verifyRound } from "../checker/verify-round.js";
import { byId } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { send } from "../play/connection.js";
import { fill, markHand, raiseAlarm } from "../play/notices.js";
import { count, noteTheRound, noteToCheck } from "./round-notes.js";

// An ante is dealt well within this time. A hand that comes later is of some other ante.
const ANTE_LASTS_MS = 60_000;
const WARNINGS = {
  hash: gettext(
    "Warning: your seat does not have the hash that you sent, so your seed was held back. Unless you played on another device, the site changed it.",
  ),
  ante: gettext(
    "Warning: this hand is not of the ante that you put up. Unless you played on another device, the site changed it.",
  ),
  decision: gettext(
    "Warning: this hand does not have the decision that you sent. Unless you played on another device, the site changed it.",
  ),
  redealt: gettext("Warning: this is not the hand that you were dealt. Stop playing."),
  hand: gettext(
    "Warning: your hand at this table has gone, and the site has no record of how it ended.",
  ),
};
const OWN_CLAIM = gettext("Your own seed, bets, decision and payout are as this browser has them.");

export function sayItEndedUnseen(hand) {
  const action = {
    label: pgettext("a hand", "See it"),
    run: () => location.assign(`/hands/${hand.id}/`),
  };
  fill(
    byId("suggestion"),
    gettext("Your last hand ended while you were away. It is verified."),
    action,
  );
}

export class TableProof {
  #code;
  #checker;
  #sending = null;
  #doubted = null;
  #isCatchingUp = false;

  constructor(code, checker) {
    [this.#code, this.#checker] = [code, checker];
  }

  /** Give this browser's notes of its own antes here, until each is accounted for. */
  get #antes() {
    return notesAt(this.#code).filter((note) => note.isUp);
  }

  #ante(commitment) {
    return this.#antes.find((note) => note.commitment === commitment);
  }

  /** Amend the note of an ante as it stands now, since another tab may have added to it. */
  #amend(commitment, changes) {
    const ante = this.#ante(commitment);
    if (ante) amend(ante, changes);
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
    const up = { seedHash, table: this.#code, isUp: true, putUpAt: Date.now() };
    try {
      return await put(amend(made, { wager, payTable, ...up }));
    } catch (problem) {
      if (made.isUp) this.#amend(commitment, { wager: made.wager, payTable: made.payTable });
      else this.forgetAnte(commitment);
      throw problem;
    }
  }

  forgetAnte(commitment) {
    if (!this.#ante(commitment)?.seedHashes) this.#amend(commitment, { isUp: false });
  }

  /** Note what the table shows, and send the seed when it is due. */
  follow(table) {
    const { round } = table;
    const seedHashes = noteTheRound(round);
    if (round.stage === "antes") this.#followTheAnte(table);
    if (round.stage === "seeds") this.#sendTheSeed(table, seedHashes);
    if (round.your_hand) this.#noteTheDeal(round.your_hand, round.commitment);
  }

  /** Forget an ante that was seen to be up, once another device has changed it or taken it back. */
  #followTheAnte({ round: { commitment }, seats, version, your_seat }) {
    const ante = this.#ante(commitment);
    if (!ante) return;
    const isUp = seats.find(({ seat }) => seat === your_seat)?.seed_hash === ante.seedHash;
    if (isUp && !ante.seenUpIn) amend(ante, { seenUpIn: version });
    if (!isUp && version > ante.seenUpIn) this.forgetAnte(commitment);
  }

  async #sendTheSeed({ round: { commitment, number }, your_seat: seat }, seedHashes) {
    const ante = this.#ante(commitment);
    if (!ante || !seedHashes[seat] || this.#sending === commitment) return;
    this.#sending = commitment;
    if (seedHashes[seat] !== ante.seedHash) return raiseAlarm(WARNINGS.hash);
    if (!ante.seedHashes) amend(ante, { number, seat, seedHashes });
    // If it comes too late, the table says so.
    await send(`tables/${this.#code}/seeds/`, { commitment, client_seed: ante.clientSeed }).catch(
      ignoreARefusal,
    );
  }

  #noteTheDeal(hand, commitment) {
    const ante = this.#ante(commitment);
    if (!(ante?.seedHashes || ante?.clientSeed === hand.client_seed)) {
      const isAwaited = (note) => !note.handId && Date.now() - note.putUpAt < ANTE_LASTS_MS;
      if (this.#antes.some(isAwaited)) this.#doubt(commitment, WARNINGS.ante);
      return;
    }
    const cards = this.#checker.shownAtTheDeal(hand);
    // A hand that was dealt before this browser sent its seed has no seat here, and cannot verify.
    noteShown({ sideBet: hand.side_bet, ...ante }, ante.handId ?? hand.id, cards);
    if (ante.shown.some((shown) => shown !== cards.join(" ")))
      this.#doubt(commitment, WARNINGS.redealt);
  }

  #doubt(commitment, warning) {
    if (this.#doubted !== commitment) raiseAlarm(warning);
    this.#doubted = commitment;
  }

  /** Note a decision, and have `put` send it. Its answer may come after the showdown, or never. */
  async noteDecision(commitment, decision, put) {
    const { asked = [] } = this.#ante(commitment) ?? {};
    this.#amend(commitment, { asked: [...asked, decision] });
    try {
      const answer = await put();
      this.#amend(commitment, { decision });
      return answer;
    } catch (problem) {
      if (problem.code !== "hand_settled") this.#amend(commitment, { asked });
      throw problem;
    }
  }

  /** Check a settled round whole, and the player's own hand in it. */
  async check(round) {
    const [note, ante] = [noteToCheck(round), this.#ante(round.commitment)];
    const { checks, leftOut } = await verifyRound(this.#checker, round, note);
    const own = round.your_hand
      ? await this.#checkOwn(round, ante)
      : { top: [], note, checks: checkThatNoHandIsDue(round, ante) };
    const proof = { ...own, round, checks: [...checks, ...own.checks] };
    proof.seatsLeftOut = leftOut.length;
    proof.verified = proof.checks.every(({ faults }) => faults.length === 0);
    proof.wasAwaited = Boolean(ante?.seedHashes);
    if (proof.verified && !note.isHearsay && !proof.note.isHearsay)
      proof.tally = count(round.commitment, leftOut.length ? "leftOut" : "whole");
    return proof;
  }

  async #checkOwn({ your_hand: hand, hands }, ante) {
    const note = ante?.handId || ante?.seedHashes ? ante : noteOn(this.#checker, hand);
    const proof = await this.#verify(hand, note);
    const shown = hands.find(({ seat }) => seat === note.seat);
    const isTheSame = ["cards", "outcome", "payout_cents"].every(
      (name) => `${shown?.[name]}` === `${hand[name]}`,
    );
    const faults = proof.checks.flatMap((check) => check.faults);
    if (!isTheSame) faults.push(gettext("The table shows another hand at your seat."));
    return { ...proof, checks: [{ claim: OWN_CLAIM, faults }] };
  }

  /** Check a hand of the player's own, which accounts for its ante. */
  #verify(hand, note) {
    const isUnanswered = note.isUp && !note.decision && note.asked?.length > 0;
    const isAsAsked = note.asked?.includes(this.#checker.decisionOf(hand));
    // If the house made the decision, the page says so.
    if (isUnanswered && !isAsAsked && !hand.finished_by_house) raiseAlarm(WARNINGS.decision);
    this.#amend(note.commitment, { isUp: false });
    return verify(this.#checker, hand, note);
  }

  /** Account for each round that this browser sent a seed to, and did not see its hand end in. */
  async catchUp(table) {
    if (this.#isCatchingUp || this.#missedBy(table).length === 0) return;
    this.#isCatchingUp = true;
    try {
      // Another tab may be ahead of this one, so the table is asked again after the notes are read.
      const suspected = this.#missedBy(table).map((note) => note.commitment);
      const now = await send(`tables/${this.#code}/`);
      for (const note of this.#missedBy(now))
        if (suspected.includes(note.commitment)) await this.#accountFor(note, now);
    } catch (error) {
      ignoreARefusal(error);
    } finally {
      this.#isCatchingUp = false;
    }
  }

  #missedBy({ round, last_round: last }) {
    const onShow = [round.commitment, last?.your_hand?.state === "settled" && last.commitment];
    return this.#antes.filter(
      (note) => (note.seedHashes || note.handId) && !onShow.includes(note.commitment),
    );
  }

  async #accountFor(note, { your_refusal: refusal }) {
    const [hand] = (await send(`hands/?commitment=${note.commitment}`)).results;
    if (hand?.state === "settled") return this.#checkAMissedHand(hand, note);
    amend(note, { isUp: false });
    if (note.handId && hand?.state !== "void") return raiseAlarm(WARNINGS.hand);
    count(note.commitment, "noResult");
    if (hand)
      fill(byId("suggestion"), gettext("Your last hand was made void, and its stakes came back."));
    else if (refusal?.round !== note.number)
      fill(byId("suggestion"), gettext("You sent your seed to a round that dealt you no hand."));
  }

  async #checkAMissedHand(hand, note) {
    const proof = await this.#verify(hand, note);
    if (!proof.verified) return markHand(proof);
    count(note.commitment, proof.seatsLeftOut ? "leftOut" : "whole");
    sayItEndedUnseen(hand);
  }
}

function checkThatNoHandIsDue({ hands }, ante) {
  const isDue = ante?.handId || hands.some(({ seat }) => seat === ante?.seat);
  return isDue
    ? [{ claim: OWN_CLAIM, faults: [gettext("The site has left out your own hand.")] }]
    : [];
}

function ignoreARefusal(error) {
  if (!(error instanceof Problem)) throw error;
}
