import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=30,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9_][A-Za-z0-9_.+-]*\\Z",
                                "Use the letters A to Z, digits and _ . + - only, starting with a letter or digit.",
                            )
                        ],
                    ),
                ),
                ("email", models.EmailField(max_length=254, verbose_name="email address")),
                (
                    "time_zone",
                    models.CharField(
                        default="", help_text="Empty: as their device.", max_length=64
                    ),
                ),
                ("is_simulated", models.BooleanField(default=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "permissions": [
                    ("look_after_user", "Can adjust, suspend and help a player"),
                    ("appoint_user", "Can appoint operators, and look after them"),
                ],
            },
            managers=[
                ("objects", accounts.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Exclusion",
            fields=[
                (
                    "address_hash",
                    models.CharField(max_length=64, primary_key=True, serialize=False),
                ),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("token_hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "action",
                    models.CharField(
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
                            ("limit_set", "Loss limit changed"),
                            ("timed_out", "Time-out begun"),
                            ("account_closed", "Account closed"),
                            ("sign_in_failed", "Sign-in failed"),
                        ],
                        max_length=24,
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        default="", help_text="A hand, game, day or list.", max_length=80
                    ),
                ),
                ("reason", models.TextField(default="")),
                ("before", models.JSONField(default=dict)),
                ("after", models.JSONField(default=dict)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("used_at", models.DateTimeField(help_text="To within an hour.", null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["made_at"],
            },
        ),
        migrations.CreateModel(
            name="Wallet",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("balance_cents", models.BigIntegerField(default=0)),
                ("refilled_at", models.DateTimeField(null=True)),
                ("is_suspended", models.BooleanField(default=False)),
                ("timed_out_until", models.DateTimeField(null=True)),
                ("loss_limit_cents", models.BigIntegerField(null=True)),
                ("next_limit_cents", models.BigIntegerField(null=True)),
                (
                    "next_limit_at",
                    models.DateTimeField(
                        help_text="When a looser limit, or none, holds.", null=True
                    ),
                ),
                ("loss_day", models.DateField(null=True)),
                (
                    "loss_cents",
                    models.BigIntegerField(
                        default=0, help_text="Net, of the hands ended that day."
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("balance_cents__gte", 0)), name="wallet_not_negative"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("grant", "Grant"),
                            ("refill", "Refill"),
                            ("stake", "Stake"),
                            ("payout", "Payout"),
                            ("refund", "Refund"),
                            ("adjustment", "Adjustment"),
                            ("closure", "Closure"),
                        ],
                        max_length=16,
                    ),
                ),
                ("amount_cents", models.BigIntegerField()),
                ("balance_after_cents", models.BigIntegerField()),
                ("made_at", models.DateTimeField(db_index=True)),
                (
                    "wallet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="accounts.wallet",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                name="username_unique_in_any_case",
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("email"),
                condition=models.Q(("email", ""), _negated=True),
                name="email_unique_in_any_case",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["action", "made_at"], name="events_by_action"),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.UniqueConstraint(fields=("player", "name"), name="one_token_a_name"),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(fields=["wallet", "made_at", "amount_cents"], name="statement"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.UniqueConstraint(fields=("key",), name="transfer_key_unique"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount_cents", 0), _negated=True), name="transfer_not_zero"
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance_after_cents__gte", 0)), name="transfer_never_overdraws"
            ),
        ),
    ]
