from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as BaseUserManager
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models import Q
from django.db.models.functions import Lower

from accounts.guards import Guard


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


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

    is_simulated = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case"),
            models.UniqueConstraint(
                Lower("email"), condition=~Q(email=""), name="email_unique_in_any_case"
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        """However a user is made, the wallet and its grant are made with them."""
        from accounts import ledger

        is_new = self._state.adding
        with transaction.atomic():
            super().save(*args, **kwargs)
            if is_new:
                ledger.open_wallet(self)


class Wallet(models.Model):
    """A player's balance. Only `accounts.ledger` changes it."""

    player = models.OneToOneField(User, models.PROTECT, primary_key=True)
    balance_cents = models.BigIntegerField(default=0)
    refilled_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(balance_cents__gte=0), name="wallet_not_negative")
        ]

    def __str__(self) -> str:
        return f"Wallet of player {self.pk}"


class Kind(models.TextChoices):
    GRANT = "grant"
    REFILL = "refill"
    STAKE = "stake"
    PAYOUT = "payout"
    REFUND = "refund"
    ADJUSTMENT = "adjustment"


class Transfer(models.Model):
    """Money between a wallet and the house. A positive amount goes to the player."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="transfers", db_index=False)
    key = models.CharField(max_length=80)
    kind = models.CharField(max_length=16, choices=Kind)
    amount_cents = models.BigIntegerField()
    balance_after_cents = models.BigIntegerField()
    made_at = models.DateTimeField(db_index=True)

    guard = Guard()

    class Meta:
        # With the amount in it, a wallet's transfers are summed without reading their rows.
        indexes = [models.Index(fields=["wallet", "made_at", "amount_cents"], name="statement")]
        constraints = [
            models.UniqueConstraint(fields=["key"], name="transfer_key_unique"),
            models.CheckConstraint(condition=~Q(amount_cents=0), name="transfer_not_zero"),
            models.CheckConstraint(
                condition=Q(balance_after_cents__gte=0), name="transfer_never_overdraws"
            ),
        ]

    def __str__(self) -> str:
        return self.key


class Invitation(models.Model):
    """A link that makes the first operator. It is stored hashed, and deleted when used."""

    token_hash = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "Invitation for the first operator"
