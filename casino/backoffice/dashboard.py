"""The first page: how the house did, and whether anything needs attention."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Sum
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts import last_backup, outbox
from accounts.access import PlayerRequest
from accounts.models import Wallet
from core import gaming_day, jobs
from games import face_down
from games.audit import days, mail, review_queue
from games.audit.models import Purpose, Report
from games.coach import strategy_cards
from games.jackpot.models import Meter, MeterRow
from games.models import Game, Hand
from games.payouts import charts, pricing, side_bet_totals
from games.payouts.backoffice import DAYS, PayoutRow
from games.payouts.play_totals import PlayTotals
from games.payouts.selectors import count_players, payout_totals
from games.questions.selectors import waiting_questions
from games.selectors import largest_wins
from games.tournaments.selectors import waiting_for_the_host

WINS_SHOWN, TOURNAMENTS_SHOWN = 5, 3
COUNTED_UP_TO = 100

ByDay = dict[date, PlayTotals]


class Period(NamedTuple):
    overall: PayoutRow
    parts: dict[str, PlayTotals]  # which add up to it, if there were side bets
    players: int


def index(request: PlayerRequest) -> HttpResponse:
    if not request.user.has_perm("payouts.view_total"):
        if request.user.has_perm("accounts.view_user"):
            return redirect("backoffice:players")
        raise PermissionDenied
    today = gaming_day.today()
    month = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    totals, is_up_to_date = payout_totals(since=month[0])
    main_bets = {day: part.summed() for day, part in totals.by(lambda row: row.date).items()}
    side_bets = side_bet_totals.by_day(side_bet_totals.placed(since=month[0]))
    daily = [_sum(main_bets, [day]) + _sum(side_bets, [day]) for day in month]
    has_play = any(each.staked_cents for each in daily)
    periods = {"Today": month[-1:], "Yesterday": month[-2:-1], f"{DAYS} days": month}
    context = {
        "is_up_to_date": is_up_to_date,
        "periods": [_period(name, each, main_bets, side_bets) for name, each in periods.items()],
        "charts": charts.of_days(month, daily) if has_play else None,
        "wins": _wins_since(month[0]) if has_play else [],
        **_owed(),
        **_attention(),
    }
    return render(request, "backoffice/dashboard.html", context)


def _period(name: str, dates: list[date], main_bets: ByDay, side_bets: ByDay) -> Period:
    first, last, main, side = dates[0], dates[-1], _sum(main_bets, dates), _sum(side_bets, dates)
    overall = PayoutRow(name, main + side, {"since": first, "until": last})
    parts = {"Main bets": main, "Side bets": side} if side.staked_cents else {}
    return Period(overall, parts, count_players(first, last))


def _sum(by_day: ByDay, dates: list[date]) -> PlayTotals:
    return PlayTotals.sum(by_day[day] for day in dates if day in by_day)


def _wins_since(day: date) -> list[Hand]:
    since = gaming_day.moment(day)
    # An expression has no index, which makes the database use the indexes of prizes instead.
    hands = Hand.objects.alias(at=Coalesce("ended_at", "dealt_at")).filter(at__gte=since)
    side_bets = MeterRow.objects.alias(at=Coalesce("hand__ended_at", "hand__dealt_at"))
    return largest_wins(hands, side_bets.filter(at__gte=since), WINS_SHOWN)


def _owed() -> dict[str, Any]:
    still_open = (
        face_down.other_hands()
        .filter(ended_at=None)
        .aggregate(count=Count("pk"), cents=Sum("stake_cents", default=0))
    )
    held_cents = Wallet.objects.aggregate(cents=Sum("balance_cents", default=0))["cents"]
    held_cents -= face_down.transfers().aggregate(cents=Sum("amount_cents", default=0))["cents"]
    meter = Meter.objects.get()
    owed_cents = held_cents + still_open["cents"] + meter.cents
    return {"open": still_open, "meter": meter, "owed_cents": owed_cents}


def _attention() -> dict[str, Any]:
    finished = Report.objects.finished().without_mail()
    nightly = finished.sealings().order_by("date").last()
    latest = finished.exclude(purpose=Purpose.WITHDRAWN).order_by("pk").last()
    games = Game.objects.select_related("pay_table")
    findings = review_queue.waiting_findings().count()
    questions = waiting_questions().count()
    count = findings + questions + review_queue.waiting_wins()[:COUNTED_UP_TO].count()
    return {
        "audit": nightly or latest,
        "unreviewed": findings,
        "questions": questions,
        "to_confirm": waiting_for_the_host().order_by("-ends_at", "-pk")[:TOURNAMENTS_SHOWN],
        "records_ahead_until": days.records_ahead_until(),
        "is_sealed_ahead": days.closed_ahead_until() is not None,
        "delayed_mail": outbox.delayed().count(),
        "lost_mail": outbox.failed().exclude(given_up_at=None).count(),
        "failed_cards": strategy_cards.failed().filter(asked_by=None).count(),
        "undelivered": mail.undelivered(),
        "overdue": days.overdue(),
        "backup": last_backup.read(),
        "waiting": count if count < COUNTED_UP_TO else f"{COUNTED_UP_TO - 1}+",
        "closed_games": [game for game in games if not game.is_open],
        **_by_their_prices(games),
    }


def _by_their_prices(games: Iterable[Game]) -> dict[str, list[Game]]:
    losing, unpriced = [], []
    for game in games:
        try:
            if pricing.favours_the_player(pricing.prices(game.pay_table, wait=True)):
                losing.append(game)
        except jobs.Failed:
            unpriced.append(game)
    return {"losing_games": losing, "unpriced_games": unpriced}
