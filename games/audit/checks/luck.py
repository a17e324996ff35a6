"""Is any of it too lucky to believe? Each test is exact, or bounded by a likelihood ratio."""

from collections.abc import Iterator, Sequence
from math import comb, exp, log
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, bdtrc

from casino.common.money import signed_dollars
from games.audit.luck_evidence import ABOVE_BEST_PLAY, MICRO, TOO_HIGH, TOO_LOW
from games.audit.tallies import Tally, summed
from games.solver import SOLVERS

# Some 400 tests a night at this level give an honest casino 0.15 false alarms a year, at most.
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
    """`tally` is a sum of `evidence.weigh`, over any stretch of play."""
    for game, figures in tally.get("games", {}).items():
        if "deals" in figures:
            yield from _payouts(game, figures)
            yield from _deals(game, figures)
    yield from _players(tally.get("players", {}), player_count)


def _chance_at_most(logs: Sequence[int]) -> float:
    """By Markov's inequality, from the mean of the ratios."""
    mean = float(np.logaddexp.reduce(np.array(logs) / MICRO)) - log(len(logs))
    return exp(-max(0, mean))


def _payouts(game: str, figures: Tally) -> Iterator[Alarm]:
    name, totals = SOLVERS[game].rules.name, summed(figures["stakes"].values())
    for code, words, ratios, expectation in (
        ("paid_too_much", "more than the decisions made", TOO_HIGH, "expected_microcents"),
        ("paid_too_little", "less than the decisions made", TOO_LOW, "expected_microcents"),
        ("above_best_play", "more than best play", ABOVE_BEST_PLAY, "best_microcents"),
    ):
        if (chance := _chance_at_most(figures["logs"][ratios])) < ALARM_BELOW:
            expected = f"players' result {signed_dollars(totals[expectation] // MICRO)}"
            found = signed_dollars(totals.get("paid_cents", 0) - totals.get("staked_cents", 0))
            yield Alarm(code, f"{name} paid {words} can explain", expected, found, chance)


def _deals(game: str, figures: Tally) -> Iterator[Alarm]:
    solver, deals = SOLVERS[game], figures["deals"]
    rules, ways = solver.rules, solver.ways_dealt()
    cards, hands = len(rules.deck), sum(ways)
    naturals = sum(not card.is_joker for card in rules.deck)
    tests = [
        ("uneven_cards", f"the card {card}", count, 5 / cards)
        for card, count in zip(rules.deck, figures["cards"], strict=True)
    ]
    tests.append(
        ("uneven_cards", "a joker", figures["with_a_joker"], 1 - comb(naturals, 5) / hands)
    )
    tests += [
        ("uneven_categories", f"“{made.label}”", count, made_ways / hands)
        for made, count, made_ways in zip(
            rules.categories, figures["categories"], ways, strict=True
        )
    ]
    for code, what, count, share in tests:
        chance = 2 * min(bdtr(count, deals, share), bdtrc(count - 1, deals, share))
        if chance < ALARM_BELOW:
            subject = (
                f"{rules.name} dealt {what} too {'often' if count > deals * share else 'seldom'}"
            )
            expected = f"{deals * share:,.1f} of {deals:,} deals"
            yield Alarm(code, subject, expected, f"{count:,}", float(chance))


def _players(logs_by_player: dict[str, list[int]], player_count: int) -> Iterator[Alarm]:
    """The more players there are, the luckier the luckiest may be."""
    for player, logs in logs_by_player.items():
        chance = player_count * _chance_at_most(logs[TOO_HIGH] + logs[ABOVE_BEST_PLAY])
        if chance < ALARM_BELOW:
            subject = f"Player {player} has been too lucky to believe"
            expected, found = "wins in line with the odds", "far more, as if foreseeing the cards"
            yield Alarm("lucky_player", subject, expected, found, chance, int(player))
