"""Finding the line of each row in a paste, among its titles, headings, totals and notes."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from games.engine import GAMES, Rules
from games.engine.rules import LabelledCode
from games.typed_tables.lines import Line, NumberedLines, read_line
from games.typed_tables.row_names import has_a_hands_words, is_prose, phrase, words_of

_THE_REST = re.compile(r"(?:all |anything |everything )?(?:other|else|les|nothing)\b")
_YEARS = range(2001, 2100)


class Found(NamedTuple):
    """What a paste holds, if it is a table of one game."""

    lines: dict[LabelledCode, Line]  # from the highest row down
    missing: list[LabelledCode]
    doubled: list[Line]
    strange: list[Line]  # they pay for something that is no row of this game
    other_titles: list[Line]  # they name a game that is played with other cards
    notes: list[Line]

    @property
    def faults(self) -> int:
        return len(self.missing + self.strange + self.other_titles) + bool(self.doubled)


@lru_cache(maxsize=len(GAMES))  # a paste is tried as each game, and then read as one
def find_rows(rules: Rules[Any, Any], texts: NumberedLines) -> Found:
    lines = [read_line(rules, number, text) for number, text in texts]
    named = [line for line in lines if line.row]
    # A row's line is the one most like a row. A title may look like one, but has no prize.
    named.sort(key=lambda line: (not line.whole_figures, is_prose(line.text)))
    if _starts_with_a_heading(named):
        del named[0]
    own = {line.row: line for line in reversed(named)}
    own = (_lowest_odds(rules, lines) if rules.outcomes else {}) | own
    used = {line.number for line in own.values()}
    others = [line for line in lines if line.number not in used] if used else []
    titles = [line for line in others if line.number < min(used)]
    paying = [line for line in others if _pays_for_a_hand(line, min(used), max(used))]
    return Found(
        lines={row: own[row]._replace(row=row) for row in rules.paid_rows if row in own},
        missing=[row for row in rules.paid_rows if row not in own],
        doubled=[line for line in paying if line.row],
        strange=[line for line in paying if not line.row],
        other_titles=[line for line in titles if _is_of_another_deck(rules, line)],
        notes=others,
    )


def _starts_with_a_heading(named: list[Line]) -> bool:
    """Say whether a line such as "Jacks or Better $1" stands over a table that has that row."""
    pairs = [line for line in named if line.row == "high_pair" and line.whole_figures]
    return len(pairs) > 1 and pairs[0] is named[0]


def _lowest_odds(rules: Rules[Any, Any], lines: list[Line]) -> dict[LabelledCode | None, Line]:
    """Find the line that stands for a pair and a high card together, as "All other" does."""
    pair, high_card = rules.paid_rows[-2:]
    for line in reversed(lines):
        name, odds = phrase(words_of(line.name)), line.first_whole_figure.number
        if odds and not line.row and _THE_REST.match(name):
            return {pair: line, high_card: line}
        # Under a pair that pays 1 to 1, a winning high card can pay nothing else.
        if line.row == pair and (odds == 1 or not re.fullmatch("(1 |a )?pair", name)):
            return {high_card: line}
    return {}


def _pays_for_a_hand(line: Line, first_row: int, last_row: int) -> bool:
    """Say whether a line that is not one of the rows gives some hand a prize all the same."""
    prize = line.first_whole_figure.number
    if not prize or _THE_REST.match(phrase(words_of(line.name))):
        return False
    heads_the_columns = line.figures[1:] and prize <= 5
    is_a_title = line.row == "high_pair" or prize in _YEARS
    if line.number < first_row and (heads_the_columns or is_a_title):
        return False
    is_like_a_row = has_a_hands_words(line.name) and not is_prose(line.text)
    return is_like_a_row or first_row < line.number < last_row


def _is_of_another_deck(rules: Rules[Any, Any], line: Line) -> bool:
    """Rows cannot show how many jokers there are, so a title is believed."""
    named = [each for each in GAMES.values() if each.name.lower() in line.text.lower()]
    return bool(named) and all(each.deck != rules.deck for each in named)
