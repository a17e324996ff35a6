"""How long ago the site was backed up, as the back office, the audit and /healthz tell it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.timesince import timesince

from accounts.models import Installation
from core import database

EVERY = timedelta(days=1)
OLD_AFTER = timedelta(hours=36)


@dataclass(frozen=True)
class LastBackup:
    made_at: datetime | None
    trouble: str
    is_automatic: bool

    @property
    def age(self) -> timedelta | None:
        return max(timezone.now() - self.made_at, timedelta()) if self.made_at else None

    def describe_age(self) -> str:
        if not self.made_at or (self.age or timedelta()) < timedelta(minutes=1):
            return "just now"
        return f"{timesince(self.made_at, depth=1)} ago"

    @property
    def needs_attention(self) -> bool:
        is_old = self.age is None or self.age > OLD_AFTER
        return self.is_automatic and (is_old or bool(self.trouble))


def read() -> LastBackup:
    stored = Installation.objects.first() or Installation()
    is_automatic = settings.CASINO_BACKUP_DIR is not None
    return LastBackup(stored.backed_up_at, stored.backup_trouble * is_automatic, is_automatic)


def record(made_at: datetime) -> None:
    """Note a backup, unless a later one is noted. A time in the future was a wrong clock's."""
    if database.has_columns(Installation, "backed_up_at"):
        not_later = Q(backed_up_at__range=(made_at, timezone.now()))
        if (outdated := Installation.objects.exclude(not_later)).exists():
            outdated.update(backed_up_at=made_at)
