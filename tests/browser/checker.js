// Runs the page's own checker over known answers. Its modules come from the site under test.
async ({ deals, holds, showdowns }) => {
  const { commit } = await import("/static/js/checker/hashes.js");
  const { SHUFFLES } = await import("/static/js/checker/shuffles.js");
  const { CHECKERS } = await import("/static/js/checker/games.js");
  const [machine, stud] = [CHECKERS["double-joker"], CHECKERS["caribbean-stud"]];
  const dealt = deals.map(async (row) => [
    await commit(row.server_seed),
    (await SHUFFLES[1](CHECKERS[row.game], row.server_seed, row.client_seed)).join(" "),
  ]);
  const settled = showdowns.rows.map(({ player, dealer }) => {
    const top = `${player} ${dealer}`.split(" ");
    const { result } = stud.settle(top, { ante_cents: 1 }, "bet", showdowns.payTable);
    return [result.category, result.outcome, result.payout_cents];
  });
  return {
    hasSubtle: Boolean(crypto.subtle),
    deals: await Promise.all(dealt),
    categories: holds.map(({ cards }) => machine.category(cards.split(" "))),
    showdowns: settled,
  };
};
