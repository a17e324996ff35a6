import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("accounts", "0011_mail_by_key"),
    ]

    operations = [
        migrations.CreateModel(
            name="MemberInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("note", models.CharField(default="", max_length=80)),
                (
                    "address",
                    models.EmailField(
                        default="", help_text="Where it was mailed, if it was.", max_length=254
                    ),
                ),
                (
                    "places",
                    models.IntegerField(default=1, help_text="How many sign-ups it is for."),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
                ("is_withdrawn", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="branding",
            name="announcement",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="branding",
            name="contact",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="branding",
            name="imprint",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="branding",
            name="is_by_invitation",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="branding",
            name="privacy_notice",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="user",
            name="is_name_locked",
            field=models.BooleanField(default=False, help_text="By an operator."),
        ),
        migrations.AddField(
            model_name="user",
            name="named_to",
            field=models.CharField(
                choices=[("nobody", "Nobody"), ("members", "Members"), ("anyone", "Anyone")],
                default="nobody",
                max_length=8,
            ),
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
                    ("jackpot_published", "Side bet’s amounts published"),
                    ("side_bet_closed", "Side bet closed"),
                    ("side_bet_reopened", "Side bet reopened"),
                    ("tournament_made", "Tournament made"),
                    ("tournament_retimed", "Tournament started, extended or ended"),
                    ("tournament_listed", "Tournament listed or unlisted"),
                    ("repeats_stopped", "Weekly tournament stopped"),
                    ("entrant_removed", "Entrant removed"),
                    ("entrant_left", "Entrant left a tournament"),
                    ("tournament_confirmed", "Standings confirmed"),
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
                    ("notices_changed", "Announcement or About page changed"),
                    ("sign_up_changed", "Sign-up opened, or made by invitation"),
                    ("invited", "Invitation made"),
                    ("invitation_withdrawn", "Invitation withdrawn"),
                    ("name_shown", "Chose to be named in the club"),
                    ("name_hidden", "Chose not to be named in the club"),
                    ("name_cleared", "Display name cleared"),
                    ("name_locked", "Display name locked"),
                    ("name_unlocked", "Display name unlocked"),
                    ("question_answered", "Question about a hand answered"),
                    ("amounts_changed", "Starting or refill amount changed"),
                    ("link_withdrawn", "Link to a hand withdrawn"),
                    ("sign_in_changed", "Password, address or second factor changed"),
                    ("sign_in_failed", "Sign-in failed"),
                ],
                max_length=24,
            ),
        ),
        migrations.CreateModel(
            name="Admission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        help_text="In lower case. Empty once it is closed.", max_length=30
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="admissions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="admissions",
                        to="accounts.memberinvitation",
                    ),
                ),
            ],
        ),
    ]
