/** Helpers for cards, spelled as in the API: "As", "Td", and the jokers "X1" and "X2". */

import { gettext, pgettext } from "./i18n.js";

export const RANKS = "23456789TJQKA";
const RANK_NAMES = [
  // Translators: A rank has no article. It is used in a card's name, and by itself.
  [pgettext("rank", "two"), gettext("twos")],
  [pgettext("rank", "three"), gettext("threes")],
  [pgettext("rank", "four"), gettext("fours")],
  [pgettext("rank", "five"), gettext("fives")],
  [pgettext("rank", "six"), gettext("sixes")],
  [pgettext("rank", "seven"), gettext("sevens")],
  [pgettext("rank", "eight"), gettext("eights")],
  [pgettext("rank", "nine"), gettext("nines")],
  [pgettext("rank", "ten"), gettext("tens")],
  [pgettext("rank", "jack"), gettext("jacks")],
  [pgettext("rank", "queen"), gettext("queens")],
  [pgettext("rank", "king"), gettext("kings")],
  [pgettext("rank", "ace"), gettext("aces")],
];
const NAMES_BY_SUIT = {
  // Translators: A card's spoken name, with no article: "as de picas", "Pik-Ass".
  c: (rank) => gettext("%(rank)s of clubs", { rank }),
  d: (rank) => gettext("%(rank)s of diamonds", { rank }),
  h: (rank) => gettext("%(rank)s of hearts", { rank }),
  s: (rank) => gettext("%(rank)s of spades", { rank }),
};
const SUIT_SIGNS = { c: "♣", d: "♦", h: "♥", s: "♠" };

export const [TEN, KING, ACE] = [10, 13, 14];
export const STANDARD_DECK = [...RANKS].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

export const isJoker = (card) => card[0] === "X";
export const rankOf = (card) => RANKS.indexOf(card[0]) + 2;
export const isSuited = (cards) => new Set(cards.map((card) => card[1])).size <= 1;

export const rankName = (rank) => RANK_NAMES[rank - 2]?.[0];
export const rankPlural = (rank) => RANK_NAMES[rank - 2]?.[1];

export function shortName(card) {
  return isJoker(card) ? gettext("joker") : card[0].replace("T", "10") + SUIT_SIGNS[card[1]];
}

export function cardName(card) {
  return isJoker(card) ? gettext("joker") : NAMES_BY_SUIT[card[1]]?.(rankName(rankOf(card)));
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
