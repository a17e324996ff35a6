/** Caribbean Stud, as the browser checks it. The server decides; this confirms and explains. */

import { ACE, bestStraight, groups, isSuited, KING, STANDARD_DECK } from "../cards.js";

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

/** Give a hand's category, and the ranks that are compared within it, in order. */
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

/** Give the index of the first rank at which two hands of one category differ, or -1. */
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

function settle(top, { ante_cents }, action, payTable) {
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

const SIDE_BET_CENTS = 100;

/** Give what a side bet must have staked and been paid, with this much on the meter. */
function settleSideBet(top, meterCents, terms) {
  const prizes = {
    royal_flush: meterCents,
    straight_flush: (meterCents - (meterCents % 10)) / 10,
    four_of_a_kind: terms.four_of_a_kind_cents,
    full_house: terms.full_house_cents,
    flush: terms.flush_cents,
  };
  const payout_cents = prizes[strength(top.slice(0, 5)).category] ?? 0;
  return { stake_cents: SIDE_BET_CENTS, payout_cents };
}

export const caribbeanStud = {
  slug: "caribbean-stud",
  deck: STANDARD_DECK,
  cardsSeen: 6,
  wagerOf: ({ ante_cents, side_bet }) => ({ ante_cents, side_bet: Boolean(side_bet) }),
  decisionOf: (hand) => (hand.outcome === "folded" ? "fold" : "bet"),
  shownAtTheDeal: (hand) => [...hand.cards, ...hand.dealer_cards],
  settle,
  settleSideBet,
};
