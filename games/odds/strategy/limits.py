"""How long each of a machine's cards may be, and how much it may give up on one hand."""

from fractions import Fraction
from typing import NamedTuple


class Limits(NamedTuple):
    steps: int
    most_steps: int  # if it cannot be rid of its blunders in `steps`
    price: float  # the share of all stakes that a plain step must gain
    blunder: Fraction  # a hold that gives up more than this share of the bet, in whole twentieths


LIMITS = {
    "full": Limits(50, 50, 2e-6, Fraction(3, 20)),
    "short": Limits(18, 24, 4e-5, Fraction(10, 20)),
}
LIMITS_WITH_WILD_CARDS = {
    "full": LIMITS["full"]._replace(steps=90, most_steps=90),
    "short": LIMITS["short"]._replace(steps=30, most_steps=40),
}
