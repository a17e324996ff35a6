from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("games", "0002_secret_key_fingerprint"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("payout_cents__gt", models.F("stake_cents"))),
                fields=["player", "payout_cents"],
                name="wins_of_a_player",
            ),
        ),
    ]
