from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("accounts", "0005_rare_transfers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Branding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Casino", max_length=40)),
                ("welcome", models.TextField(default="")),
                (
                    "logo",
                    models.BinaryField(
                        default=b"", help_text="A square PNG that the site encoded itself."
                    ),
                ),
                (
                    "logo_digest",
                    models.CharField(
                        default="", help_text="It goes in its address.", max_length=16
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StartingMoney",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_at", models.DateTimeField(unique=True)),
                ("grant_cents", models.BigIntegerField(default=100000)),
                ("refill_cents", models.BigIntegerField(default=100000)),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="display_name",
            field=models.CharField(default="", help_text="Never used to sign in.", max_length=30),
        ),
        migrations.AddField(
            model_name="user",
            name="is_guest",
            field=models.BooleanField(
                default=False, help_text="Known only by one browser's sign-in."
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="visited_at",
            field=models.DateTimeField(help_text="A guest's last visit, to the hour.", null=True),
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
                    ("guest_signed_up", "Guest signed up"),
                    ("site_changed", "Site’s name, logo or welcome changed"),
                    ("amounts_changed", "Starting or refill amount changed"),
                    ("sign_in_failed", "Sign-in failed"),
                ],
                max_length=24,
            ),
        ),
    ]
