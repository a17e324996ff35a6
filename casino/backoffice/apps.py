from django.contrib.admin.apps import SimpleAdminConfig


class BackofficeConfig(SimpleAdminConfig):
    """Only what is registered here appears: no other app's pages, which could edit users."""

    default_site = "casino.backoffice.site.Backoffice"

    def ready(self) -> None:
        super().ready()
        from casino.backoffice import audits, hands, transfers  # noqa: F401
