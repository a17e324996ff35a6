"""The games on offer."""

from typing import Any

from games.engine.caribbean_stud import CaribbeanStud
from games.engine.double_joker import DoubleJoker
from games.engine.rules import Rules

DOUBLE_JOKER = DoubleJoker()
CARIBBEAN_STUD = CaribbeanStud()

GAMES: dict[str, Rules[Any, Any]] = {
    DOUBLE_JOKER.slug: DOUBLE_JOKER,
    CARIBBEAN_STUD.slug: CARIBBEAN_STUD,
}
