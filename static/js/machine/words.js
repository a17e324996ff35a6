/** What the machine says. */

import { cardNames } from "../cards.js";
import { GAME } from "../game.js";
import { bestLine } from "../kinds/draw-poker.js";
import { dollars } from "../money.js";
import { hasAPair } from "./stand-ins.js";

/** Give the headline for a hand, and the line beside it. */
export function verdict(hand) {
  const made = hand.category === "nothing" ? null : GAME.labels[hand.category];
  if (hand.state === "open") {
    return made ? [made, "Hold it, or draw for more"] : ["Hold the cards you want", "then draw"];
  }
  if (hand.state === "void") return ["Void hand", "bet refunded"];
  if (hand.payout_cents > 0) {
    const isOneOfSeveral = hand.draws.some((line) => line.category !== bestLine(hand).category);
    const best = `${isOneOfSeveral ? "Best: " : ""}${GAME.labels[bestLine(hand).category]}`;
    return [best, describePayout(hand)];
  }
  if (hand.lines === 1 && hasAPair(hand.cards)) return ["One pair", GAME.aboutALosingPair];
  return ["No win", "play again"];
}

function describePayout({ payout_cents: paid, stake_cents: staked, draws }) {
  if (paid === staked) return "bet returned";
  if (paid < staked) return `${dollars(paid)} back, of ${dollars(staked)}`;
  const paying = draws.filter((line) => line.payout_cents).length;
  return paying > 1 ? `${paying} lines pay ${dollars(paid)}` : `pays ${dollars(paid)}`;
}

export function spoken(hand) {
  const said = `${verdict(hand).join(", ")}.`;
  if (!(hand.draws?.length > 1)) {
    return `${hand.state === "open" ? "Dealt" : "Final hand"}: ${cardNames(hand.cards)}. ${said}`;
  }
  const prizes = hand.draws.map(({ category, payout_cents }, index) =>
    payout_cents ? ` Line ${index + 1}: ${GAME.labels[category]}, ${dollars(payout_cents)}.` : "",
  );
  return `${said}${prizes.join("")}`;
}
