from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("accounts", "0012_invitations_and_naming"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="browser_language",
            field=models.CharField(
                default="",
                help_text="At their last sign-in, for mail that others cause.",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="language",
            field=models.CharField(default="", help_text="Empty: as their browser.", max_length=16),
        ),
    ]
