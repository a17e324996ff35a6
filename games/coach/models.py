"""Everything here is derived from hands and pay tables, and can be thrown away and made again."""

from django.db import models
from django.db.models import Q

from accounts.models import User
from games.models import Hand, PayTable

# Expectations are fractions of a cent. They are kept to the nearest millionth.
MICRO = 1_000_000


class Pricing(models.Model):
    """A pay table's exact odds with best play, kept so that each process need not solve it."""

    pay_table = models.OneToOneField(PayTable, models.PROTECT, primary_key=True, related_name="+")
    columns = models.JSONField()

    def __str__(self) -> str:
        return f"Odds of pay table {self.pk}"


class Grade(models.Model):
    """What a decision gave up in expectation, beside the best one.

    It also carries the player's totals in the game so far, like the balance on a statement. So
    the last row is their statistics and any few rows a chart, however much they have played.
    """

    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="grade")
    player = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    game = models.CharField(max_length=32)
    number = models.BigIntegerField(help_text="Counts the player's hands in this game, from 1.")
    cost_microcents = models.BigIntegerField(help_text="Zero only for a best play.")

    total_mistakes = models.BigIntegerField()
    total_net_cents = models.BigIntegerField()
    total_edge_microcents = models.BigIntegerField(
        help_text="Expected of best play, before the deal."
    )
    total_cost_microcents = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "number"], name="grades_in_sequence")
        ]
        indexes = [
            models.Index(
                fields=["player", "cost_microcents"],
                condition=Q(cost_microcents__gt=0),
                name="mistakes_by_cost",
            )
        ]

    def __str__(self) -> str:
        return f"Grade of hand {self.pk}"
