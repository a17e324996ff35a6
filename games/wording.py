"""Words for the codes of the engine, the solver and the planner, in pages, mail and commands.

Commands that have no site use them too, so nothing here may import a model.
"""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.numbers import localized, number, percent
from games.engine import Rules
from games.engine.caribbean_stud import Action
from games.engine.draw_poker import Hold
from games.odds.planner import ERROR, MOST_LINES_PLAYED, Limit
from games.translation import translated


class Vocabulary(NamedTuple):
    wager: str  # what the operators' reports call the wager that starts a hand
    expected_value: str  # what the solver's `ev` measures
    question: str  # what a dealt hand asks of its player


def vocabulary(rules: Rules[Any, Any]) -> Vocabulary:
    return {
        "draw-poker": Vocabulary("bet", _("Expected prize per coin"), _("What would you hold?")),
        "caribbean-stud": Vocabulary(
            "ante", _("Expected gain in antes"), _("Would you bet or fold?")
        ),
    }[rules.kind]


def describe_decision(decision: Hold | Action, cards: Sequence[str]) -> str:
    """Say "Hold As Ks", "Bet" or "Fold". `cards` are spelled as they should be shown."""
    if not isinstance(decision, Hold):
        return pgettext("decision", "Bet") if decision == Action.BET else _("Fold")
    kept = " ".join(translated(cards[place]) for place in sorted(decision.places))
    # Translators: Names a decision, made or advised. The cards are written like "A♠ K♠".
    return _("Hold %(cards)s") % {"cards": kept} if kept else _("Hold nothing")


def name_figure(figure: str) -> str:
    """Name the figure that a game is quoted by, from its code."""
    return {"return": _("Return"), "house_edge": _("House edge")}[figure]


def one_in(ways: int, of: int) -> str:
    return once_in(of / ways) if ways else _("never")


def once_in(hands: float) -> str:
    # Translators: How often something happens.
    return _("1 in %(number)s") % {"number": number(hands, 0 if hands >= 100 else 1)}


def as_percent(chance: float) -> str:
    """Word a chance, without ever rounding it to none or to all."""
    if 0 < chance < 0.001:
        return _("under %(percent)s") % {"percent": percent(0.001, 1)}
    if 0.999 < chance < 1:
        return _("over %(percent)s") % {"percent": percent(0.999, 1)}
    return percent(chance, 1)


def explain_limit(limit: Limit) -> str:
    """Say why the planner refuses a sitting."""
    words = {
        Limit.HANDS: _("A sitting is at most %(most)s hands, counting each line."),
        Limit.PRIZES: _(
            "This table's prizes are too large, or too uneven, to plan a sitting with."
        ),
        Limit.PRIZES_FOR_THE_LENGTH: _(
            "With prizes this large, or this uneven, plan a shorter sitting."
        ),
    }
    return words[limit] % {"most": number(MOST_LINES_PLAYED)}


def describe_accuracy(rounding_error: float | None) -> str:
    """Say how far out a sitting's odds can be, given its `rounding_error`."""
    if rounding_error is None:
        return _("Before rounding, no chance is out by more than 1 in %(number)s.") % {
            "number": number(1 / ERROR)
        }
    return _(
        "A rare prize was rounded down by less than one line's bet. So your chances of running out "
        "and of ending ahead are out by at most %(points)s percentage points. Amounts can be "
        "out by that bet for each time that the prize is won."
    ) % {"points": localized(f"{ceil(100_000 * (ERROR + rounding_error)) / 1000:g}")}
