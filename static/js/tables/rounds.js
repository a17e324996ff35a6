/** Lay each new state of the table on the felt: the shuffle, the deal and the showdown. */

import { clearTrophy } from "../club/trophies.js";
import { byId } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { announce, clearMark, markHand, notify } from "../play/notices.js";
import { pause } from "../play/pace.js";
import { clearLowBalanceNotice } from "../play/refusals.js";
import { noteSitting } from "../play/sitting.js";
import { sound } from "../play/sound.js";
import { clearSuggestion } from "../play/suggestions.js";
import { dealOut } from "../table/felt.js";
import * as stud from "../table/stud.js";
import { spokenDealer } from "../table/words.js";
import { tellWhatHappened } from "./news.js";
import { sayItEndedUnseen } from "./proof.js";
import { treatAsOld } from "./seats.js";

const SHUFFLE_MS = 700;
const NO_CHIPS = { anteCents: 0, betCents: 0, hasSideBet: false, isKept: false };
const { table: felt, update, BARE_FELT } = stud;

/** Bring the felt from the state `before`, which is null at first, to `now`. */
export async function present(seat, now, before) {
  const { round, last_round: last } = now;
  if (!before) seat.shown = now;
  if (!before && last) treatAsOld(last);
  if (round.stage === "antes") seat.isShuffling = false;
  const hasEnded = last && last.commitment !== before?.last_round?.commitment;
  const wasUnseen = hasEnded && (await showdown(seat, now, before));
  seat.proof.catchUp(now);
  const isNewStage =
    round.commitment !== before?.round.commitment || round.stage !== before.round.stage;
  if (isNewStage && round.stage !== "antes") await dealing(seat, now, before);
  if (wasUnseen) sayItEndedUnseen(last.your_hand);
  if (now.balance_cents > seat.balanceCents) clearLowBalanceNotice();
  [seat.shown, seat.balanceCents] = [now, now.balance_cents];
  noteSitting(now.sitting);
  followTheAnte(seat, now, before);
  tellWhatHappened(now, before);
}

/** Make the chips on the felt those that the table has for this player, from whichever tab. */
function followTheAnte(seat, { round }, before) {
  const { own, hand } = seat;
  if (seat.isOpen) {
    const betCents = round.your_hand.stake_cents - hand.ante_cents;
    Object.assign(felt, betCents ? { betCents } : {});
  } else if (own?.ante_cents) {
    stud.clearTheFelt();
    const bets = { anteCents: own.ante_cents, hasSideBet: own.side_bet, isKept: false };
    Object.assign(felt, BARE_FELT, bets);
  } else if (!own && before?.your_seat) {
    Object.assign(felt, NO_CHIPS);
  }
}

async function dealing(seat, now, before) {
  const { stage, commitment, up_card, your_hand: hand } = now.round;
  const isLive = before?.round.commitment === commitment && !document.hidden;
  stud.clearTheFelt();
  seat.hand = null;
  clearMark();
  clearTrophy(); // first, as it may be waiting behind the suggestion
  clearSuggestion();
  update(BARE_FELT);
  if (isLive && before.round.stage === "antes") await shuffle(seat);
  seat.isShuffling = stage === "seeds";
  if (stage === "seeds") return;

  [seat.shown, seat.hand] = [now, hand];
  if (hand && isLive) {
    Object.assign(felt, { anteCents: hand.ante_cents, hasSideBet: Boolean(hand.side_bet) });
    const prizeCents = hand.side_bet?.payout_cents ?? 0;
    await stud.showTheDeal(() => hand, now.balance_cents - prizeCents);
  } else if (hand) {
    stud.restore();
  } else {
    update({ isDealt: true, isWatching: true, ...(felt.isKept ? {} : NO_CHIPS) });
    if (isLive) await dealOut();
    update({ dealer: [up_card] });
    announce(spokenDealer([up_card]));
  }
}

async function shuffle(seat) {
  seat.isShuffling = true;
  stud.redraw();
  for (const after of [0, 0.15, 0.3, 0.45]) sound.slide(after);
  await pause(SHUFFLE_MS);
}

/** Show how the last round ended. Say whether the player's own verified hand went by unseen. */
async function showdown(seat, now, before) {
  const { last_round: last, round } = now;
  const hand = last.your_hand;
  const isOnTheFelt =
    before?.round.commitment === last.commitment && before.round.stage === "decisions";
  const checking = last.state === "settled" ? seat.proof.check(last) : null;
  // A warning does not wait for the animation, which a forged round might even break.
  checking?.then((proof) => proof.verified || markHand(proof));
  seat.isShuffling = false;
  if (seat.isOpen && !seat.decision) byId("warning").close();
  const isLive = isOnTheFelt && checking && !document.hidden;
  if (isLive) {
    const seats = before.seats.map((each) => ({ ...each, has_decided: true }));
    seat.shown = { ...before, seats };
    await stud.turnUpTheDealer(last.dealer_cards);
  }
  const isStale = !before && (round.stage !== "antes" || !now.your_seat);
  if (seat.isOpen && !(hand && isLive)) Object.assign(felt, NO_CHIPS);
  seat.hand = isStale ? null : hand;
  if (hand && !isStale) seat.balanceCents = now.balance_cents;
  if (hand && isLive) stud.settle(hand);
  else if (hand && !isStale) stud.restore();
  else if (isStale || !checking) update(BARE_FELT);
  else {
    update({
      ...BARE_FELT,
      isDealt: true,
      isWatching: true,
      dealer: last.dealer_cards,
      betCents: 0,
    });
    announce(spokenDealer(last.dealer_cards));
  }
  const proof = await checking;
  if (!proof?.verified) return false;
  if (!isStale) sayItIsVerified(proof, isLive);
  return Boolean(hand) && proof.wasAwaited && !isLive && (isStale || round.stage !== "antes");
}

function sayItIsVerified(proof, isLive) {
  const { hand } = proof;
  markHand(proof);
  if (hand?.finished_by_house && (isLive || proof.wasAwaited))
    notify(
      hand.outcome === "folded"
        ? gettext("The house folded for you, as it had no decision from you in time.")
        : gettext("The house bet for you, as it had no decision from you in time."),
      { stays: true },
    );
  else if (proof.seatsLeftOut && isLive)
    notify(
      ngettext(
        "The last round is verified, with a seat left out. Tap the mark for the count.",
        "The last round is verified, with %(count)s seats left out. Tap the mark for the count.",
        proof.seatsLeftOut,
      ),
    );
}
