from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        # `advise`, `analyze` and `verify` run with no other app.
        if apps.is_installed("django.contrib.auth"):
            from casino.backoffice import groups

            # By the time of this app's signal, the permissions of the project's own apps exist.
            post_migrate.connect(groups.install, sender=apps.get_app_config("auth"))
