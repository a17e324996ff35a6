"""Leases, by which a worker claims a row of work with one conditional UPDATE.

If the worker dies, its lease runs out.
"""

from datetime import timedelta
from typing import TypeVar

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

LEASE = timedelta(minutes=2)
# No lease is given for this long, so one that has longer to run is from before the clock went back.
IMPOSSIBLY_LONG = 2 * LEASE

Work = TypeVar("Work", bound=Model)


def unclaimed(to_do: QuerySet[Work], until: str = "leased_until") -> QuerySet[Work]:
    now = timezone.now()
    return to_do.filter(Q((f"{until}__lte", now)) | Q((f"{until}__gt", now + IMPOSSIBLY_LONG)))


def claim(to_do: QuerySet[Work], until: str = "leased_until") -> Work | None:
    """Lease the oldest row of `to_do` that nobody else holds, and return it, or else None."""
    while work := unclaimed(to_do, until).order_by("pk").first():
        if extend(unclaimed(to_do, until).filter(pk=work.pk), until):
            return work
    return None


def extend(held: QuerySet[Work], until: str = "leased_until") -> int:
    return held.update(**{until: timezone.now() + LEASE})
