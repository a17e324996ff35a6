"""What a manager chooses to make the site their own."""

from django.db import models

from casino.common.guards import Guard

DEFAULT_NAME = "Casino"
DEFAULT_AMOUNT_CENTS = 1000_00


class Branding(models.Model):
    """The site's name, welcome and logo, in a single row. A new site has none, and the defaults."""

    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    welcome = models.TextField(default="")
    logo = models.BinaryField(default=b"", help_text="A square PNG that the site encoded itself.")
    logo_digest = models.CharField(max_length=16, default="", help_text="It goes in its address.")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Branding":
        return cls.objects.defer("logo").first() or cls(pk=1)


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
