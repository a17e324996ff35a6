"""What makes a site its own: what a manager chooses, and what it knows of itself."""

from django.conf import settings
from django.db import models

from core.guards import Guard

DEFAULT_NAME = "Casino"
DEFAULT_AMOUNT_CENTS = 1000_00


class Branding(models.Model):
    """What a manager chooses for the site, in a single row. A new site has none, and defaults."""

    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    welcome = models.TextField(default="")
    logo = models.BinaryField(default=b"", help_text="A square PNG that the site encoded itself.")
    logo_digest = models.CharField(max_length=16, default="", help_text="It goes in its address.")
    is_by_invitation = models.BooleanField(default=False)
    announcement = models.TextField(default="")
    contact = models.TextField(default="")
    privacy_notice = models.TextField(default="")
    imprint = models.TextField(default="")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Branding":
        return cls.objects.defer("logo", "privacy_notice", "imprint").first() or cls(pk=1)

    @property
    def is_private(self) -> bool:
        return self.is_by_invitation or bool(settings.CASINO_SIGNUP_CODE)

    @property
    def takes_guests(self) -> bool:
        chosen: bool | None = settings.CASINO_GUESTS
        return not self.is_private if chosen is None else chosen


class StartingMoney(models.Model):
    """What a new player gets and what a refill brings a balance up to, from one moment on.

    Old rows stay, because the audit checks each grant and refill by the one then in force.
    """

    starts_at = models.DateTimeField(unique=True)
    grant_cents = models.BigIntegerField(default=DEFAULT_AMOUNT_CENTS)
    refill_cents = models.BigIntegerField(default=DEFAULT_AMOUNT_CENTS)

    guard = Guard()

    def __str__(self) -> str:
        return f"Amounts from {self.starts_at}"


class Installation(models.Model):
    """What a site knows of itself, in a single row. Backups keep it, so it outlives a machine."""

    mark = models.CharField(max_length=8, help_text="Tells it from other sites on one computer.")
    time_zone = models.CharField(max_length=64, default="UTC")
    link_salt = models.CharField(
        max_length=32, default="account", help_text="A new one ends every confirmation link."
    )
    join_address = models.CharField(max_length=45, default="", help_text="Chosen for QR codes.")
    last_ran_on = models.DateField(null=True, help_text="The last day counted against guests.")
    backed_up_at = models.DateTimeField(null=True)
    backup_trouble = models.TextField(default="", help_text="Why the last daily backup failed.")

    def __str__(self) -> str:
        return f"Site {self.mark}"
