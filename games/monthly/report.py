"""A month's report, as the page, the mail and the command all show it."""

from datetime import date
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from accounts.models import Action, Event, User
from core.downloads import csv_lines
from core.money import dollars, signed_dollars
from games.audit.days import ONE_DAY
from games.audit.reports.figures import meter_lines
from games.engine import GAMES
from games.monthly import members, oversight
from games.monthly.money import SIDE_BETS, Money
from games.monthly.periods import Period
from games.payouts.play_totals import PlayTotals

AMOUNTS = ("hands", "staked_cents", "paid_cents", "house_cents", "expected_house_cents")
_RETURNS = ("actual_return", "expected_return", "band_low", "band_high", "best_play_return")


class Line(NamedTuple):
    label: str
    figure: str
    is_a_total: bool = False


class MonthlyReport:
    def __init__(self, period: Period) -> None:
        self.period, self.month = period, period.month
        self.money = Money(period)
        self.members = members.count(period)
        self.adjustments = oversight.adjustments(period)
        self.findings = oversight.findings(period)
        self.last_audit = period.sealings().only("seal", "finished_at").get(date=period.last_day)

    @property
    def verdict(self) -> str:
        total, unreviewed = self.findings.total, self.findings.unreviewed
        if unreviewed:
            return f"{unreviewed:,} finding{pluralize(unreviewed)} to review"
        return f"{total:,} finding{pluralize(total)}, reviewed" if total else "clean"

    @property
    def games(self) -> list[tuple[str, PlayTotals]]:
        """The rows that add up to `money.total`, by name."""
        names = {slug: rules.name for slug, rules in GAMES.items()} | {SIDE_BETS: "Side bets"}
        return [(names.get(code, code), play) for code, play in self.money.by_game.items()]

    @property
    def book_lines(self) -> list[Line]:
        money = self.money
        moves = {
            "Won or lost in play": money.total.net_cents,
            **{f"{kind.label}s": cents for kind, cents in money.moved_cents.items()},
            "Not accounted for": money.unexplained_cents,
        }
        return [
            Line("Held at the start", dollars(money.opening_cents)),
            *(Line(label, signed_dollars(cents)) for label, cents in moves.items() if cents),
            Line("Held at the end", dollars(money.closing_cents), is_a_total=True),
        ]

    @property
    def jackpot_lines(self) -> list[Line]:
        *moves, closing = (
            Line(name, dollars(cents)) for name, cents in meter_lines(self.money.meter)
        )
        return [*moves, closing._replace(is_a_total=True)]

    @property
    def member_lines(self) -> list[Line]:
        counted = self.members
        return [
            Line("Members at the start", f"{counted.at_the_start:,}"),
            Line("+ New", f"{counted.new:,}"),
            Line("− Closed", f"{counted.closed:,}"),
            Line("= Members at the end", f"{counted.at_the_end:,}", is_a_total=True),
            Line("Active", f"{counted.active:,}"),
            Line("Lapsed", f"{counted.lapsed:,}"),
            Line("Guests who played", f"{counted.guests_who_played:,}"),
        ]

    def has_simulated_players(self) -> bool:
        return User.objects.filter(is_simulated=True, date_joined__lt=self.period.ends_at).exists()

    def undoing(self) -> Event | None:
        """Give the last restore or rewind that may have undone an earlier sealing of the month."""
        events = Event.objects.filter(
            action__in=[Action.RESTORED, Action.CLOCK_REWOUND],
            made_at__lte=self.last_audit.finished_at,
        )
        return next(filter(self._may_have_undone, events.order_by("-made_at")), None)

    def _may_have_undone(self, event: Event) -> bool:
        if event.action == Action.RESTORED:
            return self.period.is_whole and event.made_at >= self.period.ends_at
        if "first_day_unsealed" not in event.after:
            return False
        first = date.fromisoformat(event.after["first_day_unsealed"])
        return bool(first <= self.month.last_day < first + event.after["sealed_days"] * ONE_DAY)

    def as_csv(self) -> str:
        days = self.period.first_day, self.period.last_day
        rows: list[list[object]] = [["since", "until", "game", *AMOUNTS, *_RETURNS]]
        for code, play in (*self.money.by_game.items(), ("all", self.money.total)):
            shares = (getattr(play, name) if play.staked_cents else "" for name in _RETURNS)
            rows.append([*days, code, *(getattr(play, name) for name in AMOUNTS), *shares])
        return csv_lines(rows)
