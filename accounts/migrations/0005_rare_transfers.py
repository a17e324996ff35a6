from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_lost_addresses"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(
                condition=models.Q(
                    ("kind", "grant"),
                    ("kind", "refill"),
                    ("kind", "refund"),
                    ("kind", "adjustment"),
                    ("kind", "closure"),
                    _connector="OR",
                ),
                fields=["kind", "made_at"],
                name="rare_transfers",
            ),
        ),
    ]
