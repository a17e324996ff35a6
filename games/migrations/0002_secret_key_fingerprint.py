from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="dealingkey",
            name="secret_key_fingerprint",
            field=models.CharField(
                default="",
                help_text="Of the site's other key, as it was at the last start.",
                max_length=64,
            ),
        ),
    ]
