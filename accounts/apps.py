from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate

from accounts import guards


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.mfa.signals import authentication_failed

        from accounts.adapters import log_wrong_code

        authentication_failed.connect(log_wrong_code)  # allauth has no other hook for this
        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(guards.install, sender=self)
        checks.register(guards.check, checks.Tags.database)
