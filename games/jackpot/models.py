"""The jackpot's meter, and the permanent record of every cent that has moved it."""

from django.db import models
from django.db.models import F, Q

from accounts.models import User
from core.guards import Guard
from games.engine import jackpot
from games.engine.caribbean_stud import Category
from games.engine.jackpot import HOUSE_TERMS, SideBet, Terms
from games.models import Hand


class WithTerms(models.Model):
    """The columns of `Terms`, and their version, which is 0 until a manager publishes others."""

    terms_version = models.IntegerField(default=0)
    contribution_cents = models.BigIntegerField(default=HOUSE_TERMS.contribution_cents)
    floor_cents = models.BigIntegerField(default=HOUSE_TERMS.floor_cents)
    four_of_a_kind_cents = models.BigIntegerField(default=HOUSE_TERMS.four_of_a_kind_cents)
    full_house_cents = models.BigIntegerField(default=HOUSE_TERMS.full_house_cents)
    flush_cents = models.BigIntegerField(default=HOUSE_TERMS.flush_cents)

    class Meta:
        abstract = True

    @property
    def terms(self) -> Terms:
        return Terms._make(getattr(self, name) for name in Terms._fields)


class Meter(WithTerms):
    """The meter as it stands, in a single row. Locking this row is the meter's lock."""

    cents = models.BigIntegerField(default=jackpot.FIRST_METER_CENTS)
    last_number = models.BigIntegerField(default=0, help_text="Of the last MeterRow.")
    moved_at = models.DateTimeField(null=True)
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return "The jackpot's meter"


class MeterRow(WithTerms):
    """One movement of the meter: a side bet or, if it has no hand, the publishing of new terms.

    The amounts are those of `games.engine.jackpot.Movement`.
    """

    number = models.BigIntegerField(primary_key=True)
    made_at = models.DateTimeField(db_index=True)
    hand = models.OneToOneField(Hand, models.PROTECT, null=True, related_name="side_bet")
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="side_bets")
    category = models.CharField(max_length=24, default="")
    meter_cents = models.BigIntegerField()
    payout_cents = models.BigIntegerField()
    taken_cents = models.BigIntegerField()
    top_up_cents = models.BigIntegerField()
    closing_cents = models.BigIntegerField()

    guard = Guard()
    stake_cents = jackpot.STAKE_CENTS

    class Meta:
        indexes = [
            models.Index(fields=["number"], condition=Q(payout_cents__gt=0), name="side_prizes"),
            models.Index(fields=["number"], condition=Q(taken_cents__gt=0), name="jackpots"),
            models.Index(fields=["player", "payout_cents"], name="side_bets_of_a_player"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(closing_cents__gte=F("meter_cents")) | Q(taken_cents__gt=0),
                name="only_a_prize_lowers_the_meter",
            )
        ]

    def __str__(self) -> str:
        return f"Row {self.number} of the meter"

    @property
    def record(self) -> SideBet:
        return SideBet(self.payout_cents, self.meter_cents, self.terms_version, self.terms)

    @property
    def category_label(self) -> str:
        return next((each.label for each in Category if each == self.category), self.category)


class NamedWin(models.Model):
    """A winner's agreement that the table may hear their display name."""

    row = models.OneToOneField(MeterRow, models.PROTECT, primary_key=True, related_name="named")

    def __str__(self) -> str:
        return f"The winner of row {self.pk} may be named"
