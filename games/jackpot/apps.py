from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate


class JackpotConfig(AppConfig):
    name = "games.jackpot"

    def ready(self) -> None:
        post_migrate.connect(_start_the_meter, sender=self)


def _start_the_meter(using: str, **_: Any) -> None:
    """Make the meter if there is none: a new one, or one that goes on from its last row."""
    from games.jackpot.models import Meter, MeterRow

    if Meter._meta.db_table not in connections[using].introspection.table_names():
        return
    as_left: dict[str, Any] = {}
    if last := MeterRow.objects.last():
        as_left = {"cents": last.closing_cents, "last_number": last.pk, "moved_at": last.made_at}
        as_left |= {"terms_version": last.terms_version, **last.terms._asdict()}
    Meter.objects.get_or_create(as_left, pk=1)
