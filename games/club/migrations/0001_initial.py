import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    initial = True

    dependencies = [
        ("games", "0007_seats_at_a_table"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RareHand",
            fields=[
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.hand",
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("category", models.CharField(max_length=24)),
                ("cards", models.CharField(max_length=14)),
                (
                    "one_in",
                    models.FloatField(help_text="Its odds, under the hand's own pay table."),
                ),
                ("ended_at", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["one_in", "ended_at"], name="rarest_hands")],
            },
        ),
        migrations.CreateModel(
            name="TrophyCase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                (
                    "firsts",
                    models.JSONField(
                        default=dict, help_text="The id of the hand that won each, by code."
                    ),
                ),
                (
                    "run",
                    models.IntegerField(
                        default=0, help_text="Best plays since their last mistake."
                    ),
                ),
                ("longest_run", models.IntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="trophy_cases",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "game"), name="one_case_a_game")
                ],
            },
        ),
    ]
