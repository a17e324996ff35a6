"""The grades of players' decisions. They follow from the hands, and can be made again."""

from django.db import models
from django.db.models import Q

from accounts.models import User
from casino.common.money import dollars
from games.models import Hand
from games.reporting import models as _reporting_models  # noqa: F401  # they belong to this app
from games.reporting.play_totals import MICRO


class Grade(models.Model):
    """The grade of one decision: what it cost on average, compared with the best play.

    It also carries the player's totals in the game so far, like the balance on a statement. So the
    last row is their statistics and any few rows a chart, however much they have played.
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
    """A single row that marks a regrade. While it exists, grades are cleared and none is stored."""

    last_hand_id = models.UUIDField(null=True, help_text="Hands up to this one are ungraded again.")

    def __str__(self) -> str:
        return f"Regrade, up to hand {self.last_hand_id}"
