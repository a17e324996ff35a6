"""Work is claimed by one conditional UPDATE. If its worker dies, the lease runs out."""

from datetime import timedelta
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone

LEASE = timedelta(minutes=2)

Work = TypeVar("Work", bound=Model)


def unclaimed(to_do: QuerySet[Work], until: str = "leased_until") -> QuerySet[Work]:
    return to_do.filter(**{f"{until}__lte": timezone.now()})


def claim(to_do: QuerySet[Work], until: str = "leased_until") -> Work | None:
    """The oldest row of `to_do` that nobody else holds, now leased to the caller."""
    while work := unclaimed(to_do, until).order_by("pk").first():
        if extend(unclaimed(to_do, until).filter(pk=work.pk), until):
            return work
    return None


def extend(held: QuerySet[Work], until: str = "leased_until") -> int:
    return held.update(**{until: timezone.now() + LEASE})
