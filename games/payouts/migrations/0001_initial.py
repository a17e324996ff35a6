"""Take over the odds and the daily totals from the coach. Their tables stay as they are."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


def take_over_from_the_coach(apps: Any, schema_editor: Any) -> None:
    """Keep the permissions that operators hold, and go on with any regrade that was under way."""
    moved = apps.get_model("contenttypes", "ContentType").objects.filter(
        app_label="coach", model__in=["pricing", "total", "playertotal"]
    )
    moved.update(app_label="payouts")
    if apps.get_model("coach", "Regrade").objects.exists():
        apps.get_model("payouts", "Recount").objects.create(pk=1)


class Migration(GuardedMigration):
    dependencies = [
        ("coach", "0006_without_the_totals"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0006_hands_to_total"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Pricing",
                    fields=[
                        (
                            "pay_table",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.PROTECT,
                                primary_key=True,
                                related_name="+",
                                serialize=False,
                                to="games.paytable",
                            ),
                        ),
                        ("columns", models.JSONField()),
                    ],
                    options={
                        "db_table": "coach_pricing",
                    },
                ),
                migrations.CreateModel(
                    name="PlayerTotal",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("date", models.DateField()),
                        ("hands", models.BigIntegerField(default=0)),
                        ("staked_cents", models.BigIntegerField(default=0)),
                        ("paid_cents", models.BigIntegerField(default=0)),
                        (
                            "player",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="totals",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "db_table": "coach_playertotal",
                        "indexes": [
                            models.Index(fields=["date", "player"], name="players_of_a_day")
                        ],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("player", "date"), name="one_total_a_day"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Total",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("date", models.DateField()),
                        ("wager_cents", models.BigIntegerField()),
                        ("coins", models.SmallIntegerField()),
                        ("hands", models.BigIntegerField(default=0)),
                        ("staked_cents", models.BigIntegerField(default=0)),
                        ("paid_cents", models.BigIntegerField(default=0)),
                        ("expected_net_microcents", models.BigIntegerField(default=0)),
                        (
                            "variance",
                            models.FloatField(
                                default=0, help_text="Of the net result, in square cents."
                            ),
                        ),
                        (
                            "hits",
                            models.JSONField(default=dict, help_text="By the code of each ending."),
                        ),
                        ("expected_hits", models.JSONField(default=dict)),
                        (
                            "pay_table",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to="games.paytable",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "coach_total",
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("date", "pay_table", "wager_cents", "coins"),
                                name="one_total_a_wager",
                            )
                        ],
                    },
                ),
            ]
        ),
        migrations.CreateModel(
            name="Recount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "last_hand_id",
                    models.UUIDField(
                        help_text="Hands up to this one are waiting again.", null=True
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RunPython(take_over_from_the_coach),
    ]
