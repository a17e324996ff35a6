import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("games", "0006_hands_to_total"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="hand",
            name="commitment_played_once",
        ),
        migrations.AddField(
            model_name="hand",
            name="decided_at",
            field=models.DateTimeField(help_text="When any bet was taken.", null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="seat",
            field=models.SmallIntegerField(help_text="At a shared table.", null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="table_seeds",
            field=models.TextField(help_text="Once it is settled.", null=True),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(
                models.F("commitment"),
                django.db.models.functions.comparison.Coalesce("seat", 0),
                name="commitment_played_once_a_seat",
            ),
        ),
    ]
