from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="report",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("sealing", "Sealing audit"),
                    ("recheck", "Check of a sealed day"),
                    ("provisional", "Provisional audit"),
                    ("everything", "Check of every sealed day, and of today so far"),
                    ("withdrawn", "Withdrawn: made under a wrong clock"),
                ],
                max_length=12,
            ),
        ),
    ]
