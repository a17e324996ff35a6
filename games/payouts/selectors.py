"""The queries behind the payout review, the back office's first page and its players' results."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from math import sqrt
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import User
from core import gaming_day
from games import face_down
from games.engine import GAMES, jackpot
from games.jackpot.models import MeterRow
from games.models import PayTable
from games.payouts import pricing, side_bet_totals
from games.payouts.models import PlayerTotal, Total
from games.payouts.play_totals import PlayTotals, best_play
from games.payouts.services import TO_TOTAL, unsaved_totals
from games.stored_rows import HandRow

# A prize's count of hits is unusual when it is this many standard deviations from what was
# expected. One more hit is allowed, for the sake of rare prizes.
UNUSUAL = 4


class WagerDay(NamedTuple):
    """One `Total`, with its odds. `price` is None only if all its hands are damaged."""

    date: date
    pay_table: PayTable
    wager_cents: int
    play: PlayTotals
    hits: dict[str, int]
    expected_hits: dict[str, float]
    price: pricing.Price | None

    @property
    def lines(self) -> int:
        return sum(self.hits.values())


class PrizeHits(NamedTuple):
    """How often hands ended one way, beside how often they should have. Each line is a hand."""

    name: str
    label: str
    hands: int
    hits: int
    expected_hits: float
    best_play_hits: float

    @property
    def once_in(self) -> float | None:
        return self.hands / self.hits if self.hits else None

    @property
    def best_play_once_in(self) -> float | None:
        return self.hands / self.best_play_hits if self.best_play_hits else None

    @property
    def is_unusual(self) -> bool:
        return abs(self.hits - self.expected_hits) > UNUSUAL * sqrt(self.expected_hits) + 1


class PayoutTotals:
    """Some daily totals, which can be narrowed, grouped and summed."""

    def __init__(self, rows: Sequence[WagerDay]) -> None:
        self._rows = rows

    def where(self, is_wanted: Callable[[WagerDay], bool]) -> "PayoutTotals":
        return PayoutTotals([*filter(is_wanted, self._rows)])

    def by(self, key: Callable[[WagerDay], Any]) -> dict[Any, "PayoutTotals"]:
        groups = defaultdict(list)
        for row in self._rows:
            groups[key(row)].append(row)
        return {each: PayoutTotals(groups[each]) for each in sorted(groups)}

    def summed(self) -> PlayTotals:
        return PlayTotals.sum(row.play for row in self._rows)

    def prizes(self) -> list[PrizeHits]:
        """Give each ending's hits. The totals must all be of one game."""
        priced = [(row, row.price) for row in self._rows if row.price]
        endings = dict.fromkeys((price.game, name) for _, price in priced for name in price.ways)
        hands = sum(row.lines for row in self._rows)
        return [
            PrizeHits(
                name,
                GAMES[game].label_of_ending(name),
                hands,
                sum(row.hits.get(name, 0) for row, _ in priced),
                round(sum(row.expected_hits.get(name, 0) for row, _ in priced), 9),
                round(sum(row.lines * price.chances.get(name, 0) for row, price in priced), 9),
            )
            for game, name in endings
        ]


def payout_totals(since: date | None, until: date | None = None) -> tuple[PayoutTotals, bool]:
    """Give the main bets' totals of some gaming days, and whether they are up to date."""
    first, last = since or date.min, until or date.max

    def read(waiting: list[HandRow]) -> list[Total]:
        latest = [total for total in unsaved_totals(waiting) if first <= total.date <= last]
        # A month has thousands of totals, and rows with their field names are quicker to make.
        stored: Any = Total.objects.filter(date__range=(first, last)).values_list(named=True)
        return [*stored, *latest]

    totals, is_up_to_date = TO_TOTAL.read_with_the_waiting(read)
    tables = PayTable.objects.in_bulk({total.pay_table_id for total in totals})
    prices = {
        (pk, price.coins): price
        for pk, table in tables.items()
        for price in pricing.prices(table, wait=True)
    }
    rows = [
        _with_odds(total, tables[total.pay_table_id], prices.get((total.pay_table_id, total.coins)))
        for total in totals
    ]
    return PayoutTotals(rows), is_up_to_date


def _with_odds(total: Total, pay_table: PayTable, price: pricing.Price | None) -> WagerDay:
    price = price if total.hits else None
    net, staked = best_play(total.wager_cents, price.net, price.mean_stake) if price else (0, 0)
    play = PlayTotals(
        hands=total.hands,
        staked_cents=total.staked_cents,
        paid_cents=total.paid_cents,
        expected_microcents=total.expected_net_microcents,
        variance=total.variance,
        best_microcents=total.hands * net,
        best_staked_microcents=total.hands * staked,
    )
    return WagerDay(
        total.date, pay_table, total.wager_cents, play, total.hits, total.expected_hits, price
    )


def count_players(first: date, last: date) -> int:
    """Count the players who ended a hand on any of these gaming days."""
    stored = PlayerTotal.objects.filter(date__range=(first, last))
    # An expression has no index, so the database reads the few waiting hands and not all the days'.
    waiting = TO_TOTAL.waiting().alias(at=Coalesce("ended_at", "dealt_at"))
    latest = waiting.filter(
        at__gte=gaming_day.moment(first), at__lt=gaming_day.moment(last + timedelta(1))
    )
    return stored.values("player").union(latest.values("player")).count()


def _sum_for_each_player(rows: QuerySet[Any], amount: Any) -> Coalesce:
    own = rows.filter(player=OuterRef("pk")).values("player")
    return Coalesce(Subquery(own.annotate(amount=Sum(amount)).values("amount")), 0)


def _of_main_bets(in_a_total: Any, in_a_hand: Any) -> Any:
    """Sum each player's stored totals and waiting hands, read at one moment."""
    stored = _sum_for_each_player(PlayerTotal.objects.all(), in_a_total)
    return stored + _sum_for_each_player(TO_TOTAL.waiting(), in_a_hand)


# This is `player_totals(…).net_cents` as an expression, for queries over players. Excluding a
# face-down side bet would bypass the covering index, so this sums them all and subtracts that one.
RESULT_CENTS = (
    _of_main_bets(F("paid_cents") - F("staked_cents"), F("payout_cents") - F("stake_cents"))
    + _sum_for_each_player(MeterRow.objects.all(), F("payout_cents") - jackpot.STAKE_CENTS)
    - _sum_for_each_player(face_down.hands(), F("side_bet__payout_cents") - jackpot.STAKE_CENTS)
)


def player_totals(player_id: int) -> PlayTotals:
    """Sum a player's hands and money, with side bets. Expectations are not kept for each player."""
    sums = (
        _of_main_bets("hands", 1),
        _of_main_bets("staked_cents", "stake_cents"),
        _of_main_bets("paid_cents", "payout_cents"),
    )
    main_bets = PlayTotals(*User.objects.values_list(*sums).get(pk=player_id))
    return main_bets + side_bet_totals.summed(side_bet_totals.placed().filter(player_id=player_id))
