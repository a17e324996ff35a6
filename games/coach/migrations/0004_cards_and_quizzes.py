import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("coach", "0003_totals_by_name"),
        ("games", "0005_side_bets"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyHands",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("hands", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Quiz",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                (
                    "kind",
                    models.CharField(
                        choices=[("drill", "Drill"), ("test", "Test"), ("daily", "Daily")],
                        max_length=8,
                    ),
                ),
                ("topic", models.CharField(max_length=120)),
                ("begun_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("tried", models.IntegerField(default=0)),
                ("right", models.IntegerField(default=0)),
                (
                    "cost",
                    models.FloatField(
                        default=0, help_text="Of all its answers, for each coin or ante."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="quizzes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.IntegerField(
                        help_text="From 1. A missed hand is given a later number again."
                    ),
                ),
                ("cards", models.CharField(max_length=20)),
                ("coins", models.SmallIntegerField()),
                (
                    "hand_id",
                    models.UUIDField(
                        help_text="Of a mistake that the player really made.", null=True
                    ),
                ),
                (
                    "comeback",
                    models.SmallIntegerField(
                        default=0,
                        help_text="1 when it is back after a miss, and 1 more after each right answer.",
                    ),
                ),
                ("decision", models.CharField(default="", max_length=16)),
                ("is_right", models.BooleanField(null=True)),
                (
                    "pay_table",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.paytable",
                    ),
                ),
                (
                    "quiz",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="coach.quiz",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredCards",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="A digest of the column.", max_length=32, unique=True
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("terms", models.JSONField()),
                ("coins", models.SmallIntegerField()),
                ("cards", models.JSONField(null=True)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("leased_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "asked_by",
                    models.ForeignKey(
                        help_text="For a table of their own.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="quiz",
            constraint=models.UniqueConstraint(
                fields=("player", "game", "kind", "topic"), name="one_quiz_a_topic"
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                fields=("quiz", "number"), name="questions_in_sequence"
            ),
        ),
    ]
