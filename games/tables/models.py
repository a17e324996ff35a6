"""A shared table with the round that it is playing, its players' places, and the ended rounds."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.guards import Guard
from games.engine import Wager
from games.engine.shared_deal import SEATS
from games.models import Hand, PayTable, State

AWAY_AFTER_ROUNDS = 2
SEAT_IS_KEPT_FOR = timedelta(minutes=10)  # without an ante
EVENING_ENDS_AFTER = timedelta(hours=6)  # without a hand at that table
BETWEEN_REACTIONS = timedelta(seconds=3)


class Stage(models.TextChoices):
    ANTES = "antes"
    SEEDS = "seeds"
    DECISIONS = "decisions"


# The clock for antes starts at the first of them.
TIME_FOR: dict[str, timedelta] = {
    Stage.ANTES: timedelta(seconds=15),
    Stage.SEEDS: timedelta(seconds=5),
    Stage.DECISIONS: timedelta(seconds=30),
}


class Reaction(models.TextChoices):
    GOOD_LUCK = "good_luck", _("Good luck!")
    NICE_HAND = "nice_hand", _("Nice hand!")
    WOW = "wow", _("Wow!")
    OUCH = "ouch", _("Ouch!")
    ONE_MORE = "one_more", _("One more?")
    THANKS = "thanks", _("Thanks, all!")


def new_code() -> str:
    return secrets.token_hex(10)


class Table(models.Model):
    """A table, and the round that it is playing. Locking this row is the table's lock."""

    code = models.CharField(max_length=20, unique=True, default=new_code)
    host = models.ForeignKey(User, models.PROTECT, related_name="tables")
    made_at = models.DateTimeField(default=timezone.now)
    is_listed = models.BooleanField(default=False, help_text="In the lobby, until it is empty.")
    version = models.BigIntegerField(default=0, help_text="Goes up with every change.")
    # This is no foreign key, as a backup needs an order in which each row follows what it names.
    last_round_number = models.IntegerField(null=True, help_text="Of the last that was dealt.")

    round_number = models.IntegerField(default=1)
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.ANTES)
    closes_at = models.DateTimeField(null=True, db_index=True)
    salt = models.BinaryField(max_length=32)
    commitment = models.CharField(max_length=64, unique=True)
    terms = models.JSONField(default=dict, help_text="Those in force at the first ante.")
    seed_hashes = models.JSONField(default=dict, help_text="By seat, once the antes have closed.")
    called_off = models.CharField(max_length=24, default="", help_text="Why the last had no deal.")

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(is_listed=True), name="listed_tables")]

    def __str__(self) -> str:
        return f"Table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    def seated(self) -> QuerySet["Place"]:
        return Place.objects.filter(table=self.pk, seat__isnull=False).order_by("seat")

    def start_the_clock(self) -> None:
        self.closes_at = timezone.now() + TIME_FOR[self.stage]


class Place(models.Model):
    """A player's place at a table that they have sat at. While they are up, it has no seat."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="places", db_index=False)
    player = models.ForeignKey(User, models.PROTECT, related_name="places")
    seat = models.SmallIntegerField(null=True)
    is_sent_away = models.BooleanField(default=False)
    active_at = models.DateTimeField(help_text="When they sat down, or last put up an ante.")
    missed_rounds = models.SmallIntegerField(default=0)
    refusal = models.CharField(max_length=24, default="", help_text="Why they were last left out.")
    refused_in = models.IntegerField(default=0, help_text="The number of that round.")

    # The ante that is up. At the deal it becomes a hand, and these are as `NO_ANTE` again.
    ante_cents = models.BigIntegerField(null=True)
    side_bet = models.BooleanField(default=False)
    seed_hash = models.CharField(max_length=64, default="")
    client_seed = models.CharField(max_length=64, default="")

    reaction = models.CharField(max_length=16, choices=Reaction, default="")
    reacted_at = models.DateTimeField(null=True)
    played_at = models.DateTimeField(null=True, help_text="When their last hand here ended.")
    net_cents = models.BigIntegerField(default=0, help_text="Of the evening of that hand.")

    class Meta:
        indexes = [
            models.Index(fields=["active_at"], condition=Q(seat__isnull=False), name="seats_taken")
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_place_a_table"),
            models.UniqueConstraint(fields=["table", "seat"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(seat__isnull=False), name="one_table_at_a_time"
            ),
            models.CheckConstraint(
                condition=Q(seat=None) | Q(seat__range=(1, SEATS), is_sent_away=False),
                name="six_seats_and_none_for_those_sent_away",
            ),
        ]

    def __str__(self) -> str:
        return f"Place of player {self.player_id} at table {self.table_id}"

    @property
    def wager(self) -> Wager:
        return Wager(self.ante_cents or 0, side_bet=self.side_bet)

    @property
    def is_away(self) -> bool:
        return self.missed_rounds >= AWAY_AFTER_ROUNDS

    @property
    def evening_net_cents(self) -> int:
        is_going_on = self.played_at and timezone.now() - self.played_at < EVENING_ENDS_AFTER
        return self.net_cents if is_going_on else 0


NO_ANTE: dict[str, Any] = {
    "ante_cents": None,
    "side_bet": False,
    "seed_hash": "",
    "client_seed": "",
}


class Round(models.Model):
    """The permanent record of a round that was dealt. It is written as its hands end."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds", db_index=False)
    number = models.IntegerField(help_text="A round that was never dealt leaves a gap.")
    state = models.CharField(max_length=8, choices=State)
    pay_table = models.ForeignKey(PayTable, models.PROTECT, related_name="+", db_index=False)
    dealt_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
    shuffle_version = models.SmallIntegerField()
    commitment = models.CharField(max_length=64, unique=True)
    server_seed = models.CharField(max_length=64, help_text="Empty if the round is void.")
    dealer_cards = models.CharField(max_length=14)
    seed_hashes = models.JSONField(help_text="By seat, as the table showed them.")
    left_out = models.JSONField(help_text="The seats that showed a hash, and were not dealt in.")

    guard = Guard()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="rounds_in_turn")]

    def __str__(self) -> str:
        return f"Round {self.number} at table {self.table_id}"


# A round and each of its hands have these fields in common.
SHARED_FIELDS = (
    *("state", "pay_table_id", "dealt_at", "ended_at"),
    *("shuffle_version", "commitment", "server_seed", "dealer_cards"),
)


def hands_of_the_round(commitment: str) -> QuerySet[Hand]:
    """Select a round's hands in seat order. They are those that share its commitment."""
    hands = Hand.objects.filter(commitment=commitment).order_by("seat")
    return hands.select_related("pay_table", "side_bet")


def seats_left_out(seed_hashes: dict[str, str], hands: list[Hand]) -> list[int]:
    return sorted({*map(int, seed_hashes)} - {hand.seat for hand in hands})
