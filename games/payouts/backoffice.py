"""The payout review: any stretch of days, grouped six ways. Each row links to its hands."""

from collections.abc import Callable
from datetime import date, timedelta
from operator import attrgetter
from typing import Any, NamedTuple
from urllib.parse import urlencode

import django_filters
from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from accounts.access import PlayerRequest
from accounts.backoffice.lists import begin_download
from core import gaming_day
from core.downloads import back_to_the_filters, spreadsheet
from core.filters import DateFilter, DateRangeFilterSet, DollarsFilter
from core.money import dollars
from core.months import Month
from games.engine import GAMES
from games.filters import PayTableFilter
from games.jackpot.models import MeterRow
from games.models import game_choices
from games.payouts import side_bet_totals
from games.payouts.models import Total
from games.payouts.play_totals import PlayTotals
from games.payouts.selectors import PrizeHits, WagerDay, payout_totals

DAYS = 30
_MONEY = ("hands", "staked_cents", "paid_cents", "house_cents", "expected_house_cents")
_RETURNS = ("actual_return", "expected_return", "band_low", "band_high", "best_play_return")
_OF_A_SIDE_BET = {"game": "hand__game", "wager": "hand__unit_cents", "pay_table": "hand__pay_table"}
_HITS = ("hands", "hits", "expected_hits", "best_play_hits")


class Grouping(NamedTuple):
    label: str
    key: Callable[[WagerDay], tuple[Any, ...]]
    filters: tuple[str, ...]  # the hand log's filters, one for each part of the key
    name: Callable[..., object]


# The cuts by time, each of which gives the day or the month that a date is in.
SPANS: dict[str, Callable[[date], date | Month]] = {"day": lambda day: day, "month": Month.of}
GROUPINGS = {
    "game": Grouping(
        "Game", lambda row: (row.pay_table.game,), ("game",), lambda game: GAMES[game].name
    ),
    "stake": Grouping(
        "Stake",
        lambda row: (row.pay_table.game, row.wager_cents),
        ("game", "wager"),
        lambda game, cents: f"{GAMES[game].name} at {dollars(cents)}",
    ),
    "pay_table": Grouping(
        "Pay table",
        lambda row: (row.pay_table.game, row.pay_table.pk),
        ("game", "pay_table"),
        lambda game, pk: f"{GAMES[game].name} pay table {pk}",
    ),
}
BY = {
    **{name: name.capitalize() for name in SPANS},
    **{name: cut.label for name, cut in GROUPINGS.items()},
    "category": "Category",
}


class PayoutRow(NamedTuple):
    name: object
    figures: PlayTotals | PrizeHits
    chosen: dict[str, Any]
    is_of_side_bets: bool = False

    @property
    def bets(self) -> str:
        return "side" if self.is_of_side_bets else "main"

    @property
    def since(self) -> date | None:
        return self.chosen.get("since")

    @property
    def until(self) -> date | None:
        return self.chosen.get("until")

    @property
    def part_of_a_month(self) -> str:
        """Say which days a month's row has, unless it has them all."""
        month, since, until = self.name, self.since, self.until
        if not (isinstance(month, Month) and since and until):
            return ""
        if since <= gaming_day.today() <= until:
            return f"So far, from {since.day} {since:%b}"
        is_whole = (since, until) == (month.first_day, month.last_day)
        return "" if is_whole else f"Only {since.day} to {until.day} {until:%b}"

    @property
    def query(self) -> str:
        wager = {"wager": dollars(self.chosen["wager"])} if "wager" in self.chosen else {}
        return urlencode(self.chosen | wager)

    @property
    def hands_url(self) -> str:
        which = "side_bet=placed" if self.is_of_side_bets else "result=settled"
        return f"{reverse('backoffice:hands')}?{self.query}&{which}"


class PayoutFilter(DateRangeFilterSet):
    since = DateFilter("date", "gte", label="From")
    until = DateFilter("date", "lte", label="To")
    game = django_filters.ChoiceFilter(
        "pay_table__game", choices=game_choices, label="Game", empty_label="All games"
    )
    wager = DollarsFilter("wager_cents", label="Bet or ante")
    pay_table = PayTableFilter()


def _is_chosen(row: WagerDay, chosen: dict[str, Any]) -> bool:
    own = {"game": row.pay_table.game, "wager": row.wager_cents, "pay_table": row.pay_table.pk}
    return all(chosen.get(name, value) == value for name, value in own.items())


def _usual_dates(by: str) -> dict[str, str]:
    """Choose the last 30 days or, to compare months, this month and the two before it."""
    today = gaming_day.today()
    since = today - timedelta(days=DAYS - 1)
    if by == "month":
        since = Month.of(today).previous.previous.first_day
    return {"since": f"{since}", "until": f"{today}"}


