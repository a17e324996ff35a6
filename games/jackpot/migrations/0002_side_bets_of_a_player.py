from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [("jackpot", "0001_initial")]

    operations = [
        migrations.AddIndex(
            model_name="meterrow",
            index=models.Index(fields=["player", "payout_cents"], name="side_bets_of_a_player"),
        ),
    ]
