"""A tournament, its entries, and the permanent record of how they finished."""

import secrets
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from core import gaming_day
from core.guards import Guard
from core.money import brief_dollars
from games.engine import GAMES, Rules, Wager

MOST_HANDS, MOST_ENTRANTS, MOST_PRIZES = 1000, 500, 5
MOST_MINUTES = 7 * 24 * 60
# These cannot be mistaken for each other on a projector, and with no vowel they spell no word.
_CODE_CHARACTERS = "bcdfghjkmnpqrstvwxz2346789"


def new_code() -> str:
    return "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(6))


class Stage(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    ENDED = "ended"  # but the host may still remove an entrant
    FINAL = "final"


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def not_ended(self) -> "TournamentQuerySet":
        return self.exclude(ends_at__lte=timezone.now()).filter(confirmed_at=None)


class Series(models.Model):
    """A tournament that is held each week. When one has ended, the worker makes the next."""

    first_starts_at = models.DateTimeField()
    minutes = models.IntegerField(help_text="As planned, whatever the host adds to one of them.")
    week = models.IntegerField(default=0, help_text="Of its latest tournament, from 0.")
    is_stopped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Series {self.pk}"

    def start_in(self, week: int) -> datetime:
        """Give a week's start, at the same time on the site's clock, in summer and in winter."""
        first = self.first_starts_at.astimezone(timezone.get_default_timezone())
        return gaming_day.moment(first.date() + timedelta(weeks=week), first.time())


class Tournament(models.Model):
    """Everyone plays the same number of hands at the same bet. Each change locks this row."""

    code = models.CharField(max_length=6, unique=True, default=new_code)
    name = models.CharField(max_length=60)
    game = models.CharField(max_length=32)
    unit_cents = models.BigIntegerField()
    units = models.SmallIntegerField()
    lines = models.SmallIntegerField(default=1)
    hands = models.IntegerField()
    minutes = models.IntegerField(help_text="How long it runs, once it has started.")
    starts_at = models.DateTimeField(null=True, help_text="Null until the host starts it.")
    ends_at = models.DateTimeField(null=True)
    prizes_cents = models.JSONField(default=list, help_text="By place, on the winnings board.")
    waives_the_code = models.BooleanField(default=False, help_text="The site's sign-up code.")
    is_listed = models.BooleanField(default=False, help_text="In the lobby, until it ends.")
    series = models.ForeignKey(Series, models.PROTECT, "tournaments", null=True)
    made_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True)

    objects = TournamentQuerySet.as_manager()
    guard = Guard(
        open_while="OLD.confirmed_at IS NULL",
        open_columns=("minutes", "starts_at", "ends_at", "confirmed_at", "is_listed"),
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def rules(self) -> Rules[Any, Any]:
        return GAMES[self.game]

    @property
    def wager(self) -> Wager:
        """Every hand's wager. Each entrant chooses whether to add a side bet."""
        return Wager(self.unit_cents, self.units, self.lines)

    @wager.setter
    def wager(self, wager: Wager) -> None:
        self.unit_cents, self.units, self.lines, _side_bet = wager

    @property
    def full_stake_cents(self) -> int:
        return self.rules.full_stake_cents(self.wager)

    @property
    def big_win_cents(self) -> int:
        """The least payout that the board shows: eight times the bet, or on several lines three."""
        return self.wager.cents * (8 if self.lines == 1 else 3)

    @property
    def bet_in_words(self) -> str:
        """The bet as a player would place it: "a $5 ante", or "5 × 25¢ on 3 lines"."""
        unit = brief_dollars(self.unit_cents)
        if len(self.rules.columns) == 1:
            # Translators: This goes into several sentences, so choose a form with no article.
            return _("a %(ante)s ante") % {"ante": unit}
        bet = f"{self.units} × {unit}"
        if self.lines == 1:
            return bet
        on_lines = ngettext("%(bet)s on %(lines)s line", "%(bet)s on %(lines)s lines", self.lines)
        return on_lines % {"bet": bet, "lines": self.lines}

    def stage_at(self, at: datetime) -> Stage:
        if self.confirmed_at:
            return Stage.FINAL
        if self.ends_at and self.ends_at <= at:
            return Stage.ENDED
        return Stage.RUNNING if self.starts_at and self.starts_at <= at else Stage.WAITING

    @property
    def stage(self) -> Stage:
        return self.stage_at(timezone.now())

    @property
    def has_ended(self) -> bool:
        return self.stage in (Stage.ENDED, Stage.FINAL)


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, "entries", db_index=False)
    player = models.ForeignKey(User, models.PROTECT, "entries")
    number = models.IntegerField(help_text="In order of entering, from 1.")
    entered_at = models.DateTimeField()
    removed_for = models.TextField(default="", help_text="The host's reason, if they removed it.")
    final_name = models.CharField(
        max_length=30, default="", help_text="The display name, as the standings became final."
    )
    chosen_at = models.DateTimeField(null=True, help_text="When its player last chose to play it.")

    guard = Guard(open_while="FALSE", free_columns=("removed_for", "final_name", "chosen_at"))

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player"),
            models.UniqueConstraint(fields=["tournament", "number"], name="entries_in_sequence"),
        ]

    def __str__(self) -> str:
        return f"Player {self.number}"

    @property
    def has_left(self) -> bool:
        return hasattr(self, "departure")


class Departure(models.Model):
    """An entrant's leaving, which is for good. No hand that is dealt from then on counts."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="departure")
    left_at = models.DateTimeField()

    guard = Guard()

    def __str__(self) -> str:
        return f"{self.entry} left"


class Score(models.Model):
    """How an entrant stands so far, so that no board has to read their hands.

    It can be worked out again from those hands, as it is while it is missing. The final standings
    never come from here.
    """

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="score")
    dealt = models.IntegerField(default=0)
    hands = models.IntegerField(default=0, help_text="Played to their end, in time.")
    own_hands = models.IntegerField(default=0, help_text="Those that the house did not finish.")
    score_cents = models.BigIntegerField(default=0)
    big_win_at = models.DateTimeField(null=True, help_text="The end of their latest big win.")
    hands_graded = models.IntegerField(default=0)
    cost_microcents = models.BigIntegerField(default=0, help_text="Of the graded hands.")

    def __str__(self) -> str:
        return f"The score of entry {self.pk}"


class UngradedTurn(models.Model):
    """A hand that is in a `Score`, to which the worker has yet to add its decision's cost."""

    score = models.ForeignKey(Score, models.CASCADE, related_name="ungraded")
    hand_id = models.UUIDField()

    def __str__(self) -> str:
        return f"Hand {self.hand_id}, to be graded"


class Result(models.Model):
    """An entrant's row of the final standings."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="result")
    place = models.IntegerField()
    hands = models.IntegerField()
    score_cents = models.BigIntegerField()
    skill_place = models.IntegerField(null=True)
    cost_microcents = models.BigIntegerField()
    prize_cents = models.BigIntegerField(help_text="As paid. A closed account is paid nothing.")

    guard = Guard()

    def __str__(self) -> str:
        return f"Place {self.place}"
