"""Test whether any play is too lucky to believe.

Each test is exact, or bounded by a likelihood ratio.
"""

from collections.abc import Iterator, Sequence
from math import comb, exp, log
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, bdtrc

from casino.common.money import signed_dollars
from games.audit.tallies import GameTally, LogRatios, Tally
from games.engine import jackpot
from games.reporting.play_totals import MICRO
from games.solver import SOLVERS

# Some 1,500 tests a night at this level give an honest casino 0.55 false alarms a year, at most.
# A royal dealt pat as the day's only hand is just likelier than this.
ALARM_BELOW = 1e-6


class Alarm(NamedTuple):
    code: str
    subject: str
    expected: str
    found: str
    chance: float
    player_id: int | None = None


def alarms(tally: Tally, player_count: int) -> Iterator[Alarm]:
    """Test the games and the players of any stretch of play."""
    for game, its_tally in tally.games.items():
        if its_tally.deals:
            yield from _payouts(game, its_tally)
            yield from _deals(game, its_tally)
    yield from _players(tally.players, player_count)


def side_bet_alarms(bets: int, prizes: int) -> Iterator[Alarm]:
    """Test how many side bets won. Someone who foresaw the deal would make only those."""
    share = sum(jackpot.WAYS_DEALT.values()) / jackpot.DEALS
    if prizes and (chance := float(bdtrc(prizes - 1, bets, share))) < ALARM_BELOW:
        expected = f"{bets * share:,.1f} of {bets:,} side bets"
        yield Alarm("paid_too_much", "Side bets won too often", expected, f"{prizes:,}", chance)


def _chance_at_most(logs: Sequence[int]) -> float:
    """Bound the chance of such luck by Markov's inequality, from the mean of the ratios."""
    mean = float(np.logaddexp.reduce(np.array(logs) / MICRO)) - log(len(logs))
    return exp(-max(0, mean))


def _payouts(game: str, tally: GameTally) -> Iterator[Alarm]:
    name, play, luck = SOLVERS[game].rules.name, tally.play, tally.luck
    for code, words, logs, expected_microcents in (
        ("paid_too_much", "more than the decisions made", luck.too_high, play.expected_microcents),
        ("paid_too_little", "less than the decisions made", luck.too_low, play.expected_microcents),
        ("above_best_play", "more than best play", luck.above_best_play, play.best_microcents),
    ):
        if (chance := _chance_at_most(logs)) < ALARM_BELOW:
            expected = f"players' result {signed_dollars(expected_microcents // MICRO)}"
            found = signed_dollars(-play.house_cents)
            yield Alarm(code, f"{name} paid {words} can explain", expected, found, chance)


def _deals(game: str, tally: GameTally) -> Iterator[Alarm]:
    rules, ways = SOLVERS[game].rules, SOLVERS[game].ways_dealt()
    cards, hands = len(rules.deck), sum(ways)
    tests = [
        ("uneven_cards", f"the card {card}", tally.cards_dealt[card], tally.deals, 5 / cards)
        for card in rules.deck
    ]
    wild = "a joker" if all(card.is_joker for card in rules.wild_cards) else "a wild card"
    wild_share = 1 - comb(cards - len(rules.wild_cards), 5) / hands
    tests.append(("uneven_cards", wild, tally.deals_with_a_wild_card, tally.deals, wild_share))
    if counts := tally.categories_dealt.get(frozenset(rules.categories)):
        tests += [
            ("uneven_categories", f"“{made.label}”", counts[made], counts.total(), its_ways / hands)
            for made, its_ways in zip(rules.categories, ways, strict=True)
        ]
    for code, what, count, deals, share in tests:
        chance = 2 * min(bdtr(count, deals, share), bdtrc(count - 1, deals, share))
        if chance < ALARM_BELOW:
            subject = (
                f"{rules.name} dealt {what} too {'often' if count > deals * share else 'seldom'}"
            )
            expected = f"{deals * share:,.1f} of {deals:,} deals"
            yield Alarm(code, subject, expected, f"{count:,}", float(chance))


def _players(luck_by_player: dict[int, LogRatios], player_count: int) -> Iterator[Alarm]:
    """Give an alarm for each player who has been too lucky to believe.

    The more players there are, the luckier the luckiest may be.
    """
    for player, luck in luck_by_player.items():
        chance = player_count * _chance_at_most(luck.too_high + luck.above_best_play)
        if chance < ALARM_BELOW:
            subject = f"Player {player} has been too lucky to believe"
            expected, found = "wins in line with the odds", "far more, as if foreseeing the cards"
            yield Alarm("lucky_player", subject, expected, found, chance, player)
