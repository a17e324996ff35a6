/** Double Joker, as the browser checks it. The server decides; this only confirms and explains. */

import { ACE, bestStraight, groups, isJoker, isSuited, rankOf, STANDARD_DECK } from "./cards.js";

export const SLUG = "double-joker";
export const DECK = [...STANDARD_DECK, "X1", "X2"];
export const SHOWN = 5;
export const COIN_CENTS = [25, 50, 100, 500];
export const MAX_COINS = 5;

export const wagerOf = ({ coin_cents, coins }) => ({ coin_cents, coins });
export const wagerCents = ({ coin_cents, coins }) => coins * coin_cents;
export const decisionOf = (hand) => hand.hold;
export const shownAtTheDeal = (hand) => hand.cards;

export const describeWager = (coins) => `a $${coins} bet: ${coins} × $1`;
export const leastToPlayCents = () => COIN_CENTS[0];

const WIN_SIZES = {
  natural_royal_flush: 4,
  five_of_a_kind: 3,
  wild_royal_flush: 3,
  straight_flush: 3,
  four_of_a_kind: 2,
  full_house: 2,
  flush: 2,
};

/** How big an event a win is, from 1 to 4. */
export const winSize = (hand) => WIN_SIZES[hand.category] ?? 1;

export function category(cards) {
  const naturals = cards.filter((card) => !isJoker(card));
  const jokers = cards.length - naturals.length;
  const ranks = groups(naturals);
  const ofAKind = ranks[0].count + jokers;
  const [suited, straight] = [isSuited(naturals), bestStraight(naturals)];

  if (suited && straight === ACE) return jokers ? "wild_royal_flush" : "natural_royal_flush";
  if (ofAKind === 5) return "five_of_a_kind";
  if (suited && straight) return "straight_flush";
  if (ofAKind === 4) return "four_of_a_kind";
  if (ranks.length === 2) return "full_house";
  if (suited) return "flush";
  if (straight) return "straight";
  if (ofAKind === 3) return "three_of_a_kind";
  return ranks.length === 3 ? "two_pairs" : "nothing";
}

export function settle(top, { coin_cents, coins }, hold, payTable) {
  const [dealt, stock] = [top.slice(0, 5), top.slice(5)];
  const cards = dealt.map((card, place) => (hold.includes(place) ? card : stock.shift()));
  const made = category(cards);
  const prize = made === "nothing" ? 0 : payTable.prizes[made][coins - 1];
  return {
    cards: { dealt, cards },
    result: { category: made, stake_cents: coins * coin_cents, payout_cents: prize * coin_cents },
  };
}

export function isLonePair(cards) {
  return category(cards) === "nothing" && groups(cards.filter((c) => !isJoker(c))).length < 5;
}

/** The hand with each joker replaced by what it stands for. */
export function withStandIns(cards) {
  const made = category(cards).replace("wild", "natural");
  let hands = [[]];
  for (const card of cards) {
    const choices = isJoker(card) ? STANDARD_DECK : [card];
    hands = hands.flatMap((hand) => choices.map((choice) => [...hand, choice]));
  }
  // Repeat a card only if nothing else will do; then prefer the highest hand.
  const merit = (hand) =>
    new Set(hand).size * 1e4 + bestStraight(hand) * 100 + hand.reduce((n, c) => n + rankOf(c), 0);
  return hands
    .filter((hand) => category(hand) === made)
    .reduce((best, hand) => (merit(hand) >= merit(best) ? hand : best));
}

/** For each card of a winning hand without jokers, whether it helps to make the hand. */
export function makesTheHand(cards) {
  const ranks = groups(cards);
  const inAGroup = (card) => ranks.some(({ rank, count }) => rank === rankOf(card) && count > 1);
  return cards.map((card) => ranks.length === 5 || inAGroup(card));
}
