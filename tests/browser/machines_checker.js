// Runs the page's own checker over the right answers for every machine.
async (machines) => {
  const { SHUFFLES } = await import("/static/js/checker/shuffles.js");
  const { CHECKERS } = await import("/static/js/checker/games.js");
  const { laterStocks } = await import("/static/js/checker/verify.js");

  /** Count every hand by its category. Hands with the same ranks and suitedness are asked once. */
  function countAll({ deck, category }, wildCards) {
    const isWild = deck.map((card) => wildCards.includes(card));
    const rankKeys = deck.map((_, at) => (isWild[at] ? 0 : 2 * 5 ** (at >> 2)));
    const suitBits = deck.map((_, at) => (isWild[at] ? 0 : 1 << (at & 3)));
    const [shapes, hand] = [new Map(), []];
    (function deal(from, key, suits) {
      if (hand.length === 5) {
        const shape = key + Number((suits & (suits - 1)) === 0);
        if (!shapes.has(shape)) shapes.set(shape, { made: category(hand), count: 0 });
        return void shapes.get(shape).count++;
      }
      for (let at = from; at < deck.length; at++) {
        hand.push(deck[at]);
        deal(at + 1, key + rankKeys[at], suits | suitBits[at]);
        hand.pop();
      }
    })(0, 0, 0);
    const counts = {};
    for (const { made, count } of shapes.values()) counts[made] = (counts[made] ?? 0) + count;
    return counts;
  }

  const found = {};
  for (const [slug, { ten_lines: deal, holds, wildCards }] of Object.entries(machines)) {
    const checker = CHECKERS[slug];
    found[slug] = { counts: countAll(checker, wildCards) };
    if (!deal) continue;
    const top = await SHUFFLES[1](checker, deal.server_seed, deal.client_seed);
    const note = { clientSeed: deal.client_seed, wager: { lines: 10 } };
    const later = await laterStocks(SHUFFLES[1], checker, top, deal.server_seed, note);
    found[slug] = {
      ...found[slug],
      cards: [top, top.slice(5), ...later].map((cards) => cards.slice(0, 5).join(" ")),
      categories: holds.map(({ cards }) => checker.category(cards.split(" "))),
    };
  }
  return found;
};
