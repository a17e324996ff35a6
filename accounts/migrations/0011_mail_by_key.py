from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("accounts", "0010_entrant_left"),
    ]

    operations = [
        migrations.AddField(
            model_name="outgoingmail",
            name="key",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="outgoingmail",
            name="sender",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddConstraint(
            model_name="outgoingmail",
            constraint=models.UniqueConstraint(
                condition=models.Q(("sender", ""), _negated=True),
                fields=("sender", "key"),
                name="posted_once",
            ),
        ),
    ]
