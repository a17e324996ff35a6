/** A tournament at its game: it sets the bet, and shows the hands left, the time and the place. */

import { byId } from "../dom.js";
import { dollars } from "../money.js";
import { fill } from "../play/notices.js";
import { describePlace, describeTime, setText, watchTheTournament } from "./watch.js";

const EVERY_MS = 1250;

function tell(text) {
  const run = () => location.assign(byId("tournament").href);
  fill(byId("suggestion"), text, { label: "Standings", run });
}

/** Keep `seat.fixedBet` at the tournament's bet, for as long as the next hand would count. */
export function followTheTournament(seat) {
  // The server's count is a moment old, so a hand that is dealt on this page is taken off at once.
  let left = Number.POSITIVE_INFINITY;
  let leftBeforeTheDeal = left;
  let hasBeenTold = false;
  let knowsOfThePrize = false;
  let latest;

  function countHands({ you }) {
    const wasDealtHere = seat.isOpen && "next_commitment" in seat.hand;
    left = Math.min(left, you?.hands_left ?? 0, wasDealtHere ? leftBeforeTheDeal - 1 : left);
    if (seat.canBet) leftBeforeTheDeal = seat.fixedBet ? left : Number.POSITIVE_INFINITY;
  }

  function describeHandsLeft() {
    if (seat.isOpen && Date.parse(seat.hand.dealt_at) < Date.parse(latest.starts_at))
      return "This hand does not count";
    if (seat.isOpen && !left && !hasBeenTold) return "Last hand";
    return `${left} hand${left === 1 ? "" : "s"} to go`;
  }

  function follow() {
    const { you, stage, bet } = latest;
    countHands(latest);
    const hasEnded = stage === "ended" || stage === "final";
    const parts = [describeTime(latest)];
    if (stage === "waiting") parts.push("no hand counts yet");
    if (you && stage === "running") parts.unshift(describeHandsLeft());
    if (you?.hands) parts.push(describePlace(latest));
    setText(byId("tournament-news"), you ? parts.join(" · ") : "You are no longer in it");
    seat.fixedBet = stage === "running" && left > 0 ? bet : null;

    if (you && (hasEnded || !left) && !seat.busy && !seat.isOpen && !hasBeenTold) {
      hasBeenTold = true;
      const why = hasEnded ? "The tournament has ended." : "That was your last hand.";
      tell(`${why} Any more do not count.`);
    }
    if (stage === "final" && you?.prize_cents && seat.canBet && !knowsOfThePrize) {
      knowsOfThePrize = true;
      tell(`Your prize of ${dollars(you.prize_cents)} has been paid.`);
      seat.syncIfIdle();
    }
  }

  watchTheTournament(EVERY_MS, (state) => {
    const before = Boolean(seat.fixedBet);
    latest = state;
    follow();
    if (before !== Boolean(seat.fixedBet) && seat.payTable) seat.onChange();
  });
  return follow;
}
