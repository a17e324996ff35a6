"""The figures of one row, as people write them: `9`, `4,000`, `5-for-1`, `20 to 1` or `1.15%`."""

import re
from typing import Any, NamedTuple

from games.engine import Rules
from games.odds.pasted_tables.faults import Fault, Unreadable

MAX_PRIZE = 1_000_000_000

# Only repeats of one character are possessive, as Python before 3.11.5 matches too much with a
# possessive group.
_FIGURE = r"""(?ix)
    (?P<even> \b(?: evens? (?:\smoney)? | money\sback )\b )
  | (?P<chance> \b1\sin\s | (?<![.\w])\. )?  # 1 in 423, or .002
    (?P<digits> [0-9]++ (?:[,.'’][0-9]++)* )
    (?: [\s-]{0,3} (?P<ratio> for|to|: %s ) [\s-]{0,3} (?:1|one)(?![0-9])
      | (?P<not_whole> \s?%% | e[-+][0-9]++ | \shands | [ol] )  # 4O and 2l are slips for 40 and 21
      | (?P<thousands> k\b )
      | \s? (?: x\b | × | coins?\b | credits?\b ) )?
"""
_ON_A_MACHINE = re.compile(_FIGURE % "")
_AT_A_TABLE = re.compile(_FIGURE % "|[-–/]")  # `5-1` and `5/1` are odds only here
_WHOLE = re.compile(r"([0-9]{1,18}|[1-9][0-9]{0,2}(?:[,.'’][0-9]{3}){1,5})(?:[.,]00?)?")
# No row goes on like `1 250` or `12 000`, so each is one number. But `50 100` is two.
_SPACE_IN_A_NUMBER = re.compile(
    r"(?<=[0-9])[ \xa0\u202f](?=0[0-9]{2}\b)|(?<=\b[1-9])[ \xa0\u202f](?=[0-9]{3}(?![,.]?[0-9]))"
)
_SPACES_IN_A_RATIO = re.compile(r"(?i)(?<=[0-9])\s*+(for|to|:)\s*+(?=1\b)")
_CELL_OF_A_LIST = re.compile(r'(?:"[^"]*+"|\b[1-9],[0-9]{3}\b|,0[0-9]{2}\b|[^,])+')


class Figure(NamedTuple):
    number: int | None  # None for a fraction, a percentage or a chance
    ratio: str = ""  # "for" in `5 for 1`, "to" in `5 to 1`, and "even" for even money


def tidy_figures(text: str) -> str:
    """Close up the spaces inside a figure, and put tabs for the commas of a CSV's row or a list."""
    text = _SPACES_IN_A_RATIO.sub(r"\1", _SPACE_IN_A_NUMBER.sub("'", text))
    is_a_list = text.count(",") > 1 and len(_ON_A_MACHINE.findall(text)) == 1
    cells = text.lstrip('")+')  # a name may end in these
    return "\t".join(_CELL_OF_A_LIST.findall(cells)) if is_a_list or cells[:1] == "," else text


def read_figures(rules: Rules[Any, Any], text: str) -> tuple[list[Figure], str]:
    """Give the figures in a text, and what is left of the text without them."""
    pattern = _AT_A_TABLE if rules.outcomes else _ON_A_MACHINE
    return [_figure(found) for found in pattern.finditer(text)], pattern.sub(" ", text)


def _figure(found: re.Match[str]) -> Figure:
    if found["even"]:
        return Figure(1, "even")
    whole = _WHOLE.fullmatch(found["digits"])
    if not whole or found["chance"] or found["not_whole"]:
        return Figure(None)
    ratio = found["ratio"] and ("for" if found["ratio"].lower() == "for" else "to")
    number = int("".join(filter(str.isdigit, whole[1])))
    return Figure(number * 1000 if found["thousands"] else number, ratio or "")


def as_prize(rules: Rules[Any, Any], figure: Figure) -> int:
    """Give a machine's prize "for 1", as it includes the stake, and a table's odds "to 1"."""
    number, ratio = figure
    if number is None or number > MAX_PRIZE:
        raise Unreadable(Fault.NOT_A_PRIZE, most=MAX_PRIZE)
    if rules.outcomes:
        return max(0, number - 1) if ratio == "for" else number
    if ratio == "to":
        raise Unreadable(Fault.ODDS_ON_A_MACHINE, odds=number, with_stake=number + 1)
    return number


def read_prizes(rules: Rules[Any, Any], text: str) -> list[int]:
    """Read a prize for each coin, or one for each column, from text that holds nothing else."""
    figures, others = read_figures(rules, tidy_figures(text))
    is_negative = text.lstrip().startswith(("-", "–"))
    if not figures or is_negative or re.search(r"""[^\s,;|.'’"*/:–-]""", others):
        raise Unreadable(Fault.NOT_A_PRIZE, most=MAX_PRIZE)
    prizes = [as_prize(rules, figure) for figure in figures]
    if len(prizes) not in (1, len(rules.columns)):
        raise Unreadable(Fault.NOT_PRIZES, text=text.strip()[:60])
    return prizes
