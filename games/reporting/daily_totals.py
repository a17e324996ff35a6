"""Sums by day, kept up as hands are graded, so that no page has to read a day's hands."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import Any, TypeVar
from uuid import UUID

from accounts import gaming_day
from games.reporting.marks import Marks, Played
from games.reporting.models import MICRO, PlayerTotal, Total

T = TypeVar("T", Total, PlayerTotal)


def add(hands: list[Played], marks: Mapping[UUID, Marks]) -> None:
    """In the transaction that marks these hands as graded, while other graders wait."""
    by_wager: defaultdict[tuple[Any, ...], list[Played]] = defaultdict(list)
    by_player: defaultdict[tuple[Any, ...], list[Played]] = defaultdict(list)
    for hand in hands:
        day = gaming_day.of(hand.ended_at)
        by_wager[day, hand.pay_table_id, hand.unit_cents * hand.units, hand.units].append(hand)
        by_player[day, hand.player_id].append(hand)

    def add_everything(total: Total, alike: list[Played]) -> None:
        _add_money(total, alike)
        _add_odds(total, alike, marks)

    _update(Total, ("date", "pay_table_id", "wager_cents", "coins"), by_wager, add_everything)
    _update(PlayerTotal, ("date", "player_id"), by_player, _add_money)


def _update(
    model: type[T],
    key: tuple[str, ...],
    groups: Mapping[tuple[Any, ...], list[Played]],
    add_to: Callable[[T, list[Played]], None],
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


def _add_money(total: Total | PlayerTotal, hands: list[Played]) -> None:
    total.hands += len(hands)
    total.staked_cents += sum(hand.stake_cents for hand in hands)
    total.paid_cents += sum(hand.payout_cents for hand in hands)


def _add_odds(total: Total, hands: list[Played], marks: Mapping[UUID, Marks]) -> None:
    """Nothing can be expected of a damaged hand, so it stands as it was paid."""
    marked = [marks[hand.id] for hand in hands if hand.id in marks]
    damaged_cents = sum(h.payout_cents - h.stake_cents for h in hands if h.id not in marks)
    total.expected_net_microcents += damaged_cents * MICRO
    total.expected_net_microcents += sum(each.expected_net_microcents for each in marked)
    total.variance += sum(each.variance for each in marked)
    columns = zip_longest(total.expected_hits, *(each.chances for each in marked), fillvalue=0)
    total.expected_hits = [round(sum(column), 9) for column in columns]
    total.hits = total.hits or [0] * len(total.expected_hits)
    for each in marked:
        total.hits[each.ending] += 1
