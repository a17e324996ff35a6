"""Test whether any play is too lucky to believe.

Each test is exact, or bounded by a likelihood ratio.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb, exp, log
from typing import Any, NamedTuple

import numpy as np
from scipy.special import bdtr, bdtrc

from games.audit import selectors
from games.audit.faults import Fault
from games.audit.models import Finding, Report
from games.audit.tallies import GameTally, LogRatios, Tally
from games.engine import jackpot
from games.payouts.play_totals import MICRO
from games.solver import SOLVERS

# Some 1,650 tests a night at this level give an honest casino 0.6 false alarms a year, at most.
# A royal dealt pat as the day's only hand is just likelier than this.
ALARM_BELOW = 1e-6


class Alarm(NamedTuple):
    fault: Fault
    subject: dict[str, Any]  # what was tested
    figures: dict[str, Any]  # what was expected and found, which changes as play goes on
    chance: float


def check(
    report: Report, players: selectors.LuckByPlayer, side_bets: Counter[str]
) -> Iterator[Finding]:
    """Test the day, the last 30 days and all time."""
    # A review of an alarm holds for that day, that month or for good, according to its window.
    # After that, the same alarm may be a new episode.
    occasions = {"day": report.date, "30_days": f"{report.date:%Y-%m}", "all_time": ""}
    for window, tally in selectors.luck_windows(report, players).items():
        found = [*alarms(tally, report.figures["wallets"])]
        if window == "day":
            found += side_bet_alarms(side_bets["side_bets"], side_bets["prizes"])
        for alarm in found:
            yield Finding.of(
                alarm.fault,
                player_id=alarm.subject.get("player"),
                details={"chance": alarm.chance, **alarm.figures},
                window=window,
                occasion=occasions[window],
                **alarm.subject,
            )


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
        figures = {"bets": bets, "expected": bets * share, "found": prizes}
        yield Alarm(Fault.LUCKY_SIDE_BETS, {}, figures, chance)


def _chance_at_most(logs: Sequence[int]) -> float:
    """Bound the chance of such luck by Markov's inequality, from the mean of the ratios."""
    mean = float(np.logaddexp.reduce(np.array(logs) / MICRO)) - log(len(logs))
    return exp(-max(0, mean))


def _payouts(game: str, tally: GameTally) -> Iterator[Alarm]:
    play, luck = tally.play, tally.luck
    for fault, logs, expected_microcents in (
        (Fault.PAID_TOO_MUCH, luck.too_high, play.expected_microcents),
        (Fault.PAID_TOO_LITTLE, luck.too_low, play.expected_microcents),
        (Fault.ABOVE_BEST_PLAY, luck.above_best_play, play.best_microcents),
    ):
        if (chance := _chance_at_most(logs)) < ALARM_BELOW:
            figures = {"expected": expected_microcents // MICRO, "found": -play.house_cents}
            yield Alarm(fault, {"game": game}, figures, chance)


def _deals(game: str, tally: GameTally) -> Iterator[Alarm]:
    rules, ways = SOLVERS[game].rules, SOLVERS[game].ways_dealt()
    cards, hands = len(rules.deck), sum(ways)

    def test(fault: Fault, count: int, deals: int, share: float, **what: Any) -> Iterator[Alarm]:
        chance = 2 * float(min(bdtr(count, deals, share), bdtrc(count - 1, deals, share)))
        if chance < ALARM_BELOW:
            figures = {"deals": deals, "expected": float(deals * share), "found": count}
            subject = {"game": game, "is_often": bool(count > deals * share), **what}
            yield Alarm(fault, subject, figures, chance)

    for card in rules.deck:
        count = tally.cards_dealt[card]
        yield from test(Fault.UNEVEN_CARD, count, tally.deals, 5 / cards, card=card)
    count, share = tally.deals_with_a_wild_card, 1 - comb(cards - len(rules.wild_cards), 5) / hands
    are_jokers = all(card.is_joker for card in rules.wild_cards)
    yield from test(Fault.UNEVEN_WILD_CARDS, count, tally.deals, share, are_jokers=are_jokers)
    if counts := tally.categories_dealt.get(frozenset(rules.categories)):
        for made, its_ways in zip(rules.categories, ways, strict=True):
            count, share = counts[made], its_ways / hands
            yield from test(Fault.UNEVEN_CATEGORY, count, counts.total(), share, category=made)


def _players(luck_by_player: dict[int, LogRatios], player_count: int) -> Iterator[Alarm]:
    """Give an alarm for each player who has been too lucky to believe.

    The more players there are, the luckier the luckiest may be.
    """
    for player, luck in luck_by_player.items():
        chance = player_count * _chance_at_most(luck.too_high + luck.above_best_play)
        if chance < ALARM_BELOW:
            yield Alarm(Fault.LUCKY_PLAYER, {"player": player}, {}, chance)
