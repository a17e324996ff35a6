from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("coach", "0006_without_the_totals"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedcards",
            name="failure",
            field=models.CharField(
                choices=[("too_many_choices", "Too Many Choices"), ("gave_up", "Gave Up")],
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="storedcards",
            name="tries",
            field=models.SmallIntegerField(default=0),
        ),
    ]
