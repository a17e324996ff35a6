"""Simulated players: how well, how often and how high each one plays."""

from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Self

from accounts import ledger, starting_money
from accounts.ledger import Entry
from accounts.models import TransferKind, Wallet
from accounts.services import refill
from games.engine import GAMES, Wager

# The share of decisions that are made at random: from experts to people passing the time.
CARELESSNESS = (0, 0, 0.02, 0.05, 0.1, 0.3)
# On how many lines players like a machine. A tenth of them play ten.
LINES = (1, 1, 1, 1, 1, 1, 1, 3, 5, 10)
STAKES_IN_A_BANKROLL = 60


@dataclass
class GameHabit:
    """How a player plays one game. `wagers` are what they like to bet, the highest first."""

    game: str
    wagers: list[Wager]

    @classmethod
    def drawn(cls, game: str, on_offer: list[Wager], with_side_bets: bool, random: Random) -> Self:
        units = random.choice(
            [*sorted({wager.units for wager in on_offer}), *[on_offer[-1].units] * 4]
        )
        alike = sorted(
            (each for each in on_offer if each.units == units), key=lambda each: each.cents
        )
        lines = random.choice([each for each in LINES if each in GAMES[game].line_counts])
        wagers = alike[int(len(alike) * random.random() ** 2) :: -1]
        side_bet = random.random() < 0.4 and with_side_bets and GAMES[game].takes_a_side_bet
        return cls(game, [each._replace(lines=lines, side_bet=side_bet) for each in wagers])


@dataclass
class Player:
    wallet: Wallet
    carelessness: float
    habits: list[GameHabit]

    def wager(self, habit: GameHabit) -> Wager:
        """Choose the player's wager, which gets smaller as their money runs down."""
        most_cents = self.wallet.balance_cents // STAKES_IN_A_BANKROLL
        return next((each for each in habit.wagers if each.cents <= most_cents), habit.wagers[-1])

    def top_up(self, at: datetime) -> Entry:
        """Give a refill if one is due, and otherwise a credit such as an operator might give."""
        is_due = self.wallet.refilled_at is None or at >= self.wallet.refilled_at + refill.INTERVAL
        if is_due and self.wallet.balance_cents < starting_money.REFILL_BELOW_CENTS:
            self.wallet.refilled_at = at
            return ledger.refill(self.wallet.pk, self.wallet.balance_cents, at)
        return Entry(
            f"adjust:simulated-{self.wallet.pk}-{at.timestamp()}",
            TransferKind.ADJUSTMENT,
            starting_money.in_force(at).grant_cents,
        )
