from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate

from casino.common import guards


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import password_reset
        from allauth.mfa.signals import authentication_failed

        from accounts.allauth_adapters import log_wrong_code
        from accounts.email_addresses import after_a_reset

        # allauth has no other hooks for these.
        authentication_failed.connect(log_wrong_code)
        password_reset.connect(after_a_reset)
        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(guards.install, sender=self)
        checks.register(guards.check, checks.Tags.database)
