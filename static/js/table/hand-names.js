/** The names of Stud's hands, and why one beats another. */

import { ACE, groups, KING, rankName, rankPlural } from "../cards.js";
import { firstDifference, strength } from "../checker/caribbean-stud.js";
import { GAME } from "../game.js";
import { capitalised, gettext, pgettext } from "../i18n.js";

const BY_COUNTS = { 2: "pair", 22: "two_pairs", 3: "three_of_a_kind", 4: "four_of_a_kind" };
const UP_CARDS = [
  pgettext("the dealer", "shows a two"),
  pgettext("the dealer", "shows a three"),
  pgettext("the dealer", "shows a four"),
  pgettext("the dealer", "shows a five"),
  pgettext("the dealer", "shows a six"),
  pgettext("the dealer", "shows a seven"),
  pgettext("the dealer", "shows an eight"),
  pgettext("the dealer", "shows a nine"),
  pgettext("the dealer", "shows a ten"),
  pgettext("the dealer", "shows a jack"),
  pgettext("the dealer", "shows a queen"),
  pgettext("the dealer", "shows a king"),
  pgettext("the dealer", "shows an ace"),
];

export const handName = (cards) => nameOf(strength(cards));

/** Name the dealer's hand as far as it has been turned up. */
export function dealersName(cards) {
  if (cards.length === 0) return "";
  if (cards.length === 5) return handName(cards);
  const ranked = groups(cards);
  const ranks = ranked.map(({ rank }) => rank);
  if (cards.length === 1) return UP_CARDS[ranks[0] - 2];
  const counts = ranked.map(({ count }) => count).filter((count) => count > 1);
  const category = BY_COUNTS[counts.join("")] ?? "high_card";
  return `${nameOf({ category, ranks })}…`;
}

function nameOf({ category, ranks }) {
  const hand = GAME.labels[category];
  const [high, next] = ranks.map(rankName);
  const [first, second] = ranks.map(rankPlural);
  switch (category) {
    case "high_card":
      if (ranks[0] === ACE && ranks[1] === KING) return gettext("Ace-King");
      // Translators: A hand with no pair, by its two highest ranks: "Queen-nine high".
      return capitalised(gettext("%(high)s-%(next)s high", { high, next }));
    case "pair":
      return gettext("Pair of %(ranks)s", { ranks: first });
    case "two_pairs":
      return gettext("Two Pairs, %(first)s and %(second)s", { first, second });
    case "full_house":
      // Translators: Three of the first rank and two of the second: "kings over fours".
      return gettext("Full House, %(first)s over %(second)s", { first, second });
    case "three_of_a_kind":
      return gettext("Three of a Kind, %(ranks)s", { ranks: first });
    case "four_of_a_kind":
      return gettext("Four of a Kind, %(ranks)s", { ranks: first });
    case "royal_flush":
      return hand;
    default:
      // Translators: A straight or a flush, and its top rank: "Straight, nine high".
      return gettext("%(hand)s, %(high)s high", { hand, high });
  }
}

const BEATEN = {
  // Translators: Each "beaten hand" is the object in a sentence such as "A flush beats %(hand)s."
  high_card: pgettext("beaten hand", "a high card"),
  pair: pgettext("beaten hand", "a pair"),
  two_pairs: pgettext("beaten hand", "two pairs"),
  three_of_a_kind: pgettext("beaten hand", "three of a kind"),
  straight: pgettext("beaten hand", "a straight"),
  flush: pgettext("beaten hand", "a flush"),
  full_house: pgettext("beaten hand", "a full house"),
  four_of_a_kind: pgettext("beaten hand", "four of a kind"),
  straight_flush: pgettext("beaten hand", "a straight flush"),
};
const BEATS = {
  pair: (hand) => gettext("A pair beats %(hand)s.", { hand }),
  two_pairs: (hand) => gettext("Two pairs beat %(hand)s.", { hand }),
  three_of_a_kind: (hand) => gettext("Three of a kind beats %(hand)s.", { hand }),
  straight: (hand) => gettext("A straight beats %(hand)s.", { hand }),
  flush: (hand) => gettext("A flush beats %(hand)s.", { hand }),
  full_house: (hand) => gettext("A full house beats %(hand)s.", { hand }),
  four_of_a_kind: (hand) => gettext("Four of a kind beats %(hand)s.", { hand }),
  straight_flush: (hand) => gettext("A straight flush beats %(hand)s.", { hand }),
  royal_flush: (hand) => gettext("A royal flush beats %(hand)s.", { hand }),
};
const BOTH_HAVE = {
  high_card: (ranks) =>
    // Translators: High and low are ranks, such as "king". Leave out an article that must agree.
    gettext("Both have a high card, and the %(high)s beats the %(low)s.", ranks),
  straight: (ranks) => gettext("Both have a straight, and the %(high)s beats the %(low)s.", ranks),
  flush: (ranks) => gettext("Both have a flush, and the %(high)s beats the %(low)s.", ranks),
  straight_flush: (ranks) =>
    gettext("Both have a straight flush, and the %(high)s beats the %(low)s.", ranks),
  // Translators: Highs and lows are ranks in the plural, such as "kings".
  pair: (ranks) => gettext("Both have a pair, and %(highs)s beat %(lows)s.", ranks),
  two_pairs: (ranks) => gettext("Both have two pairs, and %(highs)s beat %(lows)s.", ranks),
  three_of_a_kind: (ranks) =>
    gettext("Both have three of a kind, and %(highs)s beat %(lows)s.", ranks),
  full_house: (ranks) => gettext("Both have a full house, and %(highs)s beat %(lows)s.", ranks),
  four_of_a_kind: (ranks) =>
    gettext("Both have four of a kind, and %(highs)s beat %(lows)s.", ranks),
};

/** Say in a sentence what decided a showdown. */
export function reason({ outcome, cards, dealer_cards }) {
  if (outcome === "dealer_does_not_qualify")
    return gettext("The dealer needs Ace-King or better to play.");
  if (outcome === "push") return gettext("The hands tie, rank for rank. Suits do not count.");
  const hands = [strength(cards), strength(dealer_cards)];
  const [winner, loser] = outcome === "player_wins" ? hands : hands.toReversed();
  const { category } = winner;
  const at = firstDifference(winner, loser);
  // A forged outcome may name the worse hand as the winner, or one of two that tie.
  if (category !== loser.category) return BEATS[category]?.(BEATEN[loser.category]) ?? "";
  if (at < 0) return "";
  const deciding = [winner.ranks[at], loser.ranks[at]];
  const [[high, low], [highs, lows]] = [deciding.map(rankName), deciding.map(rankPlural)];
  const ranks = { high, low, highs, lows };
  if (at === 0) return BOTH_HAVE[category](ranks);
  if (category === "two_pairs" && at === 1)
    return gettext("The top pairs tie, and %(highs)s beat %(lows)s.", ranks);
  if (category === "pair" || category === "two_pairs")
    return gettext("The pairs tie, so the %(high)s beats the %(low)s.", ranks);
  return gettext("The top cards tie, so the %(high)s beats the %(low)s.", ranks);
}
