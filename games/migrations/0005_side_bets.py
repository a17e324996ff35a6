from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("games", "0004_lines"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="last_side_bet",
            field=models.BooleanField(default=False),
        ),
    ]
