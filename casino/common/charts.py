"""The geometry of charts, in percentages of their box."""

from collections.abc import Collection, Sequence
from itertools import count


class Axis:
    """An upright axis that spans these amounts in a few round steps."""

    def __init__(self, amounts: Collection[int]) -> None:
        low, high = min(amounts), max(amounts)
        round_steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
        step = next(step for step in round_steps if 5 * step >= high - low)
        self._bottom: int = low // step * step
        self._top: int = max(-(-high // step) * step, self._bottom + step)
        marked = range(self._top, self._bottom - 1, -step)
        self.ticks = [(cents, self.depth(cents)) for cents in marked]

    def depth(self, cents: int) -> float:
        """From the top."""
        return round(100 * (self._top - cents) / (self._top - self._bottom), 2)

    def points(self, across: Sequence[float], amounts: Sequence[int]) -> str:
        pairs = zip(across, amounts, strict=True)
        return " ".join(f"{x:.2f},{self.depth(cents)}" for x, cents in pairs)
