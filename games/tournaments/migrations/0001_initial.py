import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.tournaments.models
from core.guards import GuardedMigration


class Migration(GuardedMigration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField(help_text="In order of entering, from 1.")),
                ("entered_at", models.DateTimeField()),
                (
                    "removed_for",
                    models.TextField(
                        default="", help_text="The host's reason, if they removed it."
                    ),
                ),
                (
                    "final_name",
                    models.CharField(
                        default="",
                        help_text="The display name, as the standings became final.",
                        max_length=30,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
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
                        default=games.tournaments.models.new_code, max_length=6, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("game", models.CharField(max_length=32)),
                ("unit_cents", models.BigIntegerField()),
                ("units", models.SmallIntegerField()),
                ("lines", models.SmallIntegerField(default=1)),
                ("hands", models.IntegerField()),
                (
                    "minutes",
                    models.IntegerField(help_text="How long it runs, once it has started."),
                ),
                (
                    "starts_at",
                    models.DateTimeField(help_text="Null until the host starts it.", null=True),
                ),
                ("ends_at", models.DateTimeField(null=True)),
                (
                    "prizes_cents",
                    models.JSONField(default=list, help_text="By place, on the winnings board."),
                ),
                (
                    "waives_the_code",
                    models.BooleanField(default=False, help_text="The site's sign-up code."),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("confirmed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="tournaments.entry",
                    ),
                ),
                ("place", models.IntegerField()),
                ("hands", models.IntegerField()),
                ("score_cents", models.BigIntegerField()),
                ("skill_place", models.IntegerField(null=True)),
                ("cost_microcents", models.BigIntegerField()),
                (
                    "prize_cents",
                    models.BigIntegerField(help_text="As paid. A closed account is paid nothing."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="one_entry_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="entries_in_sequence"
            ),
        ),
    ]
