"""Words for what the engine and the solver give as codes. Pages, mail and commands share them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.draw_poker import Hold


class Vocabulary(NamedTuple):
    wager: str  # what players call the wager that starts a hand
    expected_value: str  # what the solver's `ev` measures
    question: str  # what a dealt hand asks of its player


_BY_KIND = {
    "draw-poker": Vocabulary("bet", "Expected prize per coin", "What would you hold?"),
    "caribbean-stud": Vocabulary("ante", "Expected gain in antes", "Would you bet or fold?"),
}


def vocabulary(rules: Rules[Any, Any]) -> Vocabulary:
    return _BY_KIND[rules.kind]


def describe_decision(decision: object, cards: Sequence[str]) -> str:
    """Say "Hold As Ks", "Bet" or "Fold". `cards` are spelled as they should be shown."""
    if isinstance(decision, Hold):
        kept = [cards[place] for place in sorted(decision.places)]
        return f"Hold {' '.join(kept) or 'nothing'}"
    return str(decision).capitalize()


def one_in(ways: int, of: int) -> str:
    if not ways:
        return "never"
    return f"1 in {of / ways:,.{0 if of >= 100 * ways else 1}f}"


def as_percent(chance: float) -> str:
    """Word a chance, without ever rounding it to none or to all."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{chance:.1%}"
