from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("games", "0003_wins_of_a_player"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="hand",
            name="draws",
            field=models.TextField(
                default="", help_text="Lines 2 and on, as games.engine.lines has it."
            ),
        ),
        migrations.AddField(
            model_name="hand",
            name="lines",
            field=models.SmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="seat",
            name="last_lines",
            field=models.SmallIntegerField(default=1),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("lines__gt", 1)), fields=["ended_at"], name="on_several_lines"
            ),
        ),
    ]
