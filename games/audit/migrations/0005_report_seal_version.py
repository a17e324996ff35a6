from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [("audit", "0004_deliveries")]

    operations = [
        migrations.AddField(
            model_name="report",
            name="seal_version",
            field=models.SmallIntegerField(default=1, help_text="Fixed when the audit begins."),
        ),
    ]
