"""Wallets, and the ledger of transfers between them and the house."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models import Q, Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User
from core import gaming_day
from core.guards import Guard

CLOCKS_MAY_DIFFER = timedelta(minutes=5)
SITTING_ENDS_AFTER = timedelta(minutes=30)  # a pause this long ends a sitting


class Sitting(NamedTuple):
    began_at: datetime
    ends_at: datetime
    net_cents: int


class Books(models.Model):
    """A single row, which says how far the audit has closed the ledger to new transfers."""

    closed_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Books closed until {self.closed_until}"

    @classmethod
    def first_open_time(cls, since: datetime) -> datetime:
        """Give this time or, if it is in a sealed day, the end of the last of those."""
        return max(since, cls.objects.values_list("closed_until", flat=True).first() or since)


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
            kind__in=[*_FREQUENT_KINDS, TransferKind.REFUND],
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


class TransferKind(models.TextChoices):
    GRANT = "grant", _("Grant")
    REFILL = "refill", _("Refill")
    STAKE = "stake", _("Stake")
    PAYOUT = "payout", _("Payout")
    REFUND = "refund", _("Refund")
    SIDE_BET = "side_bet", _("Side bet")
    SIDE_PRIZE = "side_prize", _("Side prize")
    PRIZE = "prize", _("Tournament prize")
    ADJUSTMENT = "adjustment", _("Adjustment")
    CLOSURE = "closure", _("Closure")


_FREQUENT_KINDS = [
    TransferKind.STAKE,
    TransferKind.PAYOUT,
    TransferKind.SIDE_BET,
    TransferKind.SIDE_PRIZE,
]
RARE_KINDS = [kind.value for kind in TransferKind if kind not in _FREQUENT_KINDS]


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
