"""Stored odds and daily totals. They follow from the hands: `casino regrade` makes them again."""

from django.db import models

from accounts.models import User
from games.models import PayTable, Restart

# The first three tables keep their released names, by which backups are restored.


class Pricing(models.Model):
    """A pay table's exact odds with best play, kept so that each process need not solve it."""

    pay_table = models.OneToOneField(PayTable, models.PROTECT, primary_key=True, related_name="+")
    columns = models.JSONField()

    class Meta:
        db_table = "coach_pricing"

    def __str__(self) -> str:
        return f"Odds of pay table {self.pk}"


class Total(models.Model):
    """The totals of the settled hands of one gaming day, pay table and wager.

    What is expected is exact for the cards dealt and the decisions made.
    """

    date = models.DateField()
    pay_table = models.ForeignKey(PayTable, models.PROTECT, related_name="+", db_index=False)
    wager_cents = models.BigIntegerField()
    coins = models.SmallIntegerField()

    hands = models.BigIntegerField(default=0)
    staked_cents = models.BigIntegerField(default=0)
    paid_cents = models.BigIntegerField(default=0)
    expected_net_microcents = models.BigIntegerField(default=0)
    variance = models.FloatField(default=0, help_text="Of the net result, in square cents.")
    hits = models.JSONField(default=dict, help_text="By the code of each ending.")
    expected_hits = models.JSONField(default=dict)

    class Meta:
        db_table = "coach_total"
        constraints = [
            models.UniqueConstraint(
                fields=["date", "pay_table", "wager_cents", "coins"], name="one_total_a_wager"
            )
        ]

    def __str__(self) -> str:
        return f"Totals of {self.date}"


class PlayerTotal(models.Model):
    """The totals of one player's settled hands on one gaming day."""

    player = models.ForeignKey(User, models.PROTECT, related_name="totals", db_index=False)
    date = models.DateField()

    hands = models.BigIntegerField(default=0)
    staked_cents = models.BigIntegerField(default=0)
    paid_cents = models.BigIntegerField(default=0)

    class Meta:
        db_table = "coach_playertotal"
        constraints = [models.UniqueConstraint(fields=["player", "date"], name="one_total_a_day")]
        indexes = [models.Index(fields=["date", "player"], name="players_of_a_day")]

    def __str__(self) -> str:
        return f"Totals of player {self.player.pk} on {self.date}"


class Recount(Restart):
    """While this exists, the totals are being cleared, and none is stored."""
