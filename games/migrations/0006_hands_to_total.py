"""The daily totals get a flag of their own. So far, a hand was totalled as it was graded."""

from typing import Any

from django.db import migrations, models

from core.guards import GuardedMigration


def leave_the_ungraded_to_total(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Hand").objects.filter(is_graded=False).update(is_totalled=False)


class Migration(GuardedMigration):
    dependencies = [("games", "0005_side_bets")]

    operations = [
        # The column is filled with True, which nearly every stored hand needs.
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AddField("hand", "is_totalled", models.BooleanField(default=True))
            ],
            state_operations=[
                migrations.AddField("hand", "is_totalled", models.BooleanField(default=False))
            ],
        ),
        migrations.AddIndex(
            "hand",
            models.Index(
                condition=models.Q(("is_totalled", False), ("state", "settled")),
                fields=["player", "ended_at"],
                name="hands_to_total",
            ),
        ),
        # Only the help text changes, so the table is left alone.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "hand",
                    "draws",
                    models.TextField(
                        default="", help_text="Lines 2 and on, as games.engine.hands has it."
                    ),
                )
            ]
        ),
        migrations.RunPython(leave_the_ungraded_to_total),
    ]
