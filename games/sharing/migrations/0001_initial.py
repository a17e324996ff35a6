import django.db.models.deletion
from django.db import migrations, models

import games.sharing.models
from core.guards import GuardedMigration


class Migration(GuardedMigration):
    initial = True

    dependencies = [
        ("games", "0005_side_bets"),
    ]

    operations = [
        migrations.CreateModel(
            name="SharedHand",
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
                (
                    "token",
                    models.CharField(
                        default=games.sharing.models.new_token, max_length=24, unique=True
                    ),
                ),
            ],
        ),
    ]
