"""The first page: how the house did, and whether anything needs attention."""

from datetime import date, timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Sum
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts import gaming_day, last_backup, outbox
from accounts.models import Wallet
from accounts.player_pages import PlayerRequest
from casino.backoffice import dashboard_charts
from casino.backoffice.payouts import DAYS, PayoutRow
from games.audit import days, review_queue, wrong_clock
from games.audit.mailing import deliveries
from games.audit.models import Purpose, Report
from games.coach import grading
from games.jackpot.models import Meter, MeterRow
from games.models import Game, Hand
from games.operations import publishing
from games.reporting import pricing
from games.reporting.hand_totals import largest_wins
from games.reporting.models import PlayerTotal, Total
from games.reporting.payout_totals import PayoutTotals

WINS_SHOWN = 5
COUNTED_UP_TO = 100


def index(request: PlayerRequest) -> HttpResponse:
    if not request.user.has_perm("coach.view_total"):
        if request.user.has_perm("accounts.view_user"):
            return redirect("backoffice:players")
        raise PermissionDenied
    is_up_to_date, today = grading.catch_up(within_seconds=0), gaming_day.today()
    month = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    totals = PayoutTotals.read(Total.objects.filter(date__gte=month[0]))
    has_play = totals.summed().hands > 0
    periods = {"Today": month[-1:], "Yesterday": month[-2:-1], f"{DAYS} days": month}
    context = {
        "is_up_to_date": is_up_to_date,
        "periods": [_period(name, each[0], each[-1], totals) for name, each in periods.items()],
        "charts": dashboard_charts.of_days(month, totals) if has_play else None,
        "wins": _wins_since(month[0]) if has_play else [],
        **_owed(),
        **_attention(),
    }
    return render(request, "backoffice/dashboard.html", context)


def _period(name: str, first: date, last: date, totals: PayoutTotals) -> tuple[PayoutRow, int]:
    """Give the period's totals, and how many people played in it."""
    part = totals.where(lambda row: first <= row.date <= last).summed()
    players = PlayerTotal.objects.filter(date__range=(first, last)).values("player").distinct()
    return PayoutRow(name, part, {"since": first, "until": last}), players.count()


def _wins_since(day: date) -> list[Hand]:
    since = gaming_day.moment(day)
    # An expression has no index, which makes the database use the indexes of prizes instead.
    hands = Hand.objects.alias(at=Coalesce("ended_at", "dealt_at")).filter(at__gte=since)
    side_bets = MeterRow.objects.alias(at=Coalesce("hand__ended_at", "hand__dealt_at"))
    return largest_wins(hands, side_bets.filter(at__gte=since), WINS_SHOWN)


def _owed() -> dict[str, Any]:
    still_open = Hand.objects.filter(ended_at=None).aggregate(
        count=Count("pk"), cents=Sum("stake_cents", default=0)
    )
    held_cents = Wallet.objects.aggregate(cents=Sum("balance_cents", default=0))["cents"]
    meter = Meter.objects.get()
    owed_cents = held_cents + still_open["cents"] + meter.cents
    return {"open": still_open, "meter": meter, "owed_cents": owed_cents}


def _attention() -> dict[str, Any]:
    finished = Report.objects.filter(finished_at__isnull=False).defer(
        "text", "html", "chart", "csv"
    )
    nightly = finished.filter(purpose=Purpose.SEALING).order_by("date").last()
    latest = finished.exclude(purpose=Purpose.WITHDRAWN).order_by("pk").last()
    games = Game.objects.select_related("pay_table")
    findings = review_queue.waiting_findings().count()
    count = findings + review_queue.waiting_wins()[:COUNTED_UP_TO].count()
    return {
        "audit": nightly or latest,
        "unreviewed": findings,
        "records_ahead_until": wrong_clock.records_ahead_until(),
        "is_sealed_ahead": wrong_clock.closed_ahead_until() is not None,
        "delayed_mail": outbox.delayed().count(),
        "lost_mail": outbox.failed().exclude(given_up_at=None).count(),
        "undelivered": deliveries.undelivered(),
        "overdue": days.overdue(),
        "backup": last_backup.read(),
        "waiting": count if count < COUNTED_UP_TO else f"{COUNTED_UP_TO - 1}+",
        "closed_games": [game for game in games if not game.is_open],
        "losing_games": [
            game
            for game in games
            if publishing.favours_the_player(pricing.prices(game.pay_table, wait=True))
        ],
    }
