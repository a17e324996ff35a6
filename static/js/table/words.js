/** What the dealer says. */

import { cardNames } from "../cards.js";
import { GAME } from "../game.js";
import { gettext, pgettext } from "../i18n.js";
import { roughReturn } from "../jackpot.js";
import { raiseCents } from "../kinds/caribbean-stud.js";
import { briefDollars } from "../money.js";
import { netCents } from "../play/fanfare.js";
import { handName, reason } from "./hand-names.js";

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
  if (wonCents === 0) return pgettext("under a bet's circle", "returned");
  const amount = briefDollars(Math.abs(wonCents));
  return wonCents > 0
    ? pgettext("under a bet's circle", "wins %(amount)s", { amount })
    : pgettext("under a bet's circle", "loses %(amount)s", { amount });
}

const HEADLINES = {
  folded: pgettext("headline", "You fold"),
  dealer_does_not_qualify: pgettext("headline", "Dealer does not qualify"),
  dealer_wins: pgettext("headline", "Dealer wins"),
  push: pgettext("headline", "Push"),
  player_wins: pgettext("headline", "Your hand wins"),
};

/** Give the words and the amount under the side bet's spot. At the deal, only a win is told. */
export function sideLabel(hand, jackpot) {
  const paidCents = hand?.side_bet?.payout_cents;
  const row = hand && (isFromTheMeter(hand) ? gettext("Jackpot") : GAME.labels[hand.category]);
  if (paidCents) return [`${row}:`, briefDollars(paidCents)];
  if (hand?.side_bet && hand.state === "settled")
    return [gettext("Side bet"), pgettext("after Side bet", "lost")];
  if (hand || !jackpot) return [gettext("Side bet"), ""];
  // Translators: Under the side bet's small circle, before a percentage.
  return [gettext("Side bet pays back"), roughReturn(jackpot)];
}

/** Say why a side bet was taken off the felt. The `change` is "closed" or "terms". */
export function describeSideBetChange(change, isKept) {
  if (change === "closed")
    return isKept
      ? gettext("The side bet has closed, so it is off for your next hand.")
      : gettext("The side bet has closed, so your dollar is back with you.");
  return isKept
    ? gettext("The side bet’s terms have changed, so it is off for your next hand.")
    : gettext("The side bet’s terms have changed, so your dollar is back with you.");
}

export const isFromTheMeter = ({ category }) =>
  category === "royal_flush" || category === "straight_flush";

/** Say what a hand came to. With a side bet, that may be the opposite of the showdown's result. */
function totalResult(hand) {
  const cents = netCents(hand);
  const amount = briefDollars(Math.abs(cents));
  if (hand.side_bet) {
    if (cents > 0) return pgettext("after a headline", "in all, you win %(amount)s", { amount });
    if (cents < 0) return pgettext("after a headline", "in all, you lose %(amount)s", { amount });
    return pgettext("after a headline", "in all, you break even");
  }
  if (cents > 0) return pgettext("after a headline", "you win %(amount)s", { amount });
  if (cents < 0) return pgettext("after a headline", "you lose %(amount)s", { amount });
  return pgettext("after a headline", "you break even");
}

/** Give the headline for a hand, and the words beside it. `shortCents` is missing for its bet. */
export function verdict(hand, shortCents = 0) {
  if (hand.state === "open") {
    const paidCents = hand.side_bet?.payout_cents;
    const prize = paidCents
      ? gettext("Side bet paid %(prize)s", { prize: briefDollars(paidCents) })
      : "";
    const aside = shortCents
      ? gettext("You are %(amount)s short", { amount: briefDollars(shortCents) })
      : prize;
    const bet = briefDollars(raiseCents(hand.ante_cents));
    return [pgettext("headline", "Bet %(bet)s or fold?", { bet }), aside];
  }
  if (hand.state === "void")
    return [
      pgettext("headline", "Void hand:"),
      hand.stake_cents > hand.ante_cents
        ? pgettext("after a headline", "ante and bet returned")
        : pgettext("after a headline", "ante returned"),
    ];
  if (hand.outcome === "player_wins" && !hand.side_bet)
    return [pgettext("headline, before an amount", "You win"), briefDollars(netCents(hand))];
  const isForced = hand.finished_by_house && hand.outcome === "folded";
  const headline = isForced
    ? pgettext("headline", "The house folded for you")
    : HEADLINES[hand.outcome];
  return [`${headline}:`, totalResult(hand)];
}

/** Say what became of each bet, for those who cannot see the labels under the circles. */
function eachBet(hand) {
  if (hand.state !== "settled") return "";
  const { ante, bet } = winnings(hand);
  const paidCents = hand.side_bet?.payout_cents;
  const prize = paidCents && briefDollars(paidCents);
  const parts = [
    // Translators: A spoken list of the bets. Each result is a message "under a bet's circle".
    pgettext("list of bets", "Ante %(result)s", { result: describeWinnings(ante) }),
    bet !== null && pgettext("list of bets", "bet %(result)s", { result: describeWinnings(bet) }),
    prize && pgettext("list of bets", "side bet paid %(prize)s", { prize }),
    paidCents === 0 && pgettext("list of bets", "side bet lost"),
  ];
  const list = parts.filter(Boolean).join(", ");
  return `${list}.`;
}

export const isShowdown = (hand) => hand.state === "settled" && hand.outcome !== "folded";

/** After a fold the dealer's cards stay face down, unless others are at the table. */
export const dealersCardsOnShow = (hand) =>
  hand.dealer_cards.slice(0, hand.outcome === "folded" && !hand.table_round ? 1 : 5);

const cardsAndName = (cards) => ({ cards: cardNames(cards), hand: handName(cards) });

export function spoken(hand) {
  const yours = gettext("You have %(cards)s: %(hand)s.", cardsAndName(hand.cards));
  const dealers = spokenDealer(dealersCardsOnShow(hand));
  const why = isShowdown(hand) && reason(hand);
  return [yours, dealers, why, eachBet(hand), ...verdict(hand)].filter(Boolean).join(" ");
}

export function spokenDealer(cards) {
  if (cards.length > 1) return gettext("The dealer has %(cards)s: %(hand)s.", cardsAndName(cards));
  // Translators: The card is "king of spades". Leave out an article that would have to agree.
  return gettext("The dealer shows the %(card)s.", { card: cardNames(cards) });
}
