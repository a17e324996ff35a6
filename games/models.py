"""The records of play: pay tables, games, the dealing key's fingerprint, seats and hands."""

import hashlib
import json
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, Self

from django.db import models, transaction
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User
from core.guards import Guard
from games.engine import GAMES, Cards, Record, Rules, Wager, read_cards
from games.engine.hands import HandTotal, Line, best_line
from games.translation import name_of_table, translated

_LABELS = {slug: rules.labels for slug, rules in GAMES.items()}

# The fields of a `Record` that are columns of its hand. Its side bet is a row of the meter.
RECORD_COLUMNS = tuple(name for name in Record._fields if name != "side_bet")
# This is `Wager.cents` as an expression, for queries over hands.
WAGER_CENTS = F("unit_cents") * F("units") * F("lines")
# A hand in play at a shared table. Until its showdown, only its player may learn anything of it.
FACE_DOWN = Q(state="open", seat__isnull=False)


def game_choices() -> dict[str, str]:
    return {slug: rules.name for slug, rules in GAMES.items()}


class PayTable(models.Model):
    """One version of a game's prizes and limits."""

    game = models.CharField(max_length=32, choices=game_choices)
    terms = models.JSONField()
    digest = models.CharField(max_length=64, help_text="Of the terms, as they were published.")
    published_at = models.DateTimeField(default=timezone.now)

    guard = Guard()

    def __str__(self) -> str:
        return f"{self.get_game_display()} pay table {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.digest = self.digest or self.digest_of_terms()
        super().save(*args, **kwargs)

    def digest_of_terms(self) -> str:
        compact = json.dumps(self.terms, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(compact.encode()).hexdigest()

    def read(self) -> Any:
        return GAMES[self.game].read_table(self.terms)

    @property
    def known_name(self) -> str | None:
        """The name by which players know this table, such as "9/7 Double Bonus"."""
        return name_of_table(GAMES[self.game], self.read())


class Game(models.Model):
    """A game on offer, and the pay table that its new hands are dealt under."""

    slug = models.CharField(max_length=32, primary_key=True, choices=game_choices)
    pay_table = models.ForeignKey(PayTable, models.PROTECT, related_name="+")
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.rules.name

    @property
    def rules(self) -> Rules[Any, Any]:
        return GAMES[self.slug]

    @classmethod
    def in_order(cls) -> list["Game"]:
        """Give every game with its pay table, in the lobby's order."""
        by_slug = cls.objects.select_related("pay_table").in_bulk()
        return [by_slug[slug] for slug in GAMES]

    @classmethod
    def live_table(cls, slug: str) -> PayTable:
        return cls.objects.select_related("pay_table").get(slug=slug).pay_table

    @classmethod
    @transaction.atomic
    def offer_new(cls) -> None:
        """Publish the house table of each game that has none yet.

        It starts open, unless the site has closed every other game of its kind.
        """
        for slug, rules in GAMES.items():
            if not cls.objects.filter(slug=slug).exists():
                of_its_kind = [each.slug for each in GAMES.values() if each.kind == rules.kind]
                others = cls.objects.filter(slug__in=of_its_kind).values_list("is_open", flat=True)
                is_open = not others or any(others)
                terms = rules.write_table(rules.house_table)
                pay_table = PayTable.objects.create(game=slug, terms=terms)
                cls.objects.create(slug=slug, pay_table=pay_table, is_open=is_open)


class DealingKey(models.Model):
    """The fingerprint of the key in use, in a single row. The key is never stored here."""

    fingerprint = models.CharField(max_length=64)
    secret_key_fingerprint = models.CharField(
        max_length=64, default="", help_text="Of the site's other key, as it was at the last start."
    )
    is_exposed = models.BooleanField(
        default=False, help_text="Just restored: waiting seeds may have been revealed since."
    )

    def __str__(self) -> str:
        return self.fingerprint


class Seat(models.Model):
    """A player's place at a game: the commitment waiting to be played, and the last bet."""

    player = models.ForeignKey(User, models.PROTECT, related_name="seats", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="+", db_index=False)
    salt = models.BinaryField(max_length=32)
    commitment = models.CharField(max_length=64)
    reissued_at = models.DateTimeField(null=True)
    last_unit_cents = models.BigIntegerField(default=0)
    last_units = models.SmallIntegerField(default=0)
    last_lines = models.SmallIntegerField(default=1)
    last_side_bet = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_seat_a_game")]

    def __str__(self) -> str:
        return f"Seat of player {self.player_id} at {self.game_id}"

    @property
    def last_wager(self) -> Wager:
        return Wager(self.last_unit_cents, self.last_units, self.last_lines, self.last_side_bet)

    @last_wager.setter
    def last_wager(self, wager: Wager) -> None:
        self.last_unit_cents, self.last_units, self.last_lines, self.last_side_bet = wager


class State(models.TextChoices):
    OPEN = "open", pgettext_lazy("state of a hand", "Open")
    SETTLED = "settled", gettext_lazy("Settled")
    VOID = "void", gettext_lazy("Void")


def on_a_later_line(category: str) -> Q:
    """Match the hands that made `category` on any line but the first."""
    return Q(lines__gt=1, draws__contains=f":{category}:")


class Hand(models.Model):
    """One hand. While it is open, it holds only what its player has seen, and the salt."""

    # A version 7 UUID: its time keeps the indexes compact, and its random bits unguessable.
    id = models.UUIDField(primary_key=True)
    player = models.ForeignKey(User, models.PROTECT, related_name="hands", db_index=False)
    game = models.CharField(max_length=32, choices=game_choices)
    pay_table = models.ForeignKey(PayTable, models.PROTECT, related_name="+", db_index=False)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    dealt_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)

    shuffle_version = models.SmallIntegerField()
    commitment = models.CharField(max_length=64)
    client_seed = models.CharField(max_length=64)
    salt = models.BinaryField(max_length=32, null=True)
    server_seed = models.CharField(max_length=64, default="")

    unit_cents = models.BigIntegerField(help_text="The value of a coin, or the ante.")
    units = models.SmallIntegerField()
    dealt = models.CharField(max_length=14)
    decision = models.CharField(max_length=16, default="")
    finished_by_house = models.BooleanField(default=False)
    cards = models.CharField(max_length=14)
    dealer_cards = models.CharField(max_length=14, default="")
    category = models.CharField(max_length=24)
    outcome = models.CharField(max_length=24, default="")
    stake_cents = models.BigIntegerField()
    payout_cents = models.BigIntegerField(null=True)
    lines = models.SmallIntegerField(default=1)
    draws = models.TextField(default="", help_text="Lines 2 and on, as games.engine.hands has it.")

    # These three are null for a hand that is played alone.
    seat = models.SmallIntegerField(null=True, help_text="At a shared table.")
    table_seeds = models.TextField(null=True, help_text="Once it is settled.")  # noqa: DJ001
    decided_at = models.DateTimeField(null=True, help_text="When any bet was taken.")
    # Each of these flags belongs to a `games.backlog.Backlog`.
    is_graded = models.BooleanField(default=False)
    is_totalled = models.BooleanField(default=False)

    guard = Guard(
        open_while="OLD.state = 'open'",
        open_columns=(
            *("state", "ended_at", "salt", "server_seed", "decision", "cards", "dealer_cards"),
            *("category", "outcome", "stake_cents", "payout_cents", "finished_by_house", "draws"),
            *("table_seeds", "decided_at"),
        ),
        free_columns=("is_graded", "is_totalled"),
    )

    class Meta:
        indexes = [
            models.Index(fields=["player", "dealt_at"], name="hand_history"),
            # For the back office: rare prizes and large wins, among millions of hands.
            models.Index(fields=["category", "ended_at"], name="hands_by_category"),
            models.Index(fields=["payout_cents"], name="hands_by_payout"),
            models.Index(fields=["ended_at"], condition=Q(lines__gt=1), name="on_several_lines"),
            # For the lobby, which shows a player their best hands.
            models.Index(
                fields=["player", "payout_cents"],
                condition=Q(payout_cents__gt=F("stake_cents")),
                name="wins_of_a_player",
            ),
            models.Index(
                fields=["player", "ended_at"],
                condition=Q(state="settled", is_graded=False),
                name="hands_to_grade",
            ),
            models.Index(
                fields=["player", "ended_at"],
                condition=Q(state="settled", is_totalled=False),
                name="hands_to_total",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                "commitment", Coalesce("seat", 0), name="commitment_played_once_a_seat"
            ),
            models.UniqueConstraint(
                fields=["player", "game"], condition=Q(state="open"), name="one_open_hand_a_game"
            ),
            models.CheckConstraint(condition=Q(stake_cents__gt=0), name="hand_has_a_stake"),
            models.CheckConstraint(
                condition=~Q(state="void") | Q(payout_cents=F("stake_cents")),
                name="void_hand_refunds_its_stake",
            ),
            models.CheckConstraint(
                condition=Q(state="open", ended_at=None, payout_cents=None, server_seed="")
                | Q(
                    state__in=["settled", "void"],
                    ended_at__isnull=False,
                    payout_cents__isnull=False,
                    payout_cents__gte=0,
                ),
                name="hand_has_a_result_only_once_ended",
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def rules(self) -> Rules[Any, Any]:
        return GAMES[self.game]

    @property
    def record(self) -> Record:
        """The hand as the engine's value. Setting it changes the columns, and not the side bet."""
        columns = {name: getattr(self, name) for name in RECORD_COLUMNS}
        columns["payout_cents"] = self.payout_cents or 0
        return Record(**columns, side_bet=self.side_bet.record if self.has_a_side_bet else None)

    @record.setter
    def record(self, record: Record) -> None:
        for name in RECORD_COLUMNS:
            setattr(self, name, getattr(record, name))
        if self.is_open:
            self.payout_cents = None

    @property
    def wager(self) -> Wager:
        return Wager(self.unit_cents, self.units, self.lines, self.has_a_side_bet)

    @cached_property
    def has_a_side_bet(self) -> bool:
        """Say whether `side_bet`, its row of the jackpot's meter, exists."""
        return self.rules.takes_a_side_bet and hasattr(self, "side_bet")

    @property
    def side_stake_cents(self) -> int | None:
        return self.wager.side_cents or None

    @property
    def side_payout_cents(self) -> int | None:
        return self.side_bet.payout_cents if self.has_a_side_bet else None

    @property
    def full_stake_cents(self) -> int:
        return self.rules.full_stake_cents(self.wager)

    @property
    def still_needed_cents(self) -> int:
        """What an open hand can still come to stake. The balance does not set it aside."""
        return 0 if self.decision else self.full_stake_cents - self.stake_cents

    @property
    def total(self) -> HandTotal:
        return self.record.total

    @property
    def total_payout_cents(self) -> int | None:
        """The total payout of an ended hand. Like `payout_cents`, it is None while it is open."""
        return None if self.is_open else self.total.payout_cents

    @property
    def every_line(self) -> list[Line]:
        """How each line ended. Until the hand is settled, or if `draws` is damaged, it is empty."""
        with suppress(ValueError):
            if self.state == State.SETTLED:
                return self.record.every_line()
        return []

    @property
    def best_line(self) -> Line:
        """The line that stands for the hand in a list: the one that paid most."""
        return best_line(self.every_line or [Line(self.cards, self.category, 0)])

    @property
    def visible_cards(self) -> Cards:
        """The cards that the player could see when deciding."""
        return self.rules.visible_cards(read_cards(self.dealt), read_cards(self.dealer_cards))

    @property
    def is_open(self) -> bool:
        return self.state == State.OPEN

    @property
    def is_face_down(self) -> bool:
        return self.is_open and self.seat is not None

    @property
    def category_label(self) -> str:
        return self.label_of(self.best_line.category)

    def label_of(self, code: str) -> str:
        """Give the label of a category or an outcome. A damaged hand shows its stored code."""
        return translated(_LABELS.get(self.game, {}).get(code, code))

    @property
    def title(self) -> str:
        """The hand's heading: its category, or its state if it was not played out."""
        if self.state == State.SETTLED:
            return self.category_label
        return _("Open hand") if self.is_open else _("Void hand")

    @property
    def outcome_label(self) -> str:
        return self.label_of(self.outcome)


class Restart(models.Model):
    """A single row, which exists while a backlog clears what it has stored to start again."""

    last_hand_id = models.UUIDField(null=True, help_text="Hands up to this one are waiting again.")

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Starting again, up to hand {self.last_hand_id}"
