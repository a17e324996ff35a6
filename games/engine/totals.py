"""What a hand staked and paid in all. Every figure that people read of a hand goes by this."""

from typing import NamedTuple, Self

from games.engine import jackpot


class HandTotal(NamedTuple):
    """A hand's money on every line, with any side bet. The ledger moves just these amounts."""

    stake_cents: int
    payout_cents: int

    @classmethod
    def of(cls, stake_cents: int, payout_cents: int, side_payout_cents: int | None) -> Self:
        """Add the side bet to the main bet. `side_payout_cents` is None if there was none."""
        if side_payout_cents is None:
            return cls(stake_cents, payout_cents)
        return cls(stake_cents + jackpot.STAKE_CENTS, payout_cents + side_payout_cents)

    @property
    def net_cents(self) -> int:
        return self.payout_cents - self.stake_cents

    def is_a_win_of(self, least_cents: int) -> bool:
        """Say whether the hand paid more than it staked, and at least `least_cents`."""
        return self.net_cents > 0 and self.payout_cents >= least_cents
