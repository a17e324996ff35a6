"""Repair the records after a clock that ran ahead, so that none is dated in the future."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from allauth.usersessions.models import UserSession
from django.db import transaction
from django.db.models import Max, Model, Q, QuerySet
from django.utils import timezone

from accounts.events import Actor
from accounts.models import (
    Action,
    Books,
    Event,
    Exclusion,
    MemberInvitation,
    StartingMoney,
    Token,
    Transfer,
    User,
    Wallet,
)
from accounts.services import limits, time_outs
from core import gaming_day, guards
from core.months import Month
from games.audit.models import (
    Day,
    Delivery,
    Finding,
    GamesToDate,
    Hour,
    PlayerLuck,
    Purpose,
    Report,
    Review,
    WinReview,
)
from games.coach.grading import TO_GRADE
from games.jackpot.models import Meter, MeterRow
from games.models import Hand, PayTable, Seat
from games.monthly.models import Mailing
from games.payouts.services import TO_TOTAL
from games.questions.models import HandQuestion
from games.tables.models import Place, Round, Table
from games.tournaments import scores
from games.tournaments import selectors as tournament_selectors
from games.tournaments.models import Departure, Entry, Series, Tournament

# The columns that say when something happened, and so can never rightly be in the future.
_MOMENTS: dict[type[Model], tuple[str, ...]] = {
    Hand: ("dealt_at", "decided_at", "ended_at"),
    **dict.fromkeys((Transfer, Event, Review, WinReview, MeterRow), ("made_at",)),
    HandQuestion: ("asked_at", "answered_at"),
    MemberInvitation: ("made_at",),
    Meter: ("moved_at",),
    Delivery: ("tried_at",),
    StartingMoney: ("starts_at",),
    PayTable: ("published_at",),
    Tournament: ("made_at", "confirmed_at"),
    Entry: ("entered_at", "chosen_at"),
    Departure: ("left_at",),
    Round: ("dealt_at", "ended_at"),
    Table: ("made_at",),
    Place: ("active_at", "reacted_at", "played_at"),
    Seat: ("reissued_at",),
    Token: ("made_at", "used_at"),
    User: ("date_joined", "last_login", "visited_at"),
    UserSession: ("created_at", "last_seen_at"),
    Wallet: ("refilled_at", "sitting_began_at", "played_at"),
}


class FutureRecords(NamedTuple):
    """The numbers of sealed days, hands and transfers that are dated in the future."""

    sealed_days: int
    hands: int
    transfers: int


def count_future_records(now: datetime) -> FutureRecords:
    return FutureRecords(
        Day.objects.filter(ends_at__gt=now).count(),
        _later(Hand, now).count(),
        _later(Transfer, now).count(),
    )


@transaction.atomic
def rewind() -> FutureRecords:
    """Withdraw the seals of days that are not over, and move future-dated records to now."""
    now = timezone.now()
    ahead = count_future_records(now)
    withdrawn = Day.objects.filter(ends_at__gt=now).order_by("date").first()
    with guards.lifted():
        _withdraw_seals(now)
        _mend_wallets(now)
        _mend_the_club(now)
        _move_to_the_present(now)
    TO_TOTAL.start_again()
    TO_GRADE.start_again()
    scores.forget(Tournament.objects.all())
    first = {"first_day_unsealed": withdrawn.date.isoformat()} if withdrawn else {}
    Actor(reason="casino clock").log(Action.CLOCK_REWOUND, after=ahead._asdict() | first)
    return ahead


def _later(model: type[Model], now: datetime) -> QuerySet[Any]:
    in_the_future = Q(*((f"{name}__gt", now) for name in _MOMENTS[model]), _connector=Q.OR)
    return model._default_manager.filter(in_the_future)


def _withdraw_seals(now: datetime) -> None:
    """Unseal the days that are not over, and reopen the books for them.

    A finished report that read any row or found anything is kept, and marked as withdrawn.
    """
    early = Report.objects.filter(ends_at__gt=now)
    if first := early.filter(purpose=Purpose.SEALING).order_by("date").first():
        for running_totals in (PlayerLuck, GamesToDate):
            running_totals.objects.filter(date__gte=first.date).delete()
        # These months are mailed afresh when they have really ended.
        Mailing.objects.filter(first_day__gte=Month.of(first.date).first_day).delete()
    says_nothing = Q(figures__hands=0, figures__transfers=0, failures=0)
    unwanted = early.filter(says_nothing | Q(finished_at=None))
    for model in (Hour, Finding):
        model.objects.filter(report__in=unwanted).delete()
    unwanted.delete()
    early.update(purpose=Purpose.WITHDRAWN, mail_after=None)
    Day.objects.filter(ends_at__gt=now).delete()
    sealing = Report.objects.filter(purpose=Purpose.SEALING)
    Books.objects.update(closed_until=sealing.aggregate(at=Max("ends_at"))["at"])


def _mend_wallets(now: datetime) -> None:
    """Mend the limits, daily losses and time-outs that were dated by the wrong clock.

    What was begun under the wrong clock runs for as long as was asked, but from now.
    """
    latest_start = now + limits.COOLING_OFF
    Wallet.objects.filter(next_limit_at__gt=latest_start).update(next_limit_at=latest_start)
    Wallet.objects.filter(loss_day__gt=gaming_day.of(now)).update(loss_day=gaming_day.of(now))

    begun = Event.objects.filter(action=Action.TIMED_OUT)
    for player_id in set(begun.filter(made_at__gt=now).values_list("player", flat=True)):
        wallet = Wallet.objects.get(pk=player_id)
        until = time_outs.end_if_asked_now(player_id, now)
        Exclusion.objects.filter(until=wallet.timed_out_until or until).update(until=until)
        Wallet.objects.filter(pk=player_id).update(timed_out_until=until)


def _mend_the_club(now: datetime) -> None:
    """Have invitations last as long as was asked, and drop weekly tournaments made too soon."""
    for invitation in _later(MemberInvitation, now):
        invitation.expires_at -= invitation.made_at - now
        invitation.save(update_fields=["expires_at"])
    for series in Series.objects.filter(tournaments__made_at__gt=now).distinct():
        first = series.tournaments.earliest("pk")
        series.tournaments.filter(made_at__gt=now, entries=None).exclude(pk=first.pk).delete()
        last_start = series.tournaments.latest("pk").starts_at or now
        while series.week and series.start_in(series.week) > last_start:
            series.week -= 1
        series.save(update_fields=["week"])


def _move_to_the_present(now: datetime) -> None:
    """Move every future time to now, keeping them in order and a microsecond apart.

    A hand and its transfer keep sharing one time.
    """
    moments = {
        at
        for model, names in _MOMENTS.items()
        for row in _later(model, now).values_list(*names)
        for at in row
        if at and at > now
    }
    # A tournament's start and end are only plans until it has been played in. From then on they
    # must keep their places among its hands.
    last_at = max(moments, default=now)
    played = [
        each
        for each in Tournament.objects.filter(ends_at__gt=now)
        if each.confirmed_at or tournament_selectors.at_the_bet(each).exists()
    ]
    times = (at for each in played for at in (each.starts_at, each.ends_at))
    moments |= {at for at in times if at and now < at <= last_at}
    moved = {at: now + timedelta(microseconds=n) for n, at in enumerate(sorted(moments))}
    for tournament in played:
        _move_a_tournament(tournament, moved, last_at - now)
    for model, names in _MOMENTS.items():
        for pk, *stored in list(_later(model, now).values_list("pk", *names)):
            changes = {
                name: moved[at] for name, at in zip(names, stored, strict=True) if at in moved
            }
            model._default_manager.filter(pk=pk).update(**changes)


def _move_a_tournament(tournament: Any, moved: dict[datetime, datetime], ahead: timedelta) -> None:
    """Move its start and end. One that began under the wrong clock keeps the time it had left."""
    if tournament.ends_at in moved:
        tournament.ends_at = moved[tournament.ends_at]
    elif tournament.starts_at in moved:
        tournament.ends_at -= ahead
    tournament.starts_at = moved.get(tournament.starts_at, tournament.starts_at)
    tournament.save(update_fields=["starts_at", "ends_at"])
