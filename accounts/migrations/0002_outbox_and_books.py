import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Books",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("closed_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="OutgoingMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encrypted", models.TextField()),
                ("posted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "send_after",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="It is also the lease."
                    ),
                ),
                ("failures", models.IntegerField(default=0)),
                (
                    "is_address_at_fault",
                    models.BooleanField(default=False, help_text="In the last failure."),
                ),
                ("given_up_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AlterField(
            model_name="event",
            name="action",
            field=models.CharField(
                choices=[
                    ("adjusted", "Balance adjusted"),
                    ("wallet_repaired", "Wallet set back to its ledger"),
                    ("suspended", "Player suspended"),
                    ("reinstated", "Player reinstated"),
                    ("hand_finished", "Open hand finished"),
                    ("second_factor_reset", "Second factor reset"),
                    ("appointed", "Role changed"),
                    ("access_recovered", "Manager’s access recovered"),
                    ("table_published", "Pay table published"),
                    ("game_closed", "Game closed"),
                    ("game_reopened", "Game reopened"),
                    ("win_reviewed", "Large win reviewed"),
                    ("finding_reviewed", "Finding reviewed"),
                    ("audit_begun", "Audit begun"),
                    ("audit_mailed", "Audit mailed again"),
                    ("exported", "List downloaded"),
                    ("restored", "Backup restored"),
                    ("rekeyed", "Dealing key changed"),
                    ("secret_key_changed", "Secret key changed"),
                    ("clock_rewound", "Records rewound after a wrong clock"),
                    ("guards_put_back", "Missing guards put back"),
                    ("limit_set", "Loss limit changed"),
                    ("timed_out", "Time-out begun"),
                    ("account_closed", "Account closed"),
                    ("sign_in_failed", "Sign-in failed"),
                ],
                max_length=24,
            ),
        ),
    ]
