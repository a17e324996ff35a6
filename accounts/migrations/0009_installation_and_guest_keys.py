import hashlib
from typing import Any

from django.db import migrations, models
from django.utils.crypto import salted_hmac

from core import stored_sessions
from core.guards import GuardedMigration


def keep_guests_signed_in(apps: Any, _schema_editor: Any) -> None:
    """Make each guest's sign-in their key too, as it is the one secret that their browser has."""
    guests = apps.get_model("accounts.User").objects.filter(is_guest=True, is_active=True)
    for session in apps.get_model("sessions.Session").objects.order_by("expire_date"):
        key_hash = hashlib.sha256(session.session_key.encode()).hexdigest()
        guests.filter(pk=stored_sessions.player_id(session)).update(guest_key_hash=key_hash)


def untie_unproved_addresses(apps: Any, _schema_editor: Any) -> None:
    """Free each address that an open account tied a time-out to without having confirmed it."""
    timed_out = apps.get_model("accounts.User").objects.exclude(wallet__timed_out_until=None)
    its_own = timed_out.exclude(events__reason="Carried over with the address")
    for address in its_own.exclude(emailaddress__verified=True).values_list("email", flat=True):
        digest = salted_hmac("accounts.exclusion", address.lower(), algorithm="sha256").hexdigest()
        apps.get_model("accounts.Exclusion").objects.filter(pk=digest).delete()


class Migration(GuardedMigration):
    dependencies = [
        ("account", "0001_initial"),
        ("sessions", "0001_initial"),
        ("accounts", "0008_tournaments"),
    ]

    operations = [
        # Going back to 0.2.0 on PostgreSQL leaves this table behind.
        migrations.RunSQL("DROP TABLE IF EXISTS accounts_installation", migrations.RunSQL.noop),
        migrations.CreateModel(
            name="Installation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mark",
                    models.CharField(
                        help_text="Tells it from other sites on one computer.", max_length=8
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "link_salt",
                    models.CharField(
                        default="account",
                        help_text="A new one ends every confirmation link.",
                        max_length=32,
                    ),
                ),
                (
                    "join_address",
                    models.CharField(default="", help_text="Chosen for QR codes.", max_length=45),
                ),
                (
                    "last_ran_on",
                    models.DateField(help_text="The last day counted against guests.", null=True),
                ),
                ("backed_up_at", models.DateTimeField(null=True)),
                (
                    "backup_trouble",
                    models.TextField(default="", help_text="Why the last daily backup failed."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="days_away",
            field=models.IntegerField(default=0, help_text="That the site ran without this guest."),
        ),
        migrations.AddField(
            model_name="user",
            name="guest_key_hash",
            field=models.CharField(
                db_index=True,
                default="",
                help_text="Of the secret in a guest's browser.",
                max_length=64,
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
                    ("entrant_removed", "Entrant removed"),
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
                    ("amounts_changed", "Starting or refill amount changed"),
                    ("link_withdrawn", "Link to a hand withdrawn"),
                    ("sign_in_changed", "Password, address or second factor changed"),
                    ("sign_in_failed", "Sign-in failed"),
                ],
                max_length=24,
            ),
        ),
        migrations.RunPython(keep_guests_signed_in, migrations.RunPython.noop),
        migrations.RunPython(untie_unproved_addresses, migrations.RunPython.noop),
    ]
