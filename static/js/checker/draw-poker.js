/** Video poker, as the browser checks it. The server decides; this only confirms and explains. */

import { ACE, bestStraight, groups, isSuited, RANKS, STANDARD_DECK } from "../cards.js";

/**
 * Whether a hand fits each pattern. `cards` are those with a rank and a suit, `spare` wild cards
 * can still become anything, and `wild` of its cards were wild to begin with.
 */
const PATTERNS = {
  naturalRoyal: (hand) => hand.wild === 0 && PATTERNS.royal(hand),
  royal: ({ cards }) => isSuited(cards) && bestStraight(cards) === ACE,
  wildCards: ({ cards, wild }, { count, kickers }) =>
    wild >= count && (!kickers || cards.some((card) => kickers.includes(card[0]))),
  straightFlush: ({ cards }) => isSuited(cards) && bestStraight(cards) > 0,
  flush: ({ cards }) => isSuited(cards),
  straight: ({ cards }) => bestStraight(cards) > 0,
  fullHouse: ({ cards }) => groups(cards).length <= 2 && groups(cards).every((g) => g.count <= 3),
  twoPairs({ cards, spare }) {
    const [first, second] = groups(cards).map(({ count }) => Math.min(count, 2));
    return (first ?? 0) + (second ?? 0) + spare >= 4;
  },
  /** `ranks` and `kickers` are letters, such as "JQKA". */
  ofAKind: ({ cards, spare }, { count, ranks = RANKS, kickers }) =>
    [...ranks].some((rank) => {
      const toSpare = cards.filter((card) => card[0] === rank).length + spare - count;
      if (toSpare < 0 || !kickers) return toSpare >= 0;
      const hasKicker = cards.some((card) => card[0] !== rank && kickers.includes(card[0]));
      return hasKicker || (toSpare > 0 && spare > 0);
    }),
};

/** Build the checker of one machine, from its entry in `machines.js`. */
export function machineChecker(slug, { jokers = [], wildRank, rows }) {
  const isWild = (card) => jokers.includes(card) || card[0] === wildRank;
  const highestRow = (hand) =>
    Object.keys(rows).find((row) => PATTERNS[rows[row].pattern](hand, rows[row])) ?? "nothing";

  function category(all) {
    const cards = all.filter((card) => !isWild(card));
    const wild = all.length - cards.length;
    return highestRow({ cards, spare: wild, wild });
  }

  function drawLine(dealt, [...stock], { coin_cents, coins }, hold, payTable) {
    const cards = dealt.map((card, place) => (hold.includes(place) ? card : stock.shift()));
    const made = category(cards);
    const prize = made === "nothing" ? 0 : payTable.prizes[made][coins - 1];
    return { cards, category: made, payout_cents: prize * coin_cents };
  }

  /** `laterStocks` are the cards that each line after the first draws from. */
  function settle(top, wager, hold, payTable, laterStocks = []) {
    const dealt = top.slice(0, 5);
    const stocks = [top.slice(5), ...laterStocks];
    const draws = stocks.map((stock) => drawLine(dealt, stock, wager, hold, payTable));
    const result = {
      category: draws[0].category,
      stake_cents: wager.coins * wager.coin_cents * draws.length,
      payout_cents: draws.reduce((cents, line) => cents + line.payout_cents, 0),
    };
    return { cards: { dealt, cards: draws[0].cards }, result, draws };
  }

  return {
    slug,
    rows,
    deck: [...STANDARD_DECK, ...jokers],
    cardsSeen: 5,
    wagerOf: ({ coin_cents, coins, lines }) => ({ coin_cents, coins, lines }),
    decisionOf: (hand) => hand.hold,
    shownAtTheDeal: (hand) => hand.cards,
    category,
    /** Give the category of five cards, `wild` of which are what wild cards stand for. */
    categoryWithStandIns: (cards, wild) => highestRow({ cards, spare: 0, wild }),
    settle,
  };
}
