"""What the worker notes of graded hands, so that no page of the club has to read a history."""

from django.db import models

from accounts.models import User
from games.engine import GAMES
from games.models import Hand
from games.translation import translated


class TrophyCase(models.Model):
    """A player's trophies in one game."""

    player = models.ForeignKey(User, models.PROTECT, related_name="trophy_cases", db_index=False)
    game = models.CharField(max_length=32)
    firsts = models.JSONField(default=dict, help_text="The id of the hand that won each, by code.")
    run = models.IntegerField(default=0, help_text="Best plays since their last mistake.")
    longest_run = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_case_a_game")]

    def __str__(self) -> str:
        return f"Trophies of player {self.player_id} in {self.game}"


class RareHand(models.Model):
    """The rarest line of a hand of the last week. It goes once its player has made one as rare."""

    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="+")
    player = models.ForeignKey(User, models.PROTECT, related_name="+")
    game = models.CharField(max_length=32)
    category = models.CharField(max_length=24)
    cards = models.CharField(max_length=14)
    one_in = models.FloatField(help_text="Its odds, under the hand's own pay table.")
    ended_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["one_in", "ended_at"], name="rarest_hands")]

    def __str__(self) -> str:
        return f"Rare hand {self.pk}"

    @property
    def game_name(self) -> str:
        return GAMES[self.game].name

    @property
    def label(self) -> str:
        return translated(GAMES[self.game].labels[self.category])
