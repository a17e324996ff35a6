"""Users, wallets, transfers, the event log and the other records of an account."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q, Sum
from django.db.models.functions import Lower
from django.utils import timezone

from accounts import gaming_day
from casino.common.guards import Guard

CLOCKS_MAY_DIFFER = timedelta(minutes=5)
SITTING_ENDS_AFTER = timedelta(minutes=30)  # a pause this long ends a sitting


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def known_as(self, name_or_address: str) -> "User | None":
        field = "email" if "@" in name_or_address else "username"
        return self.filter(**{f"{field}__iexact": name_or_address.strip()}).first()


class User(AbstractUser):
    # ASCII only: SQLite folds no other case, and look-alike letters would let one name pass
    # for another. No @ either, so that a name is never taken for an address at sign-in.
    username = models.CharField(
        max_length=30,
        unique=True,
        validators=[
            RegexValidator(
                r"\A[A-Za-z0-9_][A-Za-z0-9_.+-]*\Z",
                "Use the letters A to Z, digits and _ . + - only, starting with a letter or digit.",
            )
        ],
    )
    email = models.EmailField("email address")

    time_zone = models.CharField(max_length=64, default="", help_text="Empty: as their device.")
    is_simulated = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "player"
        permissions = [
            ("look_after_user", "Can adjust, suspend and help a player"),
            ("appoint_user", "Can appoint operators, and look after them"),
        ]
        constraints = [
            models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case"),
            models.UniqueConstraint(
                Lower("email"), condition=~Q(email=""), name="email_unique_in_any_case"
            ),
        ]

    @property
    def is_suspended_operator(self) -> bool:
        """Say whether a suspension stops this operator's powers.

        It does, unless that would leave the site with no manager.
        """
        if not self.wallet.is_suspended:
            return False
        is_a_manager = Q(is_superuser=True) | Q(groups__name="manager")
        managers = User.objects.filter(is_a_manager, is_staff=True, is_active=True)
        others = managers.filter(wallet__is_suspended=False)
        return others.exists() or not managers.filter(pk=self.pk).exists()


class Sitting(NamedTuple):
    began_at: datetime
    ends_at: datetime
    net_cents: int


class Books(models.Model):
    """A single row, which says how far the audit has closed the ledger to new transfers."""

    closed_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Books closed until {self.closed_until}"


class Wallet(models.Model):
    """A player's balance, which moves only through `accounts.ledger`, and what limits their bets.

    A bet locks and reads this row anyway, so a limit costs it no statement.
    """

    player = models.OneToOneField(User, models.PROTECT, primary_key=True)
    balance_cents = models.BigIntegerField(default=0)
    refilled_at = models.DateTimeField(null=True)
    is_suspended = models.BooleanField(default=False)
    timed_out_until = models.DateTimeField(null=True)

    loss_limit_cents = models.BigIntegerField(null=True)
    next_limit_cents = models.BigIntegerField(null=True)
    next_limit_at = models.DateTimeField(
        null=True, help_text="When a looser limit, or none, holds."
    )
    loss_day = models.DateField(null=True)
    loss_cents = models.BigIntegerField(default=0, help_text="Net, of the hands ended that day.")

    sitting_began_at = models.DateTimeField(null=True)
    played_at = models.DateTimeField(null=True, help_text="Their last deal or decision.")
    sitting_net_cents = models.BigIntegerField(default=0, help_text="Of the hands ended in it.")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(balance_cents__gte=0), name="wallet_not_negative")
        ]

    def __str__(self) -> str:
        return f"Wallet of player {self.pk}"

    @cached_property
    def closed_until(self) -> datetime | None:
        """Give the time until which the books are closed to new transfers.

        `ledger.lock` reads it together with this row, which saves each bet a query.
        """
        return Books.objects.values_list("closed_until", flat=True).first()

    def limit_cents(self, at: datetime | None = None) -> int | None:
        is_due = self.next_limit_at and self.next_limit_at <= (at or timezone.now())
        return self.next_limit_cents if is_due else self.loss_limit_cents

    def lost_cents(self, at: datetime | None = None) -> int:
        """Give the net loss in the gaming day that contains `at`, by default today.

        A clock that lags another machine's does not start the count afresh.
        """
        at = at or timezone.now()
        if self.loss_day is None or self.loss_day < gaming_day.of(at):
            return 0
        if self.loss_day <= gaming_day.of(at + CLOCKS_MAY_DIFFER):
            return self.loss_cents
        # The count was last kept under a clock that ran ahead, so the ledger is asked instead.
        day = gaming_day.moment(gaming_day.of(at)), gaming_day.end(at)
        play = self.transfers.filter(
            made_at__gte=day[0],
            made_at__lt=day[1],
            kind__in=[TransferKind.STAKE, TransferKind.PAYOUT, TransferKind.REFUND],
        )
        return -int(play.aggregate(cents=Sum("amount_cents", default=0))["cents"])

    def sitting(self, at: datetime | None = None) -> "Sitting | None":
        """Give the stretch of play that is going on, on any device, or None if there is none."""
        at = at or timezone.now()
        if (
            not (self.played_at and self.sitting_began_at)
            or abs(at - self.played_at) >= SITTING_ENDS_AFTER
        ):
            return None
        return Sitting(
            self.sitting_began_at, self.played_at + SITTING_ENDS_AFTER, self.sitting_net_cents
        )

    @property
    def is_loosening(self) -> bool:
        return bool(self.next_limit_at and self.next_limit_at > timezone.now())

    @property
    def is_timed_out(self) -> bool:
        return bool(self.timed_out_until and self.timed_out_until > timezone.now())


class Exclusion(models.Model):
    """A time-out that outlives its account. The address is kept only as a keyed hash."""

    address_hash = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Time-out until {self.until}"


class Token(models.Model):
    """A personal API token, stored as its SHA-256."""

    player = models.ForeignKey(User, models.PROTECT, related_name="tokens", db_index=False)
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, help_text="To within an hour.")

    class Meta:
        ordering = ["made_at"]
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_token_a_name")]

    def __str__(self) -> str:
        return self.name


class TransferKind(models.TextChoices):
    GRANT = "grant"
    REFILL = "refill"
    STAKE = "stake"
    PAYOUT = "payout"
    REFUND = "refund"
    ADJUSTMENT = "adjustment"
    CLOSURE = "closure"


RARE_KINDS = [
    kind.value for kind in TransferKind if kind not in (TransferKind.STAKE, TransferKind.PAYOUT)
]


class Transfer(models.Model):
    """Money between a wallet and the house. A positive amount goes to the player."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="transfers", db_index=False)
    key = models.CharField(max_length=80)
    kind = models.CharField(max_length=16, choices=TransferKind)
    amount_cents = models.BigIntegerField()
    balance_after_cents = models.BigIntegerField()
    made_at = models.DateTimeField(db_index=True)

    guard = Guard()

    class Meta:
        # With the amount in it, a wallet's transfers are summed without reading their rows.
        indexes = [
            models.Index(fields=["wallet", "made_at", "amount_cents"], name="statement"),
            # SQLite sees that such an index serves one kind only if the kinds are joined by OR.
            models.Index(
                fields=["kind", "made_at"],
                condition=Q(*(("kind", kind) for kind in RARE_KINDS), _connector=Q.OR),
                name="rare_transfers",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["key"], name="transfer_key_unique"),
            models.CheckConstraint(condition=~Q(amount_cents=0), name="transfer_not_zero"),
            models.CheckConstraint(
                condition=Q(balance_after_cents__gte=0), name="transfer_never_overdraws"
            ),
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def balance_before_cents(self) -> int:
        return self.balance_after_cents - self.amount_cents


class Action(models.TextChoices):
    ADJUSTED = "adjusted", "Balance adjusted"
    WALLET_REPAIRED = "wallet_repaired", "Wallet set back to its ledger"
    SUSPENDED = "suspended", "Player suspended"
    REINSTATED = "reinstated", "Player reinstated"
    HAND_FINISHED = "hand_finished", "Open hand finished"
    SECOND_FACTOR_RESET = "second_factor_reset", "Second factor reset"
    APPOINTED = "appointed", "Role changed"
    ACCESS_RECOVERED = "access_recovered", "Manager’s access recovered"
    TABLE_PUBLISHED = "table_published", "Pay table published"
    GAME_CLOSED = "game_closed", "Game closed"
    GAME_REOPENED = "game_reopened", "Game reopened"
    WIN_REVIEWED = "win_reviewed", "Large win reviewed"
    FINDING_REVIEWED = "finding_reviewed", "Finding reviewed"
    AUDIT_BEGUN = "audit_begun", "Audit begun"
    AUDIT_MAILED = "audit_mailed", "Audit mailed again"
    EXPORTED = "exported", "List downloaded"
    RESTORED = "restored", "Backup restored"
    REKEYED = "rekeyed", "Dealing key changed"
    SECRET_KEY_CHANGED = "secret_key_changed", "Secret key changed"
    CLOCK_REWOUND = "clock_rewound", "Records rewound after a wrong clock"
    GUARDS_PUT_BACK = "guards_put_back", "Missing guards put back"
    LIMIT_SET = "limit_set", "Loss limit changed"
    TIMED_OUT = "timed_out", "Time-out begun"
    ACCOUNT_CLOSED = "account_closed", "Account closed"
    SIGN_IN_FAILED = "sign_in_failed", "Sign-in failed"


class Event(models.Model):
    """A log entry: who did what, to whom and why. Commands and strangers have no actor."""

    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    action = models.CharField(max_length=24, choices=Action)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="events")
    subject = models.CharField(max_length=80, default="", help_text="A hand, game, day or list.")
    reason = models.TextField(default="")
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)

    guard = Guard()

    class Meta:
        indexes = [models.Index(fields=["action", "made_at"], name="events_by_action")]

    def __str__(self) -> str:
        return self.get_action_display()

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save the event, dating it after any sealed day, whose audit could not report it."""
        sealed = Books.objects.filter(closed_until__gt=self.made_at)
        self.made_at = sealed.values_list("closed_until", flat=True).first() or self.made_at
        super().save(*args, **kwargs)


class OutgoingMail(models.Model):
    """A mail to a player. It is deleted once sent, and emptied if it is given up."""

    encrypted = models.TextField()
    posted_at = models.DateTimeField(default=timezone.now)
    send_after = models.DateTimeField(default=timezone.now, help_text="It is also the lease.")
    failures = models.IntegerField(default=0)
    is_address_at_fault = models.BooleanField(default=False, help_text="In the last failure.")
    given_up_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Mail posted at {self.posted_at}"


class Invitation(models.Model):
    """A link that makes the first operator. It is stored hashed, and deleted when used."""

    token_hash = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "Invitation for the first operator"
