from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        # `advise`, `analyze` and `verify` run with no other app.
        if apps.is_installed("django.contrib.auth"):
            from casino.backoffice import roles

            # When the auth app's signal fires, the project's own permissions already exist.
            post_migrate.connect(roles.install, sender=apps.get_app_config("auth"))
