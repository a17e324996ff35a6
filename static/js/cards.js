/** Helpers for cards, spelled as in the API: "As", "Td", and the jokers "X1" and "X2". */

export const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const SUIT_SIGNS = { c: "♣", d: "♦", h: "♥", s: "♠" };

export const [TEN, KING, ACE] = [10, 13, 14];
export const STANDARD_DECK = [...RANKS].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

export const isJoker = (card) => card[0] === "X";
export const rankOf = (card) => RANKS.indexOf(card[0]) + 2;
export const isSuited = (cards) => new Set(cards.map((card) => card[1])).size <= 1;

export const rankName = (rank) => RANK_NAMES[rank - 2];
export const rankPlural = (rank) => (rank === 6 ? "sixes" : `${rankName(rank)}s`);

export function shortName(card) {
  return isJoker(card) ? "joker" : card[0].replace("T", "10") + SUIT_SIGNS[card[1]];
}

export function cardName(card) {
  return isJoker(card) ? "joker" : `${rankName(rankOf(card))} of ${SUIT_NAMES[card[1]]}`;
}

export const cardNames = (cards) => cards.map(cardName).join(", ");

/** Give each rank with its count: the largest group first, and then the highest rank. */
export function groups(cards) {
  const ranks = cards.map(rankOf);
  return [...new Set(ranks)]
    .map((rank) => ({ rank, count: ranks.filter((other) => other === rank).length }))
    .sort((one, other) => other.count - one.count || other.rank - one.rank);
}

/** Give the top card of the highest straight with room for all these cards, or 0. */
export function bestStraight(cards) {
  const ranks = cards.map(rankOf);
  if (new Set(ranks).size < ranks.length) return 0;
  for (let top = ACE; top >= 5; top--) {
    const fits = (rank) => (rank <= top && rank > top - 5) || (top === 5 && rank === ACE);
    if (ranks.every(fits)) return top;
  }
  return 0;
}
