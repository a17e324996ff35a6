"""What the coach keeps: grades and strategy cards, which can be made again, and quizzes."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from core.money import dollars, with_cent_sign
from core.numbers import localized
from games.engine import GAMES
from games.models import Game, Hand, PayTable, Restart
from games.my_machines.models import OwnMachine
from games.payouts.play_totals import MICRO


def format_cost(microcents: int) -> str:
    cents = microcents / MICRO
    if cents >= 99.5:
        return dollars(round(cents))
    return with_cent_sign(localized(f"{cents:.2g}"))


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
        return format_cost(self.cost_microcents)


class Regrade(Restart):
    """While this exists, the grades are being cleared, and none is stored."""


class CardFailure(models.TextChoices):
    TOO_MANY_CHOICES = "too_many_choices"
    GAVE_UP = "gave_up"


class StoredCards(models.Model):
    """The strategy cards of one column of a pay table. Until made or failed, they are work."""

    key = models.CharField(max_length=32, unique=True, help_text="A digest of the column.")
    game = models.CharField(max_length=32)
    terms = models.JSONField()
    coins = models.SmallIntegerField()
    cards = models.JSONField(null=True)
    asked_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="For a table of their own."
    )
    asked_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(default=timezone.now)
    tries = models.SmallIntegerField(default=0)
    failure = models.CharField(max_length=16, choices=CardFailure, default="")

    def __str__(self) -> str:
        return f"Strategy cards {self.key}"


class QuizKind(models.TextChoices):
    DRILL = "drill"
    TEST = "test"
    DAILY = "daily"


class Quiz(models.Model):
    """A player's run of questions, with nothing at stake. A drill never ends.

    `topic` tells a player's quizzes of one kind and game apart: what a drill is about, a test's
    number, or the day of a daily challenge.
    """

    player = models.ForeignKey(User, models.PROTECT, related_name="quizzes", db_index=False)
    game = models.CharField(max_length=32)
    machine = models.ForeignKey(
        OwnMachine, models.CASCADE, null=True, related_name="quizzes", help_text="Or the site's."
    )
    terms = models.JSONField(null=True, help_text="The machine's table when a test began.")
    best_net = models.CharField(max_length=80, default="", help_text="Of best play under `terms`.")
    kind = models.CharField(max_length=8, choices=QuizKind)
    topic = models.CharField(max_length=120)
    begun_at = models.DateTimeField(default=timezone.now)
    tried = models.IntegerField(default=0)
    right = models.IntegerField(default=0)
    cost = models.FloatField(default=0, help_text="Of all its answers, for each coin or ante.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "game", "kind", "topic"],
                condition=Q(machine=None),
                name="one_quiz_a_topic",
            ),
            models.UniqueConstraint(
                fields=["player", "machine", "kind", "topic"], name="one_quiz_a_topic_and_machine"
            ),
        ]

    def __str__(self) -> str:
        return f"Quiz {self.pk}"


class Question(models.Model):
    """A hand to decide. With no `pay_table`, it is on its quiz's machine, or the house table."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="questions", db_index=False)
    number = models.IntegerField(help_text="From 1. A missed hand is given a later number again.")
    cards = models.CharField(max_length=20)
    pay_table = models.ForeignKey(
        PayTable, models.PROTECT, null=True, related_name="+", db_index=False
    )
    coins = models.SmallIntegerField()
    hand_id = models.UUIDField(null=True, help_text="Of a mistake that the player really made.")
    comeback = models.SmallIntegerField(
        default=0, help_text="1 when it is back after a miss, and 1 more after each right answer."
    )
    decision = models.CharField(max_length=16, default="")
    is_right = models.BooleanField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["quiz", "number"], name="questions_in_sequence")
        ]

    def __str__(self) -> str:
        return f"Question {self.number} of quiz {self.quiz_id}"

    @property
    def table(self) -> Any:
        """The table that it is scored by. A drill follows its machine as that is changed."""
        quiz, rules = self.quiz, GAMES[self.quiz.game]
        if quiz.machine:
            return rules.read_table(quiz.terms) if quiz.terms else quiz.machine.table
        return self.pay_table.read() if self.pay_table else rules.house_table

    @property
    def has_an_earlier_table(self) -> bool:
        """Whether the prizes of its machine, or of the site's game, have changed since."""
        if machine := self.quiz.machine:
            return bool(self.table != machine.table)
        return bool(self.pay_table and self.table != Game.live_table(self.quiz.game).read())


class DailyHands(models.Model):
    """The hands of one gaming day's challenge, which are the same for everyone."""

    date = models.DateField(primary_key=True)
    hands = models.JSONField()

    def __str__(self) -> str:
        return f"The challenge of {self.date}"
