"""Telling from their numbers which columns of a paste are prizes, and for how many coins."""

import re
from collections import Counter
from statistics import median
from typing import Any

from games.engine import Rules
from games.engine.rules import LabelledCode
from games.typed_tables.lines import Line
from games.typed_tables.prizes import as_prize, wanted
from games.typed_tables.slips import Prizes, usual_prizes

_IN_WORDS = dict(enumerate(("one", "two", "three", "four", "five", "six", "seven"), start=1))
# "Per coin" after an amount is the value of a coin, or of one prize.
_FOR_EACH_COIN = re.compile(
    r"(?i)\b(?<![0-9¢] )(?<!cents )(?:per|each) (?:coin|credit)|for[ -]1\b|[0-9]x\b(?! play)"
)


def read_columns(
    rules: Rules[Any, Any], lines: dict[LabelledCode, Line]
) -> dict[LabelledCode, list[int]]:
    """Give each row's prizes, from the fewest coins up, without its odds, counts and returns."""
    widths = Counter(len(line.figures) for line in lines.values())
    width = max(widths, key=lambda each: (widths[each], each))
    full = {row: line for row, line in lines.items() if len(line.figures) == width}
    most = rules.columns[-1]
    is_plain = width == most and all(line.figures == line.whole_figures for line in full.values())
    places = [place for place in range(width) if is_plain or _holds_prizes(rules, full, place)]
    prizes = {}
    for row, line in lines.items():
        in_columns = [line.figures[place] for place in places if row in full]
        try:
            as_odds = [figure for figure in line.figures if figure.ratio and rules.outcomes]
            figures = in_columns or as_odds or line.whole_figures or line.figures
            prizes[row] = [as_prize(rules, figure) for figure in figures]
        except ValueError as reason:
            raise line.refusal(reason) from None
    prizes = _for_whole_bets(prizes, most)
    _check_it_is_one_table(lines, prizes)

    for row, paid in prizes.items():
        # On a machine, two prizes are those for one coin and for the most coins.
        if len(paid) not in (1, min(2, most), most):
            raise lines[row].refusal(
                f"must be given {wanted(rules)}, and has {len(paid) or 'none'}"
            )
    runs_down = sum((paid[0] > paid[-1]) - (paid[0] < paid[-1]) for paid in prizes.values()) > 0
    return {row: paid[::-1] if runs_down else paid for row, paid in prizes.items()}


def coins_bet(rules: Rules[Any, Any], column: list[int], text: str) -> int:
    """Say for how many coins a table of one column is. Its lowest row returns the bet."""
    most, lowest = rules.columns[-1], column[-1]
    if most > 1 and lowest > 1 and _names_a_bet(text, lowest):
        return lowest
    if _FOR_EACH_COIN.search(text):
        return 1
    # One prize may be a slip, which is named later, and one a royal's jackpot.
    return most if sum(prize % most > 0 for prize in column[1:]) <= 1 else 1


def _names_a_bet(text: str, coins: int) -> bool:
    number = f"(?:{coins}|{_IN_WORDS.get(coins, coins)})"
    return bool(
        re.search(rf"(?i)\b{number}[ -](?:coin|credit)|\b(?:bet|coins?):? {number}\b", text)
    )


def _holds_prizes(rules: Rules[Any, Any], lines: dict[LabelledCode, Line], place: int) -> bool:
    """Say whether a column is mostly whole numbers, of about the size that this game pays."""
    usual = usual_prizes(rules)
    sizes = [(line.figures[place].number or 0) / usual[row][0] for row, line in lines.items()]
    return 0.5 <= median(sizes) <= 2 + 1.5 * rules.columns[-1]


def _for_whole_bets(
    prizes: dict[LabelledCode, list[int]], most: int
) -> dict[LabelledCode, list[int]]:
    """Multiply prizes that are all for each coin, where the top row has a bonus: "250 (800)"."""
    top, *others = prizes.values()
    is_for_each_coin = all(len(set(paid)) == 1 for paid in others) and len(set(top[:-1])) == 1
    if not (is_for_each_coin and top[0] < top[-1] < top[0] * most):
        return prizes
    return {row: [paid[0], paid[-1] * most] for row, paid in prizes.items()}


def _check_it_is_one_table(lines: dict[LabelledCode, Line], prizes: Prizes) -> None:
    """Refuse columns that are much alike, since more coins would pay twice as much or more."""
    unmarked = [paid for row, paid in prizes.items() if not lines[row].is_as_meant]
    alike = [paid for paid in unmarked if paid[1:] and max(paid) < 2 * min(paid)]
    if len(alike) > len(prizes) / 2:
        count = _IN_WORDS.get(len(alike[0]), len(alike[0]))
        first = min(line.number for line in lines.values())
        raise ValueError(
            f"Line {first} has {count} prizes, and this holds {count} tables side by side. "
            "Keep the column of the one that you want."
        )
