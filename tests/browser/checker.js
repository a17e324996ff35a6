// Runs the page's own checker over known answers. Its modules come from the site under test.
async ({ deals, holds, showdowns }) => {
  const { commit, shuffle } = await import("/static/js/fair/shuffle.js");
  const { RULES } = await import("/static/js/rules/index.js");
  const [machine, stud] = [RULES["double-joker"], RULES["caribbean-stud"]];
  const dealt = deals.map(async (row) => [
    await commit(row.server_seed),
    (await shuffle(RULES[row.game], row.server_seed, row.client_seed)).join(" "),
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
