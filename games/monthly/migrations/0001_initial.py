import django.db.models.deletion
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Mailing",
            fields=[
                ("first_day", models.DateField(primary_key=True, serialize=False)),
                (
                    "is_done",
                    models.BooleanField(
                        default=False, help_text="Each reader has it, or is refused."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=320)),
                (
                    "fate",
                    models.CharField(
                        choices=[("sent", "Sent"), ("waiting", "Waiting"), ("refused", "Refused")],
                        max_length=8,
                    ),
                ),
                ("note", models.TextField()),
                (
                    "mailing",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="monthly.mailing",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("mailing", "address"), name="one_delivery_a_month"
                    )
                ],
            },
        ),
    ]
