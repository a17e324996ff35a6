"""People, and what they sign in with."""

from typing import ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from core.microseconds import to_microseconds


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def known_as(self, name_or_address: str) -> "User | None":
        field = "email" if "@" in name_or_address else "username"
        return self.filter(**{f"{field}__iexact": name_or_address.strip()}).first()


class Audience(models.TextChoices):
    """Who may read a player's name in the lobby and on the club page.

    It is who could see those pages when the player agreed, so opening the site names nobody anew.
    """

    NOBODY = "nobody"
    MEMBERS = "members"
    ANYONE = "anyone"


class User(AbstractUser):
    # ASCII only: SQLite folds no other case, and look-alike letters would let one name pass
    # for another. No @ either, so that a name is never taken for an address at sign-in.
    username = models.CharField(
        max_length=30,
        unique=True,
        validators=[
            RegexValidator(
                r"\A[A-Za-z0-9_][A-Za-z0-9_.+-]*\Z",
                gettext_lazy(
                    "Use the letters A to Z, digits and _ . + - only, "
                    "starting with a letter or digit."
                ),
            )
        ],
    )
    email = models.EmailField("email address")

    time_zone = models.CharField(max_length=64, default="", help_text="Empty: as their device.")
    language = models.CharField(max_length=16, default="", help_text="Empty: as their browser.")
    browser_language = models.CharField(
        max_length=16, default="", help_text="At their last sign-in, for mail that others cause."
    )
    is_simulated = models.BooleanField(default=False)
    display_name = models.CharField(max_length=30, default="", help_text="Never used to sign in.")
    is_name_locked = models.BooleanField(default=False, help_text="By an operator.")
    named_to = models.CharField(max_length=8, choices=Audience, default=Audience.NOBODY)
    is_guest = models.BooleanField(default=False, help_text="Known only by one browser's sign-in.")
    guest_key_hash = models.CharField(
        max_length=64, default="", db_index=True, help_text="Of the secret in a guest's browser."
    )
    days_away = models.IntegerField(default=0, help_text="That the site ran without this guest.")
    visited_at = models.DateTimeField(null=True, help_text="A guest's last visit, to the hour.")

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
    def shown_name(self) -> str:
        return self.display_name or (gettext("Guest") if self.is_guest else self.username)

    @property
    def identity(self) -> str:
        """Give a lasting name for this account. Its id is not one: a restore frees ids again."""
        return f"{self.pk}-{to_microseconds(self.date_joined)}"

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


class Exclusion(models.Model):
    """A time-out that outlives its account, under a hash of its address or of its identity."""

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


class Invitation(models.Model):
    """A link that makes the first operator. It is stored hashed, and deleted when used."""

    token_hash = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "Invitation for the first operator"
