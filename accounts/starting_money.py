"""The starting balance and the refill amount: which are in force, and changing them.

The ledger and the audit both choose the amounts by a transfer's time, so they always agree.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action, Books, StartingMoney, Transfer, TransferKind

REFILL_BELOW_CENTS = 25_00
MOST_CENTS = 1_000_000_00


def in_force(at: datetime | None = None) -> StartingMoney:
    return begun_by(at or timezone.now()).first() or StartingMoney()


def begun_by(at: datetime) -> QuerySet[StartingMoney]:
    """Give the amounts that had come into force by this time, the newest first."""
    return StartingMoney.objects.filter(starts_at__lte=at).order_by("-starts_at")


def latest() -> StartingMoney:
    """Give the amounts that were set last. After a wrong clock they may not be in force yet."""
    return StartingMoney.objects.order_by("starts_at").last() or StartingMoney()


def lock() -> Books:
    """Keep the amounts from changing until this transaction ends. Call it before taking a time."""
    return Books.objects.select_for_update().get_or_create(pk=1)[0]


@transaction.atomic
def change(actor: Actor, grant_cents: int, refill_cents: int) -> StartingMoney | None:
    """Set new amounts, which start after every grant and refill so far. Give None if the same."""
    books, old = lock(), latest()
    before = {"grant_cents": old.grant_cents, "refill_cents": old.refill_cents}
    after = {"grant_cents": grant_cents, "refill_cents": refill_cents}
    if before == after:
        return None
    given = (
        Transfer.objects.filter(kind=kind).aggregate(at=Max("made_at"))["at"]
        for kind in (TransferKind.GRANT, TransferKind.REFILL)
    )
    last = max(filter(None, [timezone.now(), books.closed_until, old.starts_at, *given]))
    actor.log(Action.AMOUNTS_CHANGED, before=before, after=after)
    return StartingMoney.objects.create(starts_at=last + timedelta(microseconds=1), **after)
