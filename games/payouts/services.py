"""Keep the stored odds, and the sums by day, so that no page has to read a day's hands."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from django.db.models import QuerySet

from core import gaming_day, jobs
from core.microseconds import from_microseconds
from games.backlog import Backlog
from games.engine.replay import DAMAGED_HAND_ERRORS
from games.models import PayTable
from games.payouts import pricing
from games.payouts.models import PlayerTotal, Pricing, Recount, Total
from games.payouts.play_totals import MICRO
from games.stored_rows import HandRow

if TYPE_CHECKING:
    from games.payouts.expectations import HandOdds

logger = logging.getLogger(__name__)

T = TypeVar("T", Total, PlayerTotal)
Odds = Mapping[str, "HandOdds"]
Groups = Mapping[tuple[Any, ...], list[HandRow]]
_WAGER_KEY = ("date", "pay_table_id", "wager_cents", "coins")


def unpriced_tables() -> QuerySet[PayTable]:
    return PayTable.objects.exclude(pk__in=Pricing.objects.values("pk"))


def store_prices() -> None:
    """Solve and store the odds of each pay table that has none yet."""
    for pay_table in unpriced_tables():
        try:
            columns = pricing.solve(pay_table, wait=True)
        except jobs.Failed as failure:
            logger.error("%s was not priced, and will be tried again: %s", pay_table, failure)
        except DAMAGED_HAND_ERRORS:
            pass  # the audit reports a damaged table
        else:
            Pricing.objects.get_or_create(pay_table=pay_table, defaults={"columns": columns})


def store_prices_again() -> None:
    Pricing.objects.all().delete()
    store_prices()


def unsaved_totals(hands: list[HandRow]) -> list[Total]:
    """Total some hands by themselves, for a page to add to the stored totals."""
    odds, totals = _solve(hands), []
    for key, alike in _by_wager(hands).items():
        totals.append(Total(**dict(zip(_WAGER_KEY, key, strict=True))))
        _add_everything(totals[-1], alike, odds)
    return totals


def _solve(hands: list[HandRow]) -> Odds:
    if not hands:
        return {}
    from games.payouts import expectations  # so that NumPy loads only where it is needed

    return expectations.odds_by_hand(hands)


def _store(hands: list[HandRow], odds: Odds) -> None:
    by_player = defaultdict(list)
    for hand in hands:
        by_player[_day_of(hand), hand.player_id].append(hand)
    _update(Total, _WAGER_KEY, _by_wager(hands), partial(_add_everything, odds=odds))
    _update(PlayerTotal, ("date", "player_id"), by_player, _add_money)


TO_TOTAL = Backlog("is_totalled", _solve, _store, stored_in=[Total, PlayerTotal], restart=Recount)


def _day_of(hand: HandRow) -> date:
    return gaming_day.of(from_microseconds(hand.ended_at or 0))


def _by_wager(hands: list[HandRow]) -> Groups:
    groups = defaultdict(list)
    for hand in hands:
        wager = hand.record.wager
        groups[_day_of(hand), hand.pay_table_id, wager.cents, wager.units].append(hand)
    return groups


def _update(
    model: type[T], key: tuple[str, ...], groups: Groups, add_to: Callable[[T, list[HandRow]], None]
) -> None:
    """Add each group of hands to its stored row, or to a new one. `key` names the groups' keys."""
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


def _add_everything(total: Total, hands: list[HandRow], odds: Odds) -> None:
    """Add the hands' money, expected results, variances and endings to a total.

    Nothing can be expected of a damaged hand, so it counts as what it was paid.
    """
    _add_money(total, hands)
    known = [odds[hand.id] for hand in hands if hand.id in odds]
    damaged_cents = sum(hand.record.net_cents for hand in hands if hand.id not in odds)
    total.expected_net_microcents += damaged_cents * MICRO
    total.expected_net_microcents += sum(each.expected_microcents for each in known)
    total.variance += sum(each.variance for each in known)
    for ending in (ending for each in known for ending in each.endings_hit):
        total.hits[ending] = total.hits.get(ending, 0) + 1
    for ending in known[0].chances if known else ():
        expected = sum(each.chances[ending] * len(each.endings_hit) for each in known)
        total.expected_hits[ending] = round(total.expected_hits.get(ending, 0) + expected, 9)
