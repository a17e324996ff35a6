"""A seeded study of the audit's tests of luck: how often they cry wolf, and what they catch.

Deals are random, and a hand played alone ends as sampled from the exact odds of its decision.
The sums and the tests are the audit's own.
"""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.harness import Results
from games.audit import luck_evidence
from games.audit.checks import luck
from games.audit.tallies import Tally
from games.engine import CARIBBEAN_STUD, DOUBLE_JOKER, Cards, Wager
from games.engine.caribbean_stud import Action
from games.engine.draw_poker import HOLDS
from games.engine.shared_deal import SEATS
from games.payouts.expectations import Column, DecidedHands
from games.solver import SOLVERS
from games.solver.caribbean_stud import chances_at_tables
from games.solver.rank_sets import Ints

DAYS, PLAYERS, HANDS_A_GAME = 2000, 200, 600
ROUNDS_A_DAY = 200  # of the same six friends
TRIALS = 21
WAGER_CENTS = 500  # on each line

random = np.random.default_rng(2027)


def house_column(game: str) -> Column:
    solver = SOLVERS[game]
    table, coins = solver.rules.house_table, solver.rules.columns[-1]
    analysis = solver.analyze(table, coins)
    return Column(solver, table, coins, analysis.net, analysis.mean_stake)


COLUMNS = {game: house_column(game) for game in SOLVERS}


def tops(game: str, hands: int) -> list[Cards]:
    deck = np.array(SOLVERS[game].rules.deck, object)
    order = random.random((hands, len(deck))).argsort(axis=1)
    return list(map(tuple, deck[order[:, :10]].tolist()))


