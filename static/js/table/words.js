/** What the dealer says. */

import { ACE, cardNames, groups, KING, rankName, rankPlural } from "../cards.js";
import { firstDifference, strength } from "../checker/caribbean-stud.js";
import { GAME } from "../game.js";
import { raiseCents } from "../kinds/caribbean-stud.js";
import { briefDollars } from "../money.js";
import { netCents } from "../play/fanfare.js";

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const BY_COUNTS = { 2: "pair", 22: "two_pairs", 3: "three_of_a_kind", 4: "four_of_a_kind" };

export const handName = (cards) => nameOf(strength(cards));

/** Name the dealer's hand as far as it has been turned up. */
export function dealersName(cards) {
  if (cards.length === 0) return "";
  if (cards.length === 5) return handName(cards);
  const ranked = groups(cards);
  const ranks = ranked.map(({ rank }) => rank);
  if (cards.length === 1)
    return `shows ${[8, ACE].includes(ranks[0]) ? "an" : "a"} ${rankName(ranks[0])}`;
  const counts = ranked.map(({ count }) => count).filter((count) => count > 1);
  return `${nameOf({ category: BY_COUNTS[counts.join("")] ?? "high_card", ranks })}…`;
}

function nameOf({ category, ranks }) {
  const [first, second] = ranks;
  const label = GAME.labels[category];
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

/**
 * Give what the ante and the bet each won, in cents.
 * It is 0 if returned, negative if lost, and null if nothing was placed.
 */
export function winnings({ outcome, ante_cents: ante, stake_cents, payout_cents }) {
  switch (outcome) {
    case "folded":
      return { ante: -ante, bet: null };
    case "dealer_wins":
      return { ante: -ante, bet: -raiseCents(ante) };
    case "dealer_does_not_qualify":
    case "player_wins":
      return { ante, bet: payout_cents - stake_cents - ante };
    default:
      return { ante: 0, bet: outcome === "push" ? 0 : null };
  }
}

export function describeWinnings(wonCents) {
  if (wonCents === 0) return "returned";
  return `${wonCents > 0 ? "wins" : "loses"} ${briefDollars(Math.abs(wonCents))}`;
}

const HEADLINES = {
  folded: "You fold",
  dealer_does_not_qualify: "Dealer does not qualify",
  dealer_wins: "Dealer wins",
  push: "Push",
  player_wins: "Your hand wins",
};

/** Give the words and the amount under the side bet's spot. At the deal, only a win is told. */
export function sideLabel(hand, jackpot) {
  const paidCents = hand?.side_bet?.payout_cents;
  const row = hand && (isFromTheMeter(hand) ? "Jackpot" : GAME.labels[hand.category]);
  if (paidCents) return [`${row}:`, briefDollars(paidCents)];
  if (hand?.side_bet && hand.state === "settled") return ["Side bet", "lost"];
  if (hand || !jackpot) return ["Side bet", ""];
  return ["Side bet pays back", `${Number.parseInt(jackpot.percent.replaceAll(",", ""), 10)}%`];
}

export const isFromTheMeter = ({ category }) =>
  category === "royal_flush" || category === "straight_flush";

/** Say what a hand came to. With a side bet, that may be the opposite of the showdown's result. */
function totalResult(hand) {
  const cents = netCents(hand);
  const amount = briefDollars(Math.abs(cents));
  const result = cents === 0 ? "you break even" : `you ${cents > 0 ? "win" : "lose"} ${amount}`;
  return hand.side_bet ? `in all, ${result}` : result;
}

/** Give the headline for a hand, and the words beside it. `shortCents` is missing for its bet. */
export function verdict(hand, shortCents = 0) {
  if (hand.state === "open") {
    const paidCents = hand.side_bet?.payout_cents;
    const prize = paidCents ? `Side bet paid ${briefDollars(paidCents)}` : "";
    const aside = shortCents ? `You are ${briefDollars(shortCents)} short` : prize;
    return [`Bet ${briefDollars(raiseCents(hand.ante_cents))} or fold?`, aside];
  }
  if (hand.state === "void")
    return [
      "Void hand:",
      hand.stake_cents > hand.ante_cents ? "ante and bet returned" : "ante returned",
    ];
  if (hand.outcome === "player_wins" && !hand.side_bet)
    return ["You win", briefDollars(netCents(hand))];
  const isForced = hand.finished_by_house && hand.outcome === "folded";
  return [`${isForced ? "The house folded for you" : HEADLINES[hand.outcome]}:`, totalResult(hand)];
}

/** Say what became of each bet, for those who cannot see the labels under the circles. */
function eachBet(hand) {
  if (hand.state !== "settled") return "";
  const placed = Object.entries(winnings(hand)).filter(([, cents]) => cents !== null);
  const parts = placed.map(([circle, cents]) => `${circle} ${describeWinnings(cents)}`);
  const paidCents = hand.side_bet?.payout_cents;
  if (hand.side_bet)
    parts.push(`side bet ${paidCents ? `paid ${briefDollars(paidCents)}` : "lost"}`);
  return `${capital(parts.join(", "))}.`;
}

export const isShowdown = (hand) => hand.state === "settled" && hand.outcome !== "folded";

/** After a fold the dealer's cards stay face down, unless others are at the table. */
export const dealersCardsOnShow = (hand) =>
  hand.dealer_cards.slice(0, hand.outcome === "folded" && !hand.table_round ? 1 : 5);

const PHRASES = {
  high_card: "a high card",
  pair: "a pair",
  two_pairs: "two pairs",
  three_of_a_kind: "three of a kind",
  straight: "a straight",
  flush: "a flush",
  full_house: "a full house",
  four_of_a_kind: "four of a kind",
  straight_flush: "a straight flush",
  royal_flush: "a royal flush",
};
// How many of a category's ranks, from the first, are those of a pair or more.
const GROUPS = { pair: 1, two_pairs: 2, three_of_a_kind: 1, full_house: 2, four_of_a_kind: 1 };

/** Say in a sentence what decided a showdown. */
export function reason({ outcome, cards, dealer_cards }) {
  if (outcome === "dealer_does_not_qualify") return "The dealer needs Ace-King or better to play.";
  if (outcome === "push") return "The hands tie, rank for rank. Suits do not count.";
  const hands = [strength(cards), strength(dealer_cards)];
  const [winner, loser] = outcome === "player_wins" ? hands : hands.toReversed();
  if (winner.category !== loser.category) {
    const verb = winner.category === "two_pairs" ? "beat" : "beats";
    return `${capital(PHRASES[winner.category])} ${verb} ${PHRASES[loser.category]}.`;
  }
  const at = firstDifference(winner, loser);
  const [high, low, paired] = [winner.ranks[at], loser.ranks[at], GROUPS[winner.category] ?? 0];
  if (at < paired) {
    const lead = at ? "The top pairs tie" : `Both have ${PHRASES[winner.category]}`;
    return `${lead}, and ${rankPlural(high)} beat ${rankPlural(low)}.`;
  }
  const beats = `the ${rankName(high)} beats the ${rankName(low)}`;
  if (at === 0) return `Both have ${PHRASES[winner.category]}, and ${beats}.`;
  return `The ${paired ? "pairs" : "top cards"} tie, so ${beats}.`;
}

export function spoken(hand) {
  const yours = `You have ${cardNames(hand.cards)}: ${handName(hand.cards)}.`;
  const dealers = spokenDealer(dealersCardsOnShow(hand));
  const why = isShowdown(hand) && reason(hand);
  return [yours, dealers, why, eachBet(hand), ...verdict(hand)].filter(Boolean).join(" ");
}

export const spokenDealer = (cards) =>
  cards.length > 1
    ? `The dealer has ${cardNames(cards)}: ${handName(cards)}.`
    : `The dealer shows the ${cardNames(cards)}.`;
