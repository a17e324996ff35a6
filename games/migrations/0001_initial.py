import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DealingKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "is_exposed",
                    models.BooleanField(
                        default=False,
                        help_text="Just restored: waiting seeds may have been revealed since.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PayTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(choices=games.models.game_choices, max_length=32)),
                ("terms", models.JSONField()),
                (
                    "digest",
                    models.CharField(
                        help_text="Of the terms, as they were published.", max_length=64
                    ),
                ),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "slug",
                    models.CharField(
                        choices=games.models.game_choices,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("is_open", models.BooleanField(default=True)),
                (
                    "pay_table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.paytable",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("game", models.CharField(choices=games.models.game_choices, max_length=32)),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("settled", "Settled"), ("void", "Void")],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("dealt_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True, null=True)),
                ("shuffle_version", models.SmallIntegerField()),
                ("commitment", models.CharField(max_length=64)),
                ("client_seed", models.CharField(max_length=64)),
                ("salt", models.BinaryField(max_length=32, null=True)),
                ("server_seed", models.CharField(default="", max_length=64)),
                (
                    "unit_cents",
                    models.BigIntegerField(help_text="The value of a coin, or the ante."),
                ),
                ("units", models.SmallIntegerField()),
                ("dealt", models.CharField(max_length=14)),
                ("decision", models.CharField(default="", max_length=16)),
                ("finished_by_house", models.BooleanField(default=False)),
                ("cards", models.CharField(max_length=14)),
                ("dealer_cards", models.CharField(default="", max_length=14)),
                ("category", models.CharField(max_length=24)),
                ("outcome", models.CharField(default="", max_length=24)),
                ("stake_cents", models.BigIntegerField()),
                ("payout_cents", models.BigIntegerField(null=True)),
                ("is_graded", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hands",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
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
                "indexes": [
                    models.Index(fields=["player", "dealt_at"], name="hand_history"),
                    models.Index(fields=["category", "ended_at"], name="hands_by_category"),
                    models.Index(fields=["payout_cents"], name="hands_by_payout"),
                    models.Index(
                        condition=models.Q(("is_graded", False), ("state", "settled")),
                        fields=["player", "ended_at"],
                        name="hands_to_grade",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("commitment",), name="commitment_played_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("state", "open")),
                        fields=("player", "game"),
                        name="one_open_hand_a_game",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("stake_cents__gt", 0)), name="hand_has_a_stake"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("state", "void"), _negated=True),
                            ("payout_cents", models.F("stake_cents")),
                            _connector="OR",
                        ),
                        name="void_hand_refunds_its_stake",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("ended_at", None),
                                ("payout_cents", None),
                                ("server_seed", ""),
                                ("state", "open"),
                            ),
                            models.Q(
                                ("ended_at__isnull", False),
                                ("payout_cents__gte", 0),
                                ("payout_cents__isnull", False),
                                ("state__in", ["settled", "void"]),
                            ),
                            _connector="OR",
                        ),
                        name="hand_has_a_result_only_once_ended",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("salt", models.BinaryField(max_length=32)),
                ("commitment", models.CharField(max_length=64)),
                ("reissued_at", models.DateTimeField(null=True)),
                ("last_unit_cents", models.BigIntegerField(default=0)),
                ("last_units", models.SmallIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "game"), name="one_seat_a_game")
                ],
            },
        ),
    ]
