"""The figures of one row, as people write them: `9`, `4,000`, `5-for-1`, `20 to 1` or `1.15%`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.engine import Rules

MAX_PRIZE = 1_000_000_000
_WHOLE_NUMBER = f"must be given a whole number up to {MAX_PRIZE:,}"

# None of these patterns backtracks far. Only repeats of one character are possessive, as Python
# before 3.11.5 matches too much with a possessive group.
_FIGURE = r"""(?ix)
    (?P<even> \b(?: even(?:s|\smoney)? | money\sback )\b )
  | (?P<chance> \b1\s{1,3}in\s{1,3} | (?<![.\w])\. )?
    (?P<digits> [0-9]++ (?:[,.'’][0-9]++)* )
    (?: [\s-]{0,3} (?P<ratio> for|to|:|%s ) [\s-]{0,3} (?:1|one)(?![0-9])
      | (?P<not_whole> \s?%% | e[-+][0-9]++ | [ol] )  # 4O and 2l are slips for 40 and 21
      | \s? (?: x\b | × | coins?\b | credits?\b )
      | (?P<word> [a-z♠♥♦♣] | ['’]s | [\s-](?:card|play|line)s?\b ) )?
"""
_ON_A_MACHINE = re.compile(_FIGURE % "to")
_AT_A_TABLE = re.compile(_FIGURE % "[-–/]")  # `5-1` and `5/1` are odds only here
# `4 000` and `1 250` can only be one number, but `50 100` is two.
_SPACED_THOUSANDS = re.compile(
    r"(?<=[0-9])[ \xa0\u202f](?=0[0-9]{2}\b)"
    r"|(?:(?<=\b1) (?![0-9]{3},[0-9])|(?<=\b[1-9])[\xa0\u202f])(?=[0-9]{3}\b)"
)
_WHOLE = re.compile(
    r"([0-9]{1,18}+|[1-9][0-9]{0,2}+([,.'’])[0-9]{3}(?:\2[0-9]{3}){0,5})(?:[.,]0{1,2})?"
)
_DECIMAL_COMMA = re.compile(r"[0-9.]++,[0-9]++")


class Figure(NamedTuple):
    number: int | None  # None for a fraction, a percentage or a chance
    ratio: str = ""  # "for" in `5 for 1`, "to" in `5 to 1`, and "even" for even money


def read_figures(rules: Rules[Any, Any], text: str) -> list[Figure]:
    """Read every figure in the text, and pass over its words."""
    text = _SPACED_THOUSANDS.sub("'", text)
    matches = [found for found in _pattern(rules).finditer(text) if not found["word"]]
    figures = []
    for found in matches:
        if found["even"]:
            figures.append(Figure(1, "even"))
            continue
        *others, last = _cells(found, is_alone=len(matches) == 1)
        figures += [Figure(_whole_number(each)) for each in others]
        ratio = found["ratio"] and ("for" if found["ratio"].lower() == "for" else "to")
        number = None if found["chance"] or found["not_whole"] else _whole_number(last)
        figures.append(Figure(number, ratio or ""))
    return figures


def as_prize(rules: Rules[Any, Any], figure: Figure) -> int:
    """Give a machine's prize "for 1", as it includes the stake, and a table's odds "to 1"."""
    number, ratio = figure
    if number is None or number > MAX_PRIZE:
        raise ValueError(_WHOLE_NUMBER)
    if rules.outcomes:
        return max(0, number - 1) if ratio == "for" else number
    if ratio == "to":
        raise ValueError(
            f"is written “to 1”, but a machine's prizes include the stake. "
            f"Write {number} for 1 or {number + 1} for 1, whichever you mean"
        )
    return number


def read_prizes(rules: Rules[Any, Any], text: str) -> list[int]:
    """Read a prize for each coin, or one for each column, from text that holds nothing else.

    Raises ValueError with the reason.
    """
    figures, others = read_figures(rules, text), _pattern(rules).sub(r"\g<word>", text)
    is_negative = text.lstrip().startswith(("-", "–"))
    if not figures or is_negative or re.search(r"""[^\s,;|.'’"*/:–-]""", others):
        raise ValueError(_WHOLE_NUMBER)
    prizes = [as_prize(rules, figure) for figure in figures]
    if len(prizes) not in (1, len(rules.columns)):
        raise ValueError(f"must be given {wanted(rules)}, and “{text.strip()[:60]}” is not that")
    return prizes


def wanted(rules: Rules[Any, Any]) -> str:
    return f"one prize or {len(rules.columns)}" if rules.columns[1:] else "one prize"


def _pattern(rules: Rules[Any, Any]) -> re.Pattern[str]:
    return _AT_A_TABLE if rules.outcomes else _ON_A_MACHINE


def _cells(found: re.Match[str], is_alone: bool) -> list[str]:
    """Split a run of digits at its commas, unless they mark thousands or a fraction."""
    digits, (start, end) = found["digits"], found.span("digits")
    is_in_a_csv_row = found.string.endswith(",", 0, start) or found.string.startswith(',"', end)
    is_one_number = _DECIMAL_COMMA.fullmatch(digits) or (_WHOLE.fullmatch(digits) and not is_alone)
    if found["chance"] or (is_one_number and not is_in_a_csv_row):
        return [digits]
    return [*_split_at_commas(digits)]


def _split_at_commas(digits: str) -> Iterator[str]:
    """Split a list, but leave `1,250` and `12,000` whole: no row goes on like that."""
    first, *pieces = digits.split(",")
    cell = [first]
    for piece in pieces:
        if len(piece.partition(".")[0]) == 3 and (piece[0] == "0" or len(cell[-1]) == 1):
            cell.append(piece)
        else:
            yield ",".join(cell)
            cell = [piece]
    yield ",".join(cell)


def _whole_number(digits: str) -> int | None:
    found = _WHOLE.fullmatch(digits)
    return int(re.sub("[^0-9]", "", found[1])) if found else None
