/** Caribbean Stud, as the browser checks it. The server decides; this only confirms and explains. */

import { ACE, bestStraight, groups, isSuited, KING, rankOf, STANDARD_DECK } from "./cards.js";

export const SLUG = "caribbean-stud";
export const DECK = STANDARD_DECK;
export const SHOWN = 6;

export const wagerOf = ({ ante_cents }) => ({ ante_cents });
export const wagerCents = ({ ante_cents }) => ante_cents;
export const decisionOf = (hand) => (hand.outcome === "folded" ? "fold" : "bet");
export const shownAtTheDeal = (hand) => [...hand.cards, ...hand.dealer_cards];

const TIERS = [
  ...["high_card", "pair", "two_pairs", "three_of_a_kind", "straight", "flush", "full_house"],
  ...["four_of_a_kind", "straight_flush", "royal_flush"],
];
const BY_SHAPE = {
  41: "four_of_a_kind",
  32: "full_house",
  311: "three_of_a_kind",
  221: "two_pairs",
  2111: "pair",
  11111: "high_card",
};

export const describeWager = () => "a $1 ante";
export const leastToPlayCents = (payTable) => 3 * payTable.min_ante_cents;

/** How big an event a win is, from 1 to 4. */
export function winSize({ outcome, category }) {
  const sizeByTier = [1, 1, 2, 2, 2, 2, 3, 3, 3, 4];
  return outcome === "player_wins" ? sizeByTier[TIERS.indexOf(category)] : 1;
}

/** The category, and the ranks that are compared within it, in order. */
export function strength(cards) {
  const [top, suited] = [bestStraight(cards), isSuited(cards)];
  if (top && !suited) return { category: "straight", ranks: [top] };
  if (top) return { category: top === ACE ? "royal_flush" : "straight_flush", ranks: [top] };
  const ranks = groups(cards);
  const category = suited ? "flush" : BY_SHAPE[ranks.map(({ count }) => count).join("")];
  return { category, ranks: ranks.map(({ rank }) => rank) };
}

function qualifies({ category, ranks }) {
  return category !== "high_card" || (ranks[0] === ACE && ranks[1] === KING);
}

/** Where two hands of one category first differ, or -1. */
export function firstDifference(one, other) {
  return one.ranks.findIndex((rank, index) => rank !== other.ranks[index]);
}

export function showdown(playerCards, dealerCards) {
  const [player, dealer] = [strength(playerCards), strength(dealerCards)];
  if (!qualifies(dealer)) return "dealer_does_not_qualify";
  const at = firstDifference(player, dealer);
  const lead =
    TIERS.indexOf(player.category) - TIERS.indexOf(dealer.category) ||
    (at < 0 ? 0 : player.ranks[at] - dealer.ranks[at]);
  if (lead === 0) return "push";
  return lead > 0 ? "player_wins" : "dealer_wins";
}

export function settle(top, { ante_cents }, action, payTable) {
  const [cards, dealer_cards] = [top.slice(0, 5), top.slice(5)];
  const { category } = strength(cards);
  const outcome = action === "fold" ? "folded" : showdown(cards, dealer_cards);
  const antesBack = {
    folded: 0,
    dealer_wins: 0,
    push: 3,
    dealer_does_not_qualify: 4,
    player_wins: 4 + 2 * payTable.odds[category],
  };
  const stake_cents = (action === "fold" ? 1 : 3) * ante_cents;
  return {
    cards: { cards, dealer_cards },
    result: { category, outcome, stake_cents, payout_cents: antesBack[outcome] * ante_cents },
  };
}

/** The winner's cards that settled it: those that make a higher category, or break the tie. */
export function decidingCards(winnerCards, loserCards) {
  const [winner, loser] = [strength(winnerCards), strength(loserCards)];
  if (winner.category === loser.category) {
    const deciding = winner.ranks[firstDifference(winner, loser)];
    return winnerCards.filter((card) => rankOf(card) === deciding);
  }
  const paired = groups(winnerCards).filter(({ count }) => count > 1);
  if (paired.length === 0) return winnerCards;
  return winnerCards.filter((card) => paired.some(({ rank }) => rank === rankOf(card)));
}

/** In a hand that does not qualify, the card that stands where the ace or the king should. */
export function shortOfAceKing(cards) {
  const [highest, second] = cards.toSorted((one, other) => rankOf(other) - rankOf(one));
  return rankOf(highest) === ACE ? second : highest;
}