class PayoutReview:
    """The totals that a request's filters choose, and the rows of each way to group them."""

    def __init__(self, request: HttpRequest) -> None:
        self.by = request.GET["by"] if request.GET.get("by") in BY else "day"
        wanted = PayoutFilter(_usual_dates(self.by) | request.GET.dict(), Total.objects.all())
        self.form: forms.Form = wanted.form
        is_valid = wanted.is_valid()
        chosen = {name: getattr(v, "pk", v) for name, v in self.form.cleaned_data.items() if v}
        totals, self.is_up_to_date = payout_totals(chosen.get("since"), chosen.get("until"))
        self._totals = totals.where(lambda row: is_valid and _is_chosen(row, chosen))
        self._side_bets = self._find_side_bets(chosen)
        self.side_bets = side_bet_totals.summed(self._side_bets)
        self.overall = PayoutRow("In all", self._totals.summed() + self.side_bets, chosen)

    def _find_side_bets(self, chosen: dict[str, Any]) -> QuerySet[MeterRow]:
        """Give the side bets of the chosen days, on the hands that the other filters choose."""
        if self.form.errors:
            return MeterRow.objects.none()
        wanted = {column: chosen[name] for name, column in _OF_A_SIDE_BET.items() if name in chosen}
        return side_bet_totals.placed(chosen.get("since"), chosen.get("until")).filter(**wanted)

    @property
    def is_by_time(self) -> bool:
        return self.by in SPANS

    def side_prizes(self) -> list[side_bet_totals.SidePrizeHits]:
        return side_bet_totals.prizes(self._side_bets, self.side_bets)

    def lines(self, newest_first: bool = False) -> list[PayoutRow]:
        """Give the rows of main bets and of side bets, which add up to `overall`."""
        if self.is_by_time:
            return sorted(self._lines_by_time(), key=attrgetter("name"), reverse=newest_first)
        cut, chosen = GROUPINGS[self.by], self.overall.chosen
        rows = [
            PayoutRow(
                cut.name(*key), part.summed(), chosen | dict(zip(cut.filters, key, strict=True))
            )
            for key, part in self._totals.by(cut.key).items()
        ]
        if self.side_bets.staked_cents:
            rows.append(PayoutRow("Side bets", self.side_bets, chosen, True))
        return rows

    def _lines_by_time(self) -> list[PayoutRow]:
        span_of = SPANS[self.by]
        main_bets = self._totals.by(lambda row: span_of(row.date))
        by_day = side_bet_totals.by_day(self._side_bets)
        # A month is summed whole, as in its report. Its days would give another normal range.
        side_bets = {
            span: self._side_bets_in(span) if isinstance(span, Month) else by_day[span]
            for span in {*map(span_of, by_day)}
        }
        return [
            *(
                PayoutRow(span, part.summed(), self._within(span))
                for span, part in main_bets.items()
            ),
            *(PayoutRow(span, part, self._within(span), True) for span, part in side_bets.items()),
        ]

    def _side_bets_in(self, month: Month) -> PlayTotals:
        return side_bet_totals.summed(
            self._side_bets & side_bet_totals.placed(month.first_day, month.last_day)
        )

    def _within(self, span: date | Month) -> dict[str, Any]:
        """Narrow the chosen filters to a day, or to the days of a month that they take in."""
        chosen = self.overall.chosen
        first, last = (span.first_day, span.last_day) if isinstance(span, Month) else (span, span)
        since, until = chosen.get("since", first), chosen.get("until", last)
        return chosen | {"since": max(first, since), "until": min(last, until)}

    def shown_lines(self) -> list[PayoutRow]:
        return self.lines(newest_first=True)

    def prizes(self) -> dict[str, list[PayoutRow]]:
        games = self._totals.by(lambda row: row.pay_table.game)
        return {
            rules.name: [self._prize(slug, prize) for prize in games[slug].prizes()]
            for slug, rules in GAMES.items()
            if slug in games
        }

    def _prize(self, game: str, prize: PrizeHits) -> PayoutRow:
        rules = GAMES[game]
        won = {"category": prize.name, "outcome": rules.winning_outcome}
        ending = {"outcome": prize.name} if prize.name in rules.outcomes else won
        chosen = self.overall.chosen | {"game": game} | ending
        return PayoutRow(f"{rules.name}: {prize.label}", prize, chosen)


def review_page(request: HttpRequest) -> HttpResponse:
    found = PayoutReview(request)
    context = {"review": found, "form": found.form, "cuts": BY, "by_label": BY[found.by]}
    return render(request, "payouts/backoffice/payouts.html", context)


def download_review(request: PlayerRequest) -> HttpResponseBase:
    found = PayoutReview(request)
    if not found.form.is_valid():
        return back_to_the_filters(request, "backoffice:payouts")
    name = begin_download(request, f"payouts-by-{found.by}", found.form)
    if found.by != "category":
        columns = {each: f"figures.{each}" for each in (*_MONEY, *_RETURNS)} | {"bets": "bets"}
        if found.by == "month":  # which the dates may cut short
            columns |= {"since": "since", "until": "until"}
        chunks = [found.lines()]
    else:
        columns, chunks = {each: f"figures.{each}" for each in _HITS}, [*found.prizes().values()]
    return spreadsheet(name, {found.by: "name"} | columns, chunks)
