from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("accounts", "0009_installation_and_guest_keys"),
    ]

    operations = [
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
                    ("amounts_changed", "Starting or refill amount changed"),
                    ("link_withdrawn", "Link to a hand withdrawn"),
                    ("sign_in_changed", "Password, address or second factor changed"),
                    ("sign_in_failed", "Sign-in failed"),
                ],
                max_length=24,
            ),
        ),
    ]
