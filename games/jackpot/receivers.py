"""Making the meter after a migration, so that all can count on it, and unnaming a winner."""

from typing import Any

from django.apps import apps
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from core import database
from games.jackpot.models import Meter, MeterRow, NamedWin


@receiver(post_migrate, sender=apps.get_app_config("jackpot"))
def start_the_meter(**_: Any) -> None:
    """Make the meter if there is none: a new one, or one that goes on from its last row."""
    if not database.has_columns(Meter):
        return
    as_left: dict[str, Any] = {}
    if last := MeterRow.objects.last():
        as_left = {"cents": last.closing_cents, "last_number": last.pk, "moved_at": last.made_at}
        as_left |= {"terms_version": last.terms_version, **last.terms._asdict()}
    Meter.objects.get_or_create(as_left, pk=1)


@receiver(signals.name_hidden)
def unname_their_wins(player: User, **_: Any) -> None:
    NamedWin.objects.filter(row__player=player).delete()
