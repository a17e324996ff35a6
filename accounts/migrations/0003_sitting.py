from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_outbox_and_books"),
    ]

    operations = [
        migrations.AddField(
            model_name="wallet",
            name="played_at",
            field=models.DateTimeField(help_text="Their last deal or decision.", null=True),
        ),
        migrations.AddField(
            model_name="wallet",
            name="sitting_began_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="wallet",
            name="sitting_net_cents",
            field=models.BigIntegerField(default=0, help_text="Of the hands ended in it."),
        ),
    ]
