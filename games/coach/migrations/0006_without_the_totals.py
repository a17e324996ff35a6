"""The odds and the daily totals move to the payouts app. Their tables stay as they are."""

from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    # The slow step comes first, as a backup would leave the totals out while no app has them.
    dependencies = [("coach", "0005_cards_without_words"), ("games", "0006_hands_to_total")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(name) for name in ("PlayerTotal", "Pricing", "Total")
            ]
        ),
        migrations.AlterField(
            "regrade",
            "last_hand_id",
            models.UUIDField(help_text="Hands up to this one are waiting again.", null=True),
        ),
    ]
