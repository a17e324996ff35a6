/** Explaining a winning hand: what its wild cards stand for, and which cards make it. */

import { bestStraight, groups, RANKS, rankOf } from "../cards.js";
import { CHECKERS } from "../checker/games.js";
import { GAME } from "../game.js";

const checker = CHECKERS[GAME.slug];

const isWild = (card) => GAME.wildCards.includes(card);
let last = { cards: null };

/**
 * Explain a winning hand, place by place: the `standIns` of its wild cards, and whether each card
 * `counts` towards the prize. The last answer is kept, because the screen asks on every redraw.
 */
export function explain(cards) {
  if (`${cards}` === last.cards) return last;
  const { pattern, kickers } = checker.rows[checker.category(cards)] ?? { pattern: "wildCards" };
  // Four deuces are paid for being what they are, so they stand for nothing.
  const plain = pattern === "wildCards" ? null : withStandIns(cards);
  const counts = plain ? makesTheHand(plain) : cards.map(isWild);
  last = {
    cards: `${cards}`,
    standIns: cards.map((card, at) => (plain && isWild(card) ? plain[at] : null)),
    counts: counts.map((does) => does || Boolean(kickers)),
  };
  return last;
}

/** Give the hand with each wild card replaced by what it stands for. */
function withStandIns(cards) {
  const [made, wild] = [checker.category(cards), cards.filter(isWild).length];
  // Repeat a card only if nothing else will do; then prefer the highest hand.
  const merit = (hand) =>
    new Set(hand).size * 1e4 + bestStraight(hand) * 100 + hand.reduce((n, c) => n + rankOf(c), 0);
  return descendingRanks(wild)
    .flatMap((ranks) => [..."cdhs"].map((suit) => substitute(cards, ranks, suit)))
    .filter((hand) => checker.categoryWithStandIns(hand, wild) === made)
    .reduce((best, hand) => (merit(hand) >= merit(best) ? hand : best));
}

/** List every way to choose `count` ranks, repeats allowed, each from the highest rank down. */
function descendingRanks(count, ranks = RANKS) {
  if (count === 0) return [[]];
  return [...ranks].flatMap((rank, index) =>
    descendingRanks(count - 1, ranks.slice(0, index + 1)).map((rest) => [rank, ...rest]),
  );
}

/** Give the wild cards these ranks in turn: in `suit` if that card is free, or else in another. */
function substitute(cards, ranks, suit) {
  const taken = cards.filter((card) => !isWild(card));
  const left = [...ranks];
  return cards.map((card) => {
    if (!isWild(card)) return card;
    const rank = left.shift();
    const options = [suit, ..."shdc"].map((each) => rank + each);
    taken.push(options.find((option) => !taken.includes(option)) ?? options[0]);
    return taken.at(-1);
  });
}

/** Say, for each card of a winning hand with its stand-ins, whether it helps to make the hand. */
function makesTheHand(cards) {
  const ranks = groups(cards);
  const inAGroup = (card) => ranks.some(({ rank, count }) => rank === rankOf(card) && count > 1);
  return cards.map((card) => ranks.length === 5 || inAGroup(card));
}

/** Whether a hand that paid nothing has a pair, with or without a wild card. */
export const hasAPair = (cards) => groups(cards.filter((card) => !isWild(card))).length < 5;
