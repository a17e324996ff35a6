import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    initial = True

    dependencies = [
        ("games", "0005_side_bets"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Meter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("terms_version", models.IntegerField(default=0)),
                ("contribution_cents", models.BigIntegerField(default=60)),
                ("floor_cents", models.BigIntegerField(default=1000000)),
                ("four_of_a_kind_cents", models.BigIntegerField(default=50000)),
                ("full_house_cents", models.BigIntegerField(default=10000)),
                ("flush_cents", models.BigIntegerField(default=5000)),
                ("cents", models.BigIntegerField(default=1000000)),
                (
                    "last_number",
                    models.BigIntegerField(default=0, help_text="Of the last MeterRow."),
                ),
                ("moved_at", models.DateTimeField(null=True)),
                ("is_open", models.BooleanField(default=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MeterRow",
            fields=[
                ("terms_version", models.IntegerField(default=0)),
                ("contribution_cents", models.BigIntegerField(default=60)),
                ("floor_cents", models.BigIntegerField(default=1000000)),
                ("four_of_a_kind_cents", models.BigIntegerField(default=50000)),
                ("full_house_cents", models.BigIntegerField(default=10000)),
                ("flush_cents", models.BigIntegerField(default=5000)),
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("made_at", models.DateTimeField(db_index=True)),
                ("category", models.CharField(default="", max_length=24)),
                ("meter_cents", models.BigIntegerField()),
                ("payout_cents", models.BigIntegerField()),
                ("taken_cents", models.BigIntegerField()),
                ("top_up_cents", models.BigIntegerField()),
                ("closing_cents", models.BigIntegerField()),
                (
                    "hand",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="side_bet",
                        to="games.hand",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="side_bets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NamedWin",
            fields=[
                (
                    "row",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="named",
                        serialize=False,
                        to="jackpot.meterrow",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="meterrow",
            index=models.Index(
                condition=models.Q(("payout_cents__gt", 0)), fields=["number"], name="side_prizes"
            ),
        ),
        migrations.AddIndex(
            model_name="meterrow",
            index=models.Index(
                condition=models.Q(("taken_cents__gt", 0)), fields=["number"], name="jackpots"
            ),
        ),
        migrations.AddConstraint(
            model_name="meterrow",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("closing_cents__gte", models.F("meter_cents")),
                    ("taken_cents__gt", 0),
                    _connector="OR",
                ),
                name="only_a_prize_lowers_the_meter",
            ),
        ),
    ]
