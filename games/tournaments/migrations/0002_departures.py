import django.db.models.deletion
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="departure",
                        serialize=False,
                        to="tournaments.entry",
                    ),
                ),
                ("left_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="chosen_at",
            field=models.DateTimeField(
                help_text="When its player last chose to play it.", null=True
            ),
        ),
    ]
