import django.db.models.deletion
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("tournaments", "0002_departures"),
    ]

    operations = [
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="score",
                        serialize=False,
                        to="tournaments.entry",
                    ),
                ),
                ("dealt", models.IntegerField(default=0)),
                (
                    "hands",
                    models.IntegerField(default=0, help_text="Played to their end, in time."),
                ),
                (
                    "own_hands",
                    models.IntegerField(
                        default=0, help_text="Those that the house did not finish."
                    ),
                ),
                ("score_cents", models.BigIntegerField(default=0)),
                (
                    "big_win_at",
                    models.DateTimeField(help_text="The end of their latest big win.", null=True),
                ),
                ("hands_graded", models.IntegerField(default=0)),
                (
                    "cost_microcents",
                    models.BigIntegerField(default=0, help_text="Of the graded hands."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UngradedTurn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hand_id", models.UUIDField()),
                (
                    "score",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ungraded",
                        to="tournaments.score",
                    ),
                ),
            ],
        ),
    ]
