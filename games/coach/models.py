"""Everything here is derived from hands and pay tables, and can be thrown away and made again."""

from django.db import models
from django.db.models import Q

from accounts.models import User
from accounts.money import dollars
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

    @property
    def cost(self) -> str:
        cents = self.cost_microcents / MICRO
        return dollars(round(cents)) if cents >= 99.5 else f"{cents:.2g}¢"


class Regrade(models.Model):
    """While this single row exists, the old grades are being cleared and no new one is stored."""

    last_hand_id = models.UUIDField(null=True, help_text="Hands up to this one are ungraded again.")

    def __str__(self) -> str:
        return f"Regrade, up to hand {self.last_hand_id}"


class Total(models.Model):
    """The settled hands of one gaming day, pay table and wager.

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
    hits = models.JSONField(default=list, help_text="For each ending, in the solver's order.")
    expected_hits = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["date", "pay_table", "wager_cents", "coins"], name="one_total_a_wager"
            )
        ]

    def __str__(self) -> str:
        return f"Totals of {self.date}"


class PlayerTotal(models.Model):
    """One player's settled hands of one gaming day."""

    player = models.ForeignKey(User, models.PROTECT, related_name="totals", db_index=False)
    date = models.DateField()

    hands = models.BigIntegerField(default=0)
    staked_cents = models.BigIntegerField(default=0)
    paid_cents = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "date"], name="one_total_a_day")]
        indexes = [models.Index(fields=["date", "player"], name="players_of_a_day")]

    def __str__(self) -> str:
        return f"Totals of player {self.player_id} on {self.date}"
