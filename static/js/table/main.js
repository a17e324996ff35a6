/** Caribbean Stud played alone: each press of Deal, Bet or Fold is one step, with its answer. */

import { byId, onPress } from "../dom.js";
import { GAME } from "../game.js";
import { raiseCents } from "../kinds/caribbean-stud.js";
import { Seat } from "../play/seat.js";
import * as stud from "./stud.js";

const seat = new Seat({
  onChange: stud.redraw,
  onRestore: stud.restore,
  stillNeededCents: (hand) => raiseCents(hand.ante_cents),
});

function deal() {
  const [wager, shown] = stud.placedBets();
  const stakeCents = wager.ante_cents + (wager.side_bet ? GAME.sideBetCents : 0);
  return stud.showTheDeal(
    () => seat.bet(wager, shown),
    Math.max(0, seat.balanceCents - stakeCents),
  );
}

async function decide(decision) {
  if (!(await stud.goesAheadWith(decision))) return;
  const hand = await seat.decide(decision, decision);
  if (decision === "bet") await stud.turnUpTheDealer(hand.dealer_cards);
  stud.settle(hand);
  await seat.markVerified();
}

stud.setUp(seat);
onPress(byId("deal"), () => seat.step(deal));
onPress(byId("raise"), () => seat.step(() => decide("bet")));
onPress(byId("fold"), () => seat.step(() => decide("fold")));
seat.start();
