from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        post_migrate.connect(_offer_new_games, sender=self)


def _offer_new_games(using: str, **_: Any) -> None:
    from games.models import Game

    if Game._meta.db_table in connections[using].introspection.table_names():
        Game.offer_new()
