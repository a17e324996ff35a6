/** A seat's proof: it notes what the site promised, and checks each hand against those notes. */

import { amend, doubtAbout, noteBet, noteOn, noteShown } from "../checker/notes.js";
import { verify } from "../checker/verify.js";
import { byId } from "../dom.js";
import { option } from "../options.js";
import { playerKey, recall, remember } from "../storage.js";
import { clearMark, markHand, raiseAlarm } from "./notices.js";

export class SeatProof {
  #checker;
  #lastProof = null;

  constructor(checker) {
    this.#checker = checker;
    /**
     * Last known: `commitment`, `shuffleVersion`, `reissuedAt`, `openHandId`, `isBetting` and
     * `payTableId`.
     */
    this.known = recall(playerKey(checker.slug), {});
  }

  remember(changes) {
    remember(playerKey(this.#checker.slug), Object.assign(this.known, changes));
    byId("commitment").textContent = this.known.commitment;
  }

  /** Notes a bet, has `send` place it, and notes the cards that it shows. */
  async noteBet(wager, payTable, send) {
    const note = noteBet(this.known, wager, payTable, option("seedPrefix"));
    this.remember({ isBetting: true });
    const hand = await whileUnanswered(note, () => send(note));
    if (hand.state === "open") {
      const atTheDeal = { ...note, sideBet: hand.side_bet };
      noteShown(atTheDeal, hand.id, this.#checker.shownAtTheDeal(hand));
      clearMark();
      this.remember({ isBetting: false, openHandId: hand.id, commitment: hand.next_commitment });
    }
    return hand;
  }

  /** Notes a decision, has `send` make it, and starts to check the settled hand. */
  async noteDecision(openHand, decision, send) {
    const note = { ...noteOn(this.#checker, openHand), sent: decision };
    const hand = await whileUnanswered(note, send);
    this.#lastProof = verify(this.#checker, hand, amend(note, { decision }));
    // A warning does not wait for the animation, which a forged hand might even break.
    this.#lastProof.then((proof) => proof.verified || markHand(proof));
    return hand;
  }

  async markIfVerified() {
    const proof = await this.#lastProof;
    if (proof.verified) markHand(proof);
  }

  /** Check a hand that did not come from a step on this page. */
  async checkRestored(hand, isOnShow) {
    const [note, doubt] = [noteOn(this.#checker, hand), doubtAbout(this.#checker, hand)];
    if (doubt) raiseAlarm(doubt);
    if (hand.state === "open") noteShown(note, hand.id, this.#checker.shownAtTheDeal(hand));
    if (hand.state !== "settled") return;
    const proof = await verify(this.#checker, hand, note);
    if (!proof.verified || (isOnShow() && !doubt)) markHand(proof);
  }
}

/** Run `send`, and mark the note as unanswered until the request succeeds or fails. */
export async function whileUnanswered(note, send) {
  amend(note, { isUnanswered: true });
  try {
    return await send();
  } finally {
    amend(note, { isUnanswered: false });
  }
}
