from typing import Any

from django.db import migrations

from core.guards import GuardedMigration


def grade_again(apps: Any, schema_editor: Any) -> None:
    """Have the worker grade every hand again, as trophies are noted while it does."""
    if apps.get_model("coach", "Grade").objects.exists():
        apps.get_model("coach", "Regrade").objects.update_or_create({"last_hand_id": None}, pk=1)


class Migration(GuardedMigration):
    dependencies = [("club", "0001_initial"), ("coach", "0007_failed_cards")]

    operations = [migrations.RunPython(grade_again, migrations.RunPython.noop)]
