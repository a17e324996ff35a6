"""What side bets staked and paid, beside what was expected of them.

A side bet is settled at the deal, so it counts on the day that it was placed, as in the ledger.
Its totals have no hands of their own, so they can be added to those of the main bets.
"""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet, Sum

from core import gaming_day
from core.microseconds import Microseconds, from_microseconds
from games import face_down
from games.engine import jackpot
from games.engine.caribbean_stud import Category
from games.engine.jackpot import Terms
from games.jackpot.models import MeterRow
from games.payouts.play_totals import MICRO, PlayTotals

_QUARTER_MICROSECONDS = 15 * 60 * 1_000_000
_SUMS = Count("pk"), Sum("meter_cents"), Sum("payout_cents")


class SidePrizeHits(NamedTuple):
    label: str
    hits: int
    expected_hits: float
    paid_cents: int


def placed(since: date | None = None, until: date | None = None) -> QuerySet[MeterRow]:
    """Give the side bets of some gaming days, the first and the last included."""
    rows = face_down.other_side_bets()
    if since:
        rows = rows.filter(made_at__gte=gaming_day.moment(since))
    if until:
        rows = rows.filter(made_at__lt=gaming_day.moment(until + timedelta(days=1)))
    return rows


def summed(rows: QuerySet[MeterRow]) -> PlayTotals:
    return PlayTotals.sum(_totals(*group) for group in _grouped(rows))


def by_day(rows: QuerySet[MeterRow]) -> dict[date, PlayTotals]:
    """Sum each gaming day from its quarters of an hour, on which every time zone's days begin.

    SQLite knows no time zones, so to group by date it would call Python for every row.
    """
    quarters = rows.annotate(quarter=Microseconds("made_at") / _QUARTER_MICROSECONDS)
    alike = defaultdict(list)
    for quarter, *terms, bets, meters_cents, paid_cents in _grouped(quarters, "quarter"):
        day = gaming_day.of(from_microseconds(quarter * _QUARTER_MICROSECONDS))
        alike[day, Terms(*terms)].append((bets, meters_cents, paid_cents))
    days: defaultdict[date, PlayTotals] = defaultdict(PlayTotals)
    for (day, its_terms), sums in alike.items():
        days[day] += _totals(*its_terms, *map(sum, zip(*sums, strict=True)))
    return dict(days)


def prizes(rows: QuerySet[MeterRow], totals: PlayTotals) -> list[SidePrizeHits]:
    """Give each prize's hits among `rows`, whose `totals` are already known."""
    bets = totals.staked_cents // jackpot.STAKE_CENTS
    won = rows.filter(payout_cents__gt=0).values_list("category").order_by()
    found = {row: rest for row, *rest in won.annotate(Count("pk"), Sum("payout_cents"))}
    return [
        SidePrizeHits(Category(row).label, hits, bets * ways / jackpot.DEALS, paid_cents)
        for row, ways in jackpot.WAYS_DEALT.items()
        for hits, paid_cents in [found.get(row, (0, 0))]
    ]


def _grouped(rows: QuerySet[MeterRow], *fields: str) -> QuerySet[MeterRow, Any]:
    """Sum the side bets that share `fields` and terms, without the rows that publish terms."""
    alike = rows.filter(hand__isnull=False).values_list(*fields, *Terms._fields).order_by()
    return alike.annotate(*_SUMS)


def _totals(*group: int) -> PlayTotals:
    *amounts, bets, meters_cents, paid_cents = group
    terms, staked_cents = Terms(*amounts), bets * jackpot.STAKE_CENTS
    # The expectation is linear in the meter, so the sum of the meters gives it exactly. The
    # variance only sets the normal range, so it is taken at their mean.
    expected_cents = jackpot.expected_cents(meters_cents, terms)
    expected_cents += (bets - 1) * jackpot.expected_cents(0, terms)
    net_microcents = round(MICRO * (expected_cents - staked_cents))
    return PlayTotals(
        staked_cents=staked_cents,
        paid_cents=paid_cents,
        expected_microcents=net_microcents,
        variance=bets * jackpot.variance(meters_cents / bets, terms),
        best_microcents=net_microcents,  # no decision changes a side bet
        best_staked_microcents=MICRO * staked_cents,
    )
