"""A machine that a player keeps. No hand is ever dealt on it, and no money moves."""

import re
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext

from accounts.models import User
from games.engine import GAMES, Rules
from games.engine.draw_poker import Machine
from games.payouts.pricing import Price
from games.translation import translated

MOST_MACHINES, LONGEST_NAME = 20, 60
COIN_CENTS = (5, 10, 25, 50, 1_00, 2_00, 5_00, 10_00, 25_00)  # as casinos have them
USUAL_COIN_CENTS = 25


class OwnMachine(models.Model):
    """A pay table with a name. It may also be a table of Caribbean Stud, which has no meter."""

    player = models.ForeignKey(User, models.PROTECT, related_name="machines")
    name = models.CharField(max_length=LONGEST_NAME)
    game = models.CharField(max_length=32)
    terms = models.JSONField(help_text="The pay table, without the meter.")
    coin_cents = models.IntegerField(default=USUAL_COIN_CENTS)
    meter_cents = models.BigIntegerField(null=True, help_text="Of a progressive royal.")
    columns = models.JSONField(help_text="The odds of each column with best play, at the meter.")
    break_even_royal_coins = models.IntegerField(null=True)
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["player", "name"], name="one_machine_of_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("my_machine", args=[self.pk])

    @property
    def rules(self) -> Rules[Any, Any]:
        return GAMES[self.game]

    @property
    def is_video_poker(self) -> bool:
        return isinstance(self.rules, Machine)

    @property
    def table_without_the_meter(self) -> Any:
        return self.rules.read_table(self.terms)

    @property
    def meter_coins(self) -> int | None:
        """The meter in whole coins, rounded down."""
        return self.meter_cents and self.meter_cents // self.coin_cents

    @property
    def table(self) -> Any:
        """The table to play by. A meter is its royal for five coins."""
        table = self.table_without_the_meter
        if self.meter_coins:
            return table.with_five_coin_prize(self.rules.paid_rows[0], self.meter_coins)
        return table

    @property
    def known_as(self) -> str | None:
        """The name that players use for its table. That goes by the prizes for the most coins."""
        own = self.table_without_the_meter
        return next(
            (
                translated(name)
                for name, known in self.rules.known_tables.items()
                if all(known.prizes[row][-1] == paid[-1] for row, paid in own.prizes.items())
            ),
            None,
        )

    @property
    def name_from_its_table(self) -> str:
        # Translators: Names a machine that a player keeps, as in "My Double Joker".
        return self.known_as or gettext("My %(game)s") % {"game": self.rules.name}

    @property
    def is_named_after_its_table(self) -> bool:
        """Whether it has the name that the site gave it, in whichever language that was."""
        name = re.sub(r" \(\d+\)$", "", self.name)
        for language, _its_name in settings.LANGUAGES:
            with translation.override(language):
                if name == self.name_from_its_table:
                    return True
        return False

    @cached_property
    def prices(self) -> list[Price]:
        return [Price.read(self.game, column) for column in self.columns]

    @property
    def price(self) -> Price:
        return self.prices[-1]

    @property
    def bet_cents(self) -> int:
        return self.coin_cents * self.rules.columns[-1]

    @property
    def break_even_meter_cents(self) -> int:
        return (self.break_even_royal_coins or 0) * self.coin_cents
