from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("audit", "0005_report_seal_version"),
    ]

    operations = [
        migrations.CreateModel(
            name="GamesToDate",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("games", models.JSONField()),
            ],
        ),
    ]
