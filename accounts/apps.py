from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate

from accounts import guards


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(guards.install, sender=self)
        checks.register(guards.check, checks.Tags.database)
