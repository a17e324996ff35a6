"""Sums by day, kept up as hands are graded, so that no page has to read a day's hands."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from operator import mul
from typing import Any, NamedTuple, TypeVar

from accounts import gaming_day
from casino.common.microseconds import from_microseconds
from games.reporting.models import PlayerTotal, Total
from games.reporting.play_totals import MICRO
from games.stored_rows import HandRow

T = TypeVar("T", Total, PlayerTotal)


class HandOdds(NamedTuple):
    """How one hand ended, and what was expected of it once its decision was made."""

    expected_microcents: int
    variance: float
    endings_hit: Sequence[str]  # one for each line
    endings: Sequence[str]
    chances: Sequence[float]  # of each of `endings`, on one line


def add(hands: list[HandRow], odds: Mapping[str, HandOdds]) -> None:
    """Add hands to the daily totals.

    Call this in the transaction that marks them as graded, while other graders wait.
    """
    by_wager: defaultdict[tuple[Any, ...], list[HandRow]] = defaultdict(list)
    by_player: defaultdict[tuple[Any, ...], list[HandRow]] = defaultdict(list)
    for hand in hands:
        day = gaming_day.of(from_microseconds(hand.ended_at or 0))
        by_wager[day, hand.pay_table_id, hand.record.wager.cents, hand.record.units].append(hand)
        by_player[day, hand.player_id].append(hand)

    def add_everything(total: Total, alike: list[HandRow]) -> None:
        _add_money(total, alike)
        _add_odds(total, alike, odds)

    _update(Total, ("date", "pay_table_id", "wager_cents", "coins"), by_wager, add_everything)
    _update(PlayerTotal, ("date", "player_id"), by_player, _add_money)


def _update(
    model: type[T],
    key: tuple[str, ...],
    groups: Mapping[tuple[Any, ...], list[HandRow]],
    add_to: Callable[[T, list[HandRow]], None],
) -> None:
    sums = [
        each.attname for each in model._meta.concrete_fields if each.attname not in (*key, "id")
    ]
    among = {f"{name}__in": set(values) for name, *values in zip(key, *groups, strict=True)}
    so_far = model.objects.filter(**among).values(*key, *sums)
    stored = {tuple(row[name] for name in key): row for row in so_far}
    totals = []
    for values, hands in groups.items():
        totals.append(model(**stored.get(values) or dict(zip(key, values, strict=True))))
        add_to(totals[-1], hands)
    model.objects.bulk_create(totals, update_conflicts=True, unique_fields=key, update_fields=sums)


def _add_money(total: Total | PlayerTotal, hands: list[HandRow]) -> None:
    total.hands += len(hands)
    total.staked_cents += sum(hand.record.stake_cents for hand in hands)
    total.paid_cents += sum(hand.record.payout_cents for hand in hands)


def _add_odds(total: Total, hands: list[HandRow], odds: Mapping[str, HandOdds]) -> None:
    """Add the hands' expected results, variances and endings to a total.

    Nothing can be expected of a damaged hand, so it counts as what it was paid.
    """
    known = [odds[hand.id] for hand in hands if hand.id in odds]
    damaged_cents = sum(hand.record.net_cents for hand in hands if hand.id not in odds)
    total.expected_net_microcents += damaged_cents * MICRO
    total.expected_net_microcents += sum(each.expected_microcents for each in known)
    total.variance += sum(each.variance for each in known)
    for ending in (ending for each in known for ending in each.endings_hit):
        total.hits[ending] = total.hits.get(ending, 0) + 1
    lines = [len(each.endings_hit) for each in known]
    endings = known[0].endings if known else ()
    for ending, *chances in zip(endings, *(each.chances for each in known), strict=True):
        expected = total.expected_hits.get(ending, 0) + sum(map(mul, chances, lines))
        total.expected_hits[ending] = round(expected, 9)
