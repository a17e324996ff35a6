"""Tournaments that repeat each week. Each is an ordinary one, which its host confirms."""

from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action
from games.tournaments import services
from games.tournaments.models import Series, Tournament

# A link's leave to sign up is not among these: the host gave it for one tournament.
_REPEATED = ("name", "game", "wager", "hands", "prizes_cents", "is_listed", "series")


@transaction.atomic
def begin(actor: Actor, first: Tournament) -> None:
    """Make a tournament that has a time to start, and have it repeat."""
    first_starts_at = (first.starts_at or timezone.now()).replace(second=0, microsecond=0)
    first.series = Series.objects.create(first_starts_at=first_starts_at, minutes=first.minutes)
    services.create(actor, first)


@transaction.atomic
def stop(actor: Actor, tournament: Tournament) -> None:
    """Make no more of its series. One that has been made stays."""
    if Series.objects.filter(tournaments=tournament, is_stopped=False).update(is_stopped=True):
        actor.log(Action.REPEATS_STOPPED, subject=tournament.code)


def next_after(tournament: Tournament) -> Tournament | None:
    """Give the one of its series that is to come or is running, if this one has ended."""
    if not (tournament.series_id and tournament.has_ended):
        return None
    return Tournament.objects.not_ended().filter(series=tournament.series_id).first()


def due() -> QuerySet[Series]:
    to_come = Tournament.objects.not_ended().exclude(series=None)
    return Series.objects.filter(is_stopped=False).exclude(pk__in=to_come.values("series"))


def make_those_due() -> None:
    for series_id in list(due().values_list("pk", flat=True)):
        _make_the_next(series_id)


@transaction.atomic
def _make_the_next(series_id: int) -> None:
    """Make a series' next tournament. Weeks that passed while the site was off are skipped."""
    series, now = Series.objects.select_for_update().get(pk=series_id), timezone.now()
    if not due().filter(pk=series_id).exists():  # another worker was quicker
        return
    length = timedelta(minutes=series.minutes)
    series.week = next(n for n in count(series.week + 1) if series.start_in(n) + length > now)
    series.save(update_fields=["week"])
    last = series.tournaments.latest("pk")
    terms = {name: getattr(last, name) for name in _REPEATED}
    following = Tournament(**terms, minutes=series.minutes, starts_at=series.start_in(series.week))
    services.create(Actor(reason="It repeats each week"), following)
