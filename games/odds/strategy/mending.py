"""Take the blunders out of a card, without letting it give up more on average.

The draft is chosen by its average alone, which can hide a large loss on a rare hand. Each round of
mending fines the blunders that are left, and searches again. The card grows past its usual length,
a step at a time, only if it cannot otherwise be rid of them and match the draft's average.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from games.odds.strategy.candidates import TWENTIETHS, Order
from games.odds.strategy.limits import Limits
from games.odds.strategy.search import Search, size_of

_MOST_ROUNDS = 32
_ROUNDS_AT_ONE_LENGTH = 10


class _Attempt(NamedTuple):
    orders: list[Order]
    blunder: int  # the worst, in twentieths of the bet, or 0 if it makes none
    loss: float


def mend(search: Search, draft: list[Order], longer: list[Order], limits: Limits) -> list[Order]:
    """Give the first card that meets the limits, or else the one that comes nearest.

    `longer` is a card to cut down afresh, in case the draft leads nowhere.
    """
    most_loss, tried = search.loss(draft), []
    for attempt in islice(_attempts(search, draft, longer, limits), _MOST_ROUNDS):
        if not attempt.blunder and attempt.loss <= most_loss:
            return attempt.orders
        tried.append(attempt)

    def shortfall(attempt: _Attempt) -> tuple[float, ...]:
        orders, blunder, loss = attempt
        return blunder > 0, loss > most_loss, blunder, max(size_of(orders), limits.steps), loss

    return min(tried, key=shortfall).orders


def _attempts(
    search: Search, draft: list[Order], longer: list[Order], limits: Limits
) -> Iterator[_Attempt]:
    """Give the draft, and then one card after another for as long as the last will not do."""
    most = int(limits.blunder * TWENTIETHS)
    search.start_mending(draft, most)
    price = limits.price
    for steps in range(limits.steps, limits.most_steps + 1):
        has_cut_afresh = False
        for _ in range(_ROUNDS_AT_ONE_LENGTH):
            worst = search.worst_loss()
            yield _Attempt(search.orders, worst * (worst > most), search.loss(search.orders))
            if worst > most:
                search.raise_fines()
                search.improve(steps, price)
            elif not has_cut_afresh:
                has_cut_afresh = True
                search.try_cutting_down(longer, steps, price)
            elif price == limits.price or size_of(search.orders) < steps:
                price /= 2  # which lets in wordier steps, and those that gain less
                search.improve(steps, price)
            else:
                break
        search.improve(min(steps + 1, limits.most_steps), price)
