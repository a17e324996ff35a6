import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.tables.models
from core.guards import GuardedMigration


class Migration(GuardedMigration):
    initial = True

    dependencies = [
        ("games", "0007_seats_at_a_table"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.tables.models.new_code, max_length=20, unique=True
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "is_listed",
                    models.BooleanField(
                        default=False, help_text="In the lobby, until it is empty."
                    ),
                ),
                (
                    "version",
                    models.BigIntegerField(default=0, help_text="Goes up with every change."),
                ),
                (
                    "last_round_number",
                    models.IntegerField(help_text="Of the last that was dealt.", null=True),
                ),
                ("round_number", models.IntegerField(default=1)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("antes", "Antes"),
                            ("seeds", "Seeds"),
                            ("decisions", "Decisions"),
                        ],
                        default="antes",
                        max_length=12,
                    ),
                ),
                ("closes_at", models.DateTimeField(db_index=True, null=True)),
                ("salt", models.BinaryField(max_length=32)),
                ("commitment", models.CharField(max_length=64, unique=True)),
                (
                    "terms",
                    models.JSONField(default=dict, help_text="Those in force at the first ante."),
                ),
                (
                    "seed_hashes",
                    models.JSONField(
                        default=dict, help_text="By seat, once the antes have closed."
                    ),
                ),
                (
                    "called_off",
                    models.CharField(
                        default="", help_text="Why the last had no deal.", max_length=24
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.IntegerField(help_text="A round that was never dealt leaves a gap."),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("settled", "Settled"), ("void", "Void")],
                        max_length=8,
                    ),
                ),
                ("dealt_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True)),
                ("shuffle_version", models.SmallIntegerField()),
                ("commitment", models.CharField(max_length=64, unique=True)),
                (
                    "server_seed",
                    models.CharField(help_text="Empty if the round is void.", max_length=64),
                ),
                ("dealer_cards", models.CharField(max_length=14)),
                ("seed_hashes", models.JSONField(help_text="By seat, as the table showed them.")),
                (
                    "left_out",
                    models.JSONField(
                        help_text="The seats that showed a hash, and were not dealt in."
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
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.SmallIntegerField(null=True)),
                ("is_sent_away", models.BooleanField(default=False)),
                (
                    "active_at",
                    models.DateTimeField(help_text="When they sat down, or last put up an ante."),
                ),
                ("missed_rounds", models.SmallIntegerField(default=0)),
                (
                    "refusal",
                    models.CharField(
                        default="", help_text="Why they were last left out.", max_length=24
                    ),
                ),
                (
                    "refused_in",
                    models.IntegerField(default=0, help_text="The number of that round."),
                ),
                ("ante_cents", models.BigIntegerField(null=True)),
                ("side_bet", models.BooleanField(default=False)),
                ("seed_hash", models.CharField(default="", max_length=64)),
                ("client_seed", models.CharField(default="", max_length=64)),
                (
                    "reaction",
                    models.CharField(
                        choices=[
                            ("good_luck", "Good luck!"),
                            ("nice_hand", "Nice hand!"),
                            ("wow", "Wow!"),
                            ("ouch", "Ouch!"),
                            ("one_more", "One more?"),
                            ("thanks", "Thanks, all!"),
                        ],
                        default="",
                        max_length=16,
                    ),
                ),
                ("reacted_at", models.DateTimeField(null=True)),
                (
                    "played_at",
                    models.DateTimeField(help_text="When their last hand here ended.", null=True),
                ),
                (
                    "net_cents",
                    models.BigIntegerField(default=0, help_text="Of the evening of that hand."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="places",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="places",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("is_listed", True)), fields=["id"], name="listed_tables"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="rounds_in_turn"),
        ),
        migrations.AddIndex(
            model_name="place",
            index=models.Index(
                condition=models.Q(("seat__isnull", False)),
                fields=["active_at"],
                name="seats_taken",
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(
                fields=("table", "player"), name="one_place_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(fields=("table", "seat"), name="one_player_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(
                condition=models.Q(("seat__isnull", False)),
                fields=("player",),
                name="one_table_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("seat", None),
                    models.Q(("is_sent_away", False), ("seat__range", (1, 6))),
                    _connector="OR",
                ),
                name="six_seats_and_none_for_those_sent_away",
            ),
        ),
    ]
