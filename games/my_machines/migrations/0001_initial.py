import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="OwnMachine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("game", models.CharField(max_length=32)),
                ("terms", models.JSONField(help_text="The pay table, without the meter.")),
                ("coin_cents", models.IntegerField(default=25)),
                (
                    "meter_cents",
                    models.BigIntegerField(help_text="Of a progressive royal.", null=True),
                ),
                (
                    "columns",
                    models.JSONField(
                        help_text="The odds of each column with best play, at the meter."
                    ),
                ),
                ("break_even_royal_coins", models.IntegerField(null=True)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="machines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "name"), name="one_machine_of_a_name")
                ],
            },
        ),
    ]
