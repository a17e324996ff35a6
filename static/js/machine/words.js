/** What the machine says. */

import { cardNames } from "../cards.js";
import { GAME } from "../game.js";
import { dollars } from "../money.js";
import { hasAPair } from "./stand-ins.js";

/** Give the headline for a hand, and the line beside it. */
export function verdict(hand) {
  const made = hand.category === "nothing" ? null : GAME.labels[hand.category];
  if (hand.state === "open") {
    return made ? [made, "Hold it, or draw for more"] : ["Hold the cards you want", "then draw"];
  }
  if (hand.state === "void") return ["Void hand", "bet refunded"];
  if (hand.payout_cents === hand.stake_cents) return [made, "bet returned"];
  if (hand.payout_cents > 0) return [made, `pays ${dollars(hand.payout_cents)}`];
  if (GAME.paysFromTwoPairs && hasAPair(hand.cards)) return ["One pair", "pairs do not pay here"];
  return ["No win", "play again"];
}

export function spoken(hand) {
  const lead = hand.state === "open" ? "Dealt" : "Final hand";
  return `${lead}: ${cardNames(hand.cards)}. ${verdict(hand).join(", ")}.`;
}
