from importlib import import_module

from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "games.coach"

    def ready(self) -> None:
        import_module("games.coach.receivers")
