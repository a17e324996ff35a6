from importlib import import_module

from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "games.sharing"

    def ready(self) -> None:
        import_module("games.sharing.receivers")