def weigh(
    game: str, cards: list[Cards], decisions: list[Any], lines: Ints, nets: NDArray[Any], who: Ints
) -> Tally:
    column = COLUMNS[game]
    hands = DecidedHands(cards, decisions, np.full(len(cards), WAGER_CENTS // column.coins), lines)
    net_cents = np.rint(nets * WAGER_CENTS).astype(np.int64)
    return luck_evidence.weigh([luck_evidence.PlayedColumn(column, hands, who, net_cents)])


def honest_play(game: str, deals: list[Cards]) -> Tally:
    """Half of the players are perfect, and the rest make one decision in five at random."""
    solver, table, coins = SOLVERS[game], COLUMNS[game].table, COLUMNS[game].coins
    cards = [top[: solver.rules.cards_seen] for top in deals]
    who = (PLAYERS * random.random(len(cards)) ** 2).astype(np.int64)
    decisions = solver.best_decisions(cards, table, coins)
    for hand in np.flatnonzero((who % 2 == 1) & (random.random(len(cards)) < 0.2)):
        decisions[hand] = solver.rules.decisions[int(random.integers(len(solver.rules.decisions)))]
    # Each player keeps to one number of lines. Every line draws apart, to the same held cards.
    lines = np.array(solver.rules.line_counts)[who // 2 % len(solver.rules.line_counts)]
    draws = random.integers(solver.common_ways, size=(lines.sum(), 1))
    ways = solver.ways(cards, decisions).repeat(lines, axis=0)
    endings = (ways.cumsum(axis=1) > draws).argmax(axis=1)
    nets = np.array([float(net) for net in solver.nets(table, coins)])
    return weigh(game, cards, decisions, lines, nets[endings], who)


def shared_tables(rounds: int, first_seat_foresees: bool = False) -> Tally:
    """Deal full tables. The friends pool their cards, and each makes the best play with them."""
    rules, column = CARIBBEAN_STUD, COLUMNS[CARIBBEAN_STUD.slug]
    deck = np.array(rules.deck, object)
    decks = deck[random.random((rounds, len(deck))).argsort(axis=1)[:, : 5 + 5 * SEATS]]
    fives = [[*map(tuple, each)] for each in decks.reshape(rounds, -1, 5).tolist()]
    deals = [cards + dealer for dealer, *hands in fives for cards in hands]
    tables = [tuple(hands) for _, *hands in fives for _ in hands]
    seen = [top[:6] for top in deals]

    ends = (rules.settle(top, Wager(1), Action.BET, column.table) for top in deals)
    of_a_bet = np.array([(end.payout_cents or 0) - end.stake_cents for end in ends])
    bets = chances_at_tables(seen, tables)[Action.BET] @ column.gains > -1
    if first_seat_foresees:
        bets[::SEATS] = of_a_bet[::SEATS] > -1
    decisions = [Action.BET if each else Action.FOLD for each in bets]
    ones, who = np.ones(len(deals), np.int64), PLAYERS + np.arange(len(deals)) % SEATS
    hands = DecidedHands(seen, decisions, WAGER_CENTS * ones, ones, SEATS * ones)
    net_cents = WAGER_CENTS * np.where(bets, of_a_bet, -1)
    return luck_evidence.weigh([luck_evidence.PlayedColumn(column, hands, who, net_cents, tables)])


def summed(parts: Iterable[Tally]) -> Tally:
    total = Tally()
    for part in parts:
        total.add(part)
    return total


def false_alarms() -> int:
    """Nights with any alarm, over the day, 30 days or all time."""
    last_thirty: deque[Tally] = deque(maxlen=30)
    all_time, nights = Tally(), 0
    for _ in range(DAYS):
        day = summed(honest_play(game, tops(game, HANDS_A_GAME)) for game in SOLVERS)
        day.add(shared_tables(ROUNDS_A_DAY))
        last_thirty.append(day)
        all_time.add(day)
        windows = day, summed(last_thirty), all_time
        nights += any(any(luck.alarms(each, PLAYERS)) for each in windows)
    return nights


def grinding_house(hands: int) -> Tally:
    """One deal in ten that has a joker is thrown away, and dealt again."""
    deals = tops(DOUBLE_JOKER.slug, 2 * hands)
    kept = [
        top for top in deals if not any(card.is_joker for card in top[:5]) or random.random() >= 0.1
    ]
    return honest_play(DOUBLE_JOKER.slug, kept[:hands])


def seer(rules: Any, decisions: list[Any]) -> Callable[[int], Tally]:
    """Knows the cards to come, and takes whichever choice ends best."""
    solver, table = SOLVERS[rules.slug], rules.house_table
    wager = rules.wagers(table)[-1]

    def net(top: Cards, decision: Any) -> float:
        showing = rules.settle(top, wager, decision, table)
        return float((showing.payout_cents - showing.stake_cents) / wager.cents)

    def play(hands: int) -> Tally:
        deals = tops(rules.slug, hands)
        chosen = [max(decisions, key=lambda decision: net(top, decision)) for top in deals]
        nets = np.array([*map(net, deals, chosen)])
        cards = [top[: solver.rules.cards_seen] for top in deals]
        return weigh(
            rules.slug, cards, chosen, np.ones(hands, np.int64), nets, np.zeros(hands, np.int64)
        )

    return play


def hands_until(code: str, play: Callable[[int], Tally], step: int) -> str:
    def trial() -> int:
        tally, hands = Tally(), 0
        while not any(alarm.fault.code == code for alarm in luck.alarms(tally, PLAYERS)):
            tally.add(play(step))
            hands += step
        return hands

    needed = [trial() for _ in range(TRIALS)]
    return f"median {median(needed):,} hands, at most {max(needed):,}"


def report() -> None:
    results = Results()
    results.note(
        "a house that withholds a tenth of the jokers",
        hands_until("uneven_cards", grinding_house, 500),
    )
    for rules, decisions in ((DOUBLE_JOKER, HOLDS), (CARIBBEAN_STUD, list(Action))):
        needed = hands_until("lucky_player", seer(rules, list(decisions)), 5)
        results.note(f"a player who foresees {rules.name}", needed)
    needed = hands_until("lucky_player", partial(shared_tables, first_seat_foresees=True), 5)
    results.note("a player who foresees the dealer at a shared table", needed)
    nights = false_alarms()
    results.add("false alarms", f"{nights} nights of {DAYS:,}", nights * 365 / DAYS, 1, "a year")
    results.finish()
