/** What the dealer says. */

import { LABELS } from "../labels.js";
import { briefDollars } from "../money.js";
import { ACE, cardNames, KING, rankName, rankPlural } from "../rules/cards.js";
import { strength } from "../rules/caribbean-stud.js";

const capital = (text) => text[0].toUpperCase() + text.slice(1);

export function handName(cards) {
  const { category, ranks } = strength(cards);
  const [first, second] = ranks;
  const label = LABELS[category];
  switch (category) {
    case "high_card":
      return first === ACE && second === KING
        ? "Ace-King"
        : `${capital(rankName(first))}-${rankName(second)} high`;
    case "pair":
      return `Pair of ${rankPlural(first)}`;
    case "two_pairs":
      return `${label}, ${rankPlural(first)} and ${rankPlural(second)}`;
    case "full_house":
      return `${label}, ${rankPlural(first)} over ${rankPlural(second)}`;
    case "three_of_a_kind":
    case "four_of_a_kind":
      return `${label}, ${rankPlural(first)}`;
    case "royal_flush":
      return label;
    default:
      return `${label}, ${rankName(first)} high`;
  }
}

/** What each circle won, in cents: 0 if it was returned, less if it was lost, null if empty. */
export function winnings({ outcome, ante_cents: ante, payout_cents }) {
  switch (outcome) {
    case "folded":
      return { ante: -ante, bet: null };
    case "dealer_wins":
      return { ante: -ante, bet: -2 * ante };
    case "dealer_does_not_qualify":
    case "player_wins":
      return { ante, bet: payout_cents - 4 * ante };
    default:
      return { ante: 0, bet: outcome === "push" ? 0 : null };
  }
}

export function fate(wonCents) {
  if (wonCents === 0) return "returned";
  return `${wonCents > 0 ? "wins" : "loses"} ${briefDollars(Math.abs(wonCents))}`;
}

const HEADLINES = {
  folded: "You fold",
  dealer_does_not_qualify: "Dealer does not qualify",
  dealer_wins: "Dealer wins",
  push: "Push",
  player_wins: "You win",
};

/** A headline and the line beside it. */
export function verdict(hand) {
  if (hand.state === "open") return [`Bet ${briefDollars(2 * hand.ante_cents)} or fold?`, ""];
  const settled = Object.entries(winnings(hand)).filter(([, cents]) => cents !== null);
  const line = settled.map(([circle, cents]) => `${circle} ${fate(cents)}`).join(", ");
  return [`${HEADLINES[hand.outcome] ?? "Void hand"}:`, line];
}

export const isShowdown = (hand) => hand.state === "settled" && hand.outcome !== "folded";

export function spoken(hand) {
  const yours = `You have ${cardNames(hand.cards)}: ${handName(hand.cards)}.`;
  const dealers = isShowdown(hand)
    ? `The dealer has ${cardNames(hand.dealer_cards)}: ${handName(hand.dealer_cards)}.`
    : `The dealer shows the ${cardNames(hand.dealer_cards.slice(0, 1))}.`;
  return `${yours} ${dealers} ${verdict(hand).join(" ")}`;
}
