from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate


class JackpotConfig(AppConfig):
    name = "games.jackpot"

    def ready(self) -> None:
        post_migrate.connect(_start_the_meter, sender=self)


def _start_the_meter(using: str, **_: Any) -> None:
    from games.jackpot.models import Meter

    if Meter._meta.db_table in connections[using].introspection.table_names():
        Meter.objects.get_or_create(pk=1)
