import re
from typing import Any

from django.db import migrations, models

from core.guards import GuardedMigration

SENTENCES = ("message", "expected", "found", "identity")


def date_the_broken_seals(apps: Any, schema_editor: Any) -> None:
    """A day's report finds the later audits that failed it by this value."""
    findings = apps.get_model("audit.Finding").objects
    for pk, message in list(findings.filter(code="broken_seal").values_list("pk", "old_message")):
        if day := re.search(r"\d{4}-\d\d-\d\d", message):
            findings.filter(pk=pk).update(values={"date": day[0]})


class Migration(GuardedMigration):
    dependencies = [("audit", "0006_games_to_date")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                *(migrations.RenameField("finding", name, f"old_{name}") for name in SENTENCES),
                *(
                    migrations.AlterField(
                        "finding", f"old_{name}", models.TextField(default="", db_column=name)
                    )
                    for name in SENTENCES
                ),
            ]
        ),
        migrations.AlterModelOptions(
            "finding", {"ordering": ["code", "player_id", "hand_id", "pk"]}
        ),
        migrations.AddField("finding", "fault", models.CharField(default="", max_length=64)),
        migrations.AddField("finding", "values", models.JSONField(default=dict)),
        migrations.AddField(
            "report",
            "has_marks",
            models.BooleanField(default=False, help_text="False if 0.2 or earlier wrote it."),
        ),
        migrations.RunPython(date_the_broken_seals, migrations.RunPython.noop),
    ]
