import django.db.models.deletion
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("tournaments", "0003_scores"),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_starts_at", models.DateTimeField()),
                (
                    "minutes",
                    models.IntegerField(
                        help_text="As planned, whatever the host adds to one of them."
                    ),
                ),
                (
                    "week",
                    models.IntegerField(default=0, help_text="Of its latest tournament, from 0."),
                ),
                ("is_stopped", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_listed",
            field=models.BooleanField(default=False, help_text="In the lobby, until it ends."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="series",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="tournaments.series",
            ),
        ),
    ]
