"""A month's money. Every amount is a sum of what its days' audits stored as they sealed them."""

from collections import Counter
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from accounts.models import TransferKind
from games.audit.days import ONE_DAY
from games.audit.models import Report
from games.audit.tallies import Tally
from games.engine import GAMES, jackpot
from games.jackpot.models import MeterRow
from games.monthly.periods import Period
from games.payouts import side_bet_totals
from games.payouts.play_totals import PlayTotals

SIDE_BETS = "side-bet"  # their row's code, as in the audit's CSV
# The kinds of transfer that no hand makes.
OTHER_KINDS = (
    TransferKind.GRANT,
    TransferKind.REFILL,
    TransferKind.PRIZE,
    TransferKind.ADJUSTMENT,
    TransferKind.CLOSURE,
)


class Money:
    def __init__(self, period: Period) -> None:
        self._period = period
        self._days: dict[date, Any] = dict(period.sealings().values_list("date", "figures"))
        self._games = {
            day: Tally.read({"games": figures["games"]}) for day, figures in self._days.items()
        }
        # Days that were sealed before there was a jackpot have no meter.
        self._meters = [figures["meter"] for figures in self._days.values() if "meter" in figures]

    @cached_property
    def by_game(self) -> dict[str, PlayTotals]:
        """The main bets of each game that was played, and then the side bets."""
        month = Tally()
        for games in self._games.values():
            month.add(games)
        # A damaged hand may name a game that there is not, and its money still counts.
        rows = {
            slug: month.games[slug].play for slug in [*GAMES, *month.games] if slug in month.games
        }
        if bets := self.meter.get("side_bets"):
            # The audit stores no expectation for side bets, so that comes from the meter's rows.
            rows[SIDE_BETS] = replace(
                side_bet_totals.summed(self._meter_rows()),
                staked_cents=bets * jackpot.STAKE_CENTS,
                paid_cents=self.meter["paid_cents"],
            )
        return rows

    @cached_property
    def total(self) -> PlayTotals:
        return PlayTotals.sum(self.by_game.values())

    def daily(self) -> list[PlayTotals]:
        side_bets = side_bet_totals.by_day(self._meter_rows())
        return [games.play + side_bets.get(day, PlayTotals()) for day, games in self._games.items()]

    @cached_property
    def meter(self) -> dict[str, int]:
        """The jackpot's sheet, with the names of a day's. It is empty if no day had a jackpot."""
        if not self._meters:
            return {}
        first, last = self._meters[0], self._meters[-1]
        sums = {name: sum(day[name] for day in self._meters) for name in first}
        return sums | {
            "opening_cents": first["opening_cents"],
            "closing_cents": last["closing_cents"],
        }

    @cached_property
    def moved_cents(self) -> dict[TransferKind, int]:
        """What players were given apart from play, or had taken from them."""
        moved = Counter[str]()
        for figures in self._days.values():
            moved.update(figures["moved_cents"])
        return {kind: moved[kind] for kind in OTHER_KINDS}

    @cached_property
    def opening_cents(self) -> int:
        """What players held at the start, in their balances and in the stakes of open hands."""
        eve = Report.objects.sealings().filter(date=self._period.first_day - ONE_DAY)
        open_stakes_cents = eve.values_list("figures__open_stakes_cents", flat=True).first() or 0
        return int(self._days[self._period.first_day]["opening_cents"] + open_stakes_cents)

    @property
    def closing_cents(self) -> int:
        last = self._days[self._period.last_day]
        return int(last["closing_cents"] + last["open_stakes_cents"])

    @property
    def unexplained_cents(self) -> int:
        """How far what players held at the end is from what the month's play and transfers give."""
        due_cents = self.opening_cents + self.total.net_cents + sum(self.moved_cents.values())
        return self.closing_cents - due_cents

    def _meter_rows(self) -> QuerySet[MeterRow]:
        period = self._period
        return MeterRow.objects.filter(made_at__gte=period.starts_at, made_at__lt=period.ends_at)
