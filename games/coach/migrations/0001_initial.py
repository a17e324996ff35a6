import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
        ),
        migrations.CreateModel(
            name="Grade",
            fields=[
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="grade",
                        serialize=False,
                        to="games.hand",
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                (
                    "number",
                    models.BigIntegerField(
                        help_text="Counts the player's hands in this game, from 1."
                    ),
                ),
                ("cost_microcents", models.BigIntegerField(help_text="Zero only for a best play.")),
                ("total_mistakes", models.BigIntegerField()),
                ("total_net_cents", models.BigIntegerField()),
                (
                    "total_edge_microcents",
                    models.BigIntegerField(help_text="Expected of best play, before the deal."),
                ),
                ("total_cost_microcents", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("cost_microcents__gt", 0)),
                        fields=["player", "cost_microcents"],
                        name="mistakes_by_cost",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "game", "number"), name="grades_in_sequence"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PlayerTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                "indexes": [models.Index(fields=["date", "player"], name="players_of_a_day")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "date"), name="one_total_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                    models.FloatField(default=0, help_text="Of the net result, in square cents."),
                ),
                (
                    "hits",
                    models.JSONField(
                        default=list, help_text="For each ending, in the solver's order."
                    ),
                ),
                ("expected_hits", models.JSONField(default=list)),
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
                "constraints": [
                    models.UniqueConstraint(
                        fields=("date", "pay_table", "wager_cents", "coins"),
                        name="one_total_a_wager",
                    )
                ],
            },
        ),
    ]
