from django.apps import AppConfig
from django.core import checks
from django.utils.module_loading import autodiscover_modules

from core import guards


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        autodiscover_modules("receivers")  # of every app
        checks.register(guards.check, checks.Tags.database)
