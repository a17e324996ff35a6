from django.contrib.admin.apps import SimpleAdminConfig
from django.db.models.signals import post_migrate


class BackofficeConfig(SimpleAdminConfig):
    """Only what is registered here appears: no other app's pages, which could edit users."""

    default_site = "casino.backoffice.site.Backoffice"

    def ready(self) -> None:
        super().ready()
        from casino.backoffice import (  # noqa: F401
            audits,
            events,
            groups,
            hands,
            pay_tables,
            players,
            transfers,
        )

        post_migrate.connect(groups.install, sender=self)
