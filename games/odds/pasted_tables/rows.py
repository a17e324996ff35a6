"""Reading the lines of a paste, and finding the line of each row of the pay table."""

import re
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.rules import LabelledCode
from games.odds.pasted_tables.faults import Fault, Unreadable
from games.odds.pasted_tables.prizes import Figure, read_figures, tidy_figures
from games.odds.pasted_tables.row_names import find_row, split_off_name

MAX_CHARACTERS = 20_000
MAX_LINES = 1000
AS_MEANT = "exactly"  # the word after a row that says that its unusual prize is no slip
_HIGHEST_CARD = 10  # among words, a number up to this may be a card or a count of coins

_BETWEEN_CELLS = re.compile(
    r"""(?ix) \[[0-9]\] | \([1-5–-]++\scoins?[):]           # a footnote's mark, or (1-4 coins)
    | [\t|;()"] | [:\s]\s | \s[–—-]\s(?!1\b)
    | (?<=[0-9])\s(?=(?:at|for|on|per|times|with)\s)        # 10 with max bet"""
)
_WORD = re.compile(rf"(?i)\b(?!(?:x|or|now|pays?|wins?|{AS_MEANT})\b)[^\W\d_]|[♠♥♦♣]")
_ENDS_AS_MEANT = re.compile(rf'(?i)"?{AS_MEANT}[ \t.,|)"]*+$')
_FIVE_CARDS = re.compile(r"\s*+(?:[2-9]|10)(?:-(?:[2-9]|10)){4}\s*+")
_UNKNOWN_NAME = re.compile(r"[\W\d]*+\D*+(?:[0-9]++['’]?s\D*+)*")  # up to the 50 of "Four 7s 50"
_LEAST_ABOVE_THE_TOP = 100  # that a row could pay. A title has "9/6" or "25¢".
_STARTS_WITH_A_HAND = re.compile(
    r"(?i)\W*+(?:four|five|[45] (?!coin|credit)|aces|kings|queens|jacks|tens"
    r"|(?:\w++ )?(?:royal|flush|straight|pair))"
)


class Line(NamedTuple):
    number: int
    text: str
    row: LabelledCode | None
    figures: list[Figure]
    is_like_a_row: bool  # some cell has a prize and no words

    @property
    def highest_figure(self) -> int:
        return max((each.number or 0 for each in self.figures), default=0)

    @property
    def is_as_meant(self) -> bool:
        return bool(_ENDS_AS_MEANT.search(self.text))


Rows = dict[LabelledCode, Line]  # from the highest row down


def read_lines(rules: Rules[Any, Any], text: str) -> list[Line]:
    """Read the lines. A web page may paste a cell to a line, so bare figures join the one above."""
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(Fault.TOO_MANY_CHARACTERS, most=MAX_CHARACTERS)
    if len(texts := text.splitlines()) > MAX_LINES:
        raise Unreadable(Fault.TOO_MANY_LINES, most=MAX_LINES)
    lines: list[tuple[int, list[str]]] = []
    for number, line in enumerate(texts, start=1):
        if _WORD.search(read_figures(rules, line)[1]) or split_off_name(rules, line)[0]:
            lines.append((number, [line]))
        elif lines:
            lines[-1][1].append(line)
    joined = {number: "\t".join(cells) for number, cells in lines}
    has_names_last = any(
        _split_off_last_name(rules, text)[0] and not split_off_name(rules, text)[0]
        for text in joined.values()
    )
    return [_read_line(rules, number, text, has_names_last) for number, text in joined.items()]


def _split_off_last_name(rules: Rules[Any, Any], text: str) -> tuple[LabelledCode | None, str]:
    """A spreadsheet may have the names in its last column."""
    text = _ENDS_AS_MEANT.sub("", text).rstrip().rstrip(",")
    before, mark, name = text.rpartition("\t" if "\t" in text else ",")
    return find_row(rules, name) if mark else None, mark + before


def _read_line(rules: Rules[Any, Any], number: int, text: str, has_names_last: bool) -> Line:
    row, rest = split_off_name(rules, text)
    if has_names_last and not (row and rest.strip()):  # so the 5 of "5,Flush" is no list's number
        row, rest = _split_off_last_name(rules, text)
    rest = tidy_figures(rest if row else _UNKNOWN_NAME.sub("", text, count=1))
    figures, is_like_a_row = [], False
    for cell in filter(None, _BETWEEN_CELLS.split(rest)):
        found, others = read_figures(rules, cell)
        if _WORD.search(others) or _FIVE_CARDS.fullmatch(cell):  # it describes the hand
            figures += [each for each in found if (each.number or 0) > _HIGHEST_CARD]
        else:
            figures += found
            is_like_a_row |= any(each.number for each in found)
    return Line(number, text, row, figures, is_like_a_row)


def find_rows(rules: Rules[Any, Any], lines: list[Line]) -> Rows:
    """Give each row's line. If a title or a note names it too, the one in the table is taken."""
    rows, above = {}, 0
    for row in rules.paid_rows:
        if named := [line for line in lines if line.row == row]:
            in_a_table = [line for line in named if line.is_like_a_row and not _is_a_note(line)]
            rows[row] = min(in_a_table or named, key=lambda line: abs(line.number - above))
            above = rows[row].number
    if rules.outcomes:  # in Stud, "Pair or less" or "All other" stands for the two lowest rows
        pair, high_card = rules.paid_rows[-2:]
        if pair in rows:
            rows.setdefault(high_card, rows[pair])
        elif high_card in rows and re.search("(?i)other|else", rows[high_card].text):
            rows[pair] = rows[high_card]
    return {row: rows[row] for row in rules.paid_rows if row in rows}


def check_rows(rules: Rules[Any, Any], lines: list[Line], rows: Rows) -> None:
    """Refuse a table in which a row is missing, doubled or not of this game."""
    if len(rows) <= 1:
        raise Unreadable(Fault.NO_TABLE)
    used, stray = sorted(line.number for line in rows.values()), None
    for line in lines:
        if line.number not in used and _pays_for_a_hand(line, used[0], used[-1]):
            if line.row:
                twice = Unreadable(Fault.ROW_TWICE, other_line=rows[line.row].number)
                raise twice.at(line.number, line.row)
            stray = not_a_row(rules, line.text, line=line.number)
            break
    if missing := [row for row in rules.paid_rows if row not in rows]:
        raise Unreadable(Fault.MISSING_ROWS, then=stray, rows=missing)
    if stray:
        raise stray


def _pays_for_a_hand(line: Line, first_row: int, last_row: int) -> bool:
    """Say whether a line that is none of the rows gives some hand a prize all the same."""
    if first_row < line.number < last_row:
        return line.highest_figure > 0
    if line.number < first_row and line.highest_figure < _LEAST_ABOVE_THE_TOP:
        return False
    names_a_hand = line.row or _STARTS_WITH_A_HAND.match(line.text)
    return line.is_like_a_row and bool(names_a_hand) and not _is_a_note(line)


def _is_a_note(line: Line) -> bool:
    """Say whether a line is a sentence on the top prize, which `check_notes` compares."""
    return bool(re.search("(?i)royal (flush )?pays", line.text))


def not_a_row(rules: Rules[Any, Any], text: str, **where: Any) -> Unreadable:
    text = " ".join(text.split())[:60]
    return Unreadable(Fault.NOT_A_ROW, text=text, rows=rules.paid_rows, **where)
