from typing import Any

from django.db import migrations
from django.db.models import Max


def close_the_books(apps: Any, schema_editor: Any) -> None:
    """As far as the site had sealed them before it kept this row."""
    sealing = apps.get_model("audit.Report").objects.filter(purpose="sealing")
    if until := sealing.aggregate(at=Max("ends_at"))["at"]:
        apps.get_model("accounts.Books").objects.create(pk=1, closed_until=until)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_outbox_and_books"), ("audit", "0002_more_purposes")]

    operations = [migrations.RunPython(close_the_books, migrations.RunPython.noop)]
