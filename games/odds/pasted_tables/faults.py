"""Why a pasted pay table, or a typed prize, is refused. `games.coach.wording` has the sentences."""

from enum import Enum, auto
from typing import Any, Self


class Fault(Enum):
    TOO_MANY_CHARACTERS = auto()
    TOO_MANY_LINES = auto()
    NO_GAME = auto()
    NO_TABLE = auto()
    OTHER_GAME = auto()
    MISSING_ROWS = auto()
    NOT_A_ROW = auto()
    ROW_TWICE = auto()
    SIDE_BY_SIDE = auto()
    NOT_A_PRIZE = auto()
    NOT_PRIZES = auto()
    NO_PRIZE = auto()
    WRONG_NUMBER_OF_PRIZES = auto()
    ODDS_ON_A_MACHINE = auto()
    ROYAL_IN_DOLLARS = auto()
    OUT_OF_STEP = auto()
    UNUSUAL_PRIZE = auto()
    UNUSUAL_ODDS = auto()
    ABOVE_A_HIGHER_HAND = auto()
    NOTE_ON_A_PRIZE = auto()
    NOTE_ON_A_ROW = auto()
    NOTE_ON_THE_TOP_ROW = auto()
    JACKPOT_LEFT_OUT = auto()
    OTHER_DECK = auto()
    OTHER_PAIR = auto()


class Unreadable(ValueError):
    """A fault, with the values that describe it. `then` is a further fault that it may explain."""

    def __init__(self, fault: Fault, then: "Unreadable | None" = None, **values: Any) -> None:
        super().__init__(fault, values)
        self.fault, self.then, self.values = fault, then, values

    def at(self, line: int, row: object) -> Self:
        """Say on which line, and in which row, the fault is."""
        self.values |= {"line": line, "row": row}
        return self
