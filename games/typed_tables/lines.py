"""Finding the line of each row in a paste, among its titles, headings, totals and notes."""

import re
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.rules import LabelledCode
from games.typed_tables.prizes import Figure, read_figures
from games.typed_tables.row_names import Word, begins_with_a_name, phrase, row_called, words_of

AS_MEANT = "exactly"  # the word after a row that says that its unusual prize is no slip

_WORDS_OF_A_FIGURE = re.compile(r"(?i)\b(?:for|to|one|in|even|money|coins?|credits?)\b|[xe]")
_LIST_NUMBER = re.compile(r"^\s*+[0-9]{1,2}[.)]\s(?=\s*+\w)")
# Numbers that are no prizes: a note in brackets before the prizes, a footnote's mark, and a bet.
_DESCRIPTION = re.compile(r"^[^\w(]*+\((?=[^a-z()]*+[a-z])[^()]*+\)(?=[^0-9]*+[0-9])", re.I)
_ASIDE = re.compile(
    r"(?i)\[[0-9]\]|\b(?:at|for|with|on|bet|betting|max) [1-5][ -](?:coin|credit)s?\b"
    r"|\b[1-5] coins?:|\b[1-5]-coin"
)
_OF_THE_WHOLE_TABLE = re.compile(r"(?i)\b[1-5] coins?,? (?=[a-z])|\b[0-9]{1,2}(?:/[2-9][0-9]?)++\b")
_COUNTS = ("3 ", "4 ", "5 ")  # as in "5 Aces"
_YEARS = range(2001, 2100)
_CELL_MARKS = ("\t", ",", ";", '"', "|", "| ")
_FIRST_PRIZE = re.compile(r"(?i)(?<![0-9])(?<![0-9a][–-])[0-9]++(?![–-][2-9ak]|['’]?s)|\beven\b")
_SOME_HAND = re.compile(
    r"^[345] (?!coin|credit|draw)"
    r"|\b(?:royal|flush|straight|kind|pair|full house|better|quad|high)\b"
)
_THE_REST = re.compile(r"(?:all |anything |everything )?(?:other|else|les|nothing)\b")


class Line(NamedTuple):
    number: int
    text: str
    name: str
    row: LabelledCode | None
    figures: list[Figure]
    is_as_meant: bool = False

    @property
    def whole_figures(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.number is not None]

    @property
    def first_whole_figure(self) -> Figure:
        return next(iter(self.whole_figures), Figure(0))

    def refusal(self, reason: object) -> ValueError:
        return ValueError(f"Line {self.number}: {self.row.label if self.row else ''} {reason}.")


class Found(NamedTuple):
    """What a paste holds, if it is a table of one game."""

    lines: dict[LabelledCode, Line]  # from the highest row down
    missing: list[LabelledCode]
    doubled: list[Line]
    strange: list[Line]  # they pay for something that is no row of this game


def split_lines(text: str) -> list[tuple[int, str]]:
    """Number the lines. A web page may paste a cell to a line, so bare figures join the last."""
    lines: list[tuple[int, list[str]]] = []
    for number, line in enumerate(text.splitlines(), start=1):
        has_words = any(each.isalpha() for each in _WORDS_OF_A_FIGURE.sub("", line))
        if has_words or re.match(r"\W*+4 2[-–]4\b", line):  # four 2s to 4s, named in figures alone
            lines.append((number, [_LIST_NUMBER.sub("", line)]))
        elif lines:
            lines[-1][1].append(line)
    return [(number, "\t".join(cells)) for number, cells in lines]


def find_rows(rules: Rules[Any, Any], texts: list[tuple[int, str]]) -> Found:
    lines = [_read_line(rules, number, text) for number, text in texts]
    rows = _without_titles([line for line in lines if line.row])
    first = {line.row: line for line in reversed(rows)}
    if rules.outcomes:
        first = _lowest_odds(rules, lines) | first
    missing = [row for row in rules.paid_rows if row not in first]
    others = [line for line in lines if not line.row] if rows else []
    return Found(
        lines={row: first[row]._replace(row=row) for row in rules.paid_rows if row in first},
        missing=missing,
        doubled=[line for line in rows if line is not first[line.row]],
        strange=[line for line in others if _is_strange(line, rows, bool(missing))],
    )


def _read_line(rules: Rules[Any, Any], number: int, text: str) -> Line:
    words = words_of(text)
    row, start, end = _find_name(rules, text, words)
    before, after = text[:start], _ASIDE.sub(" ", _DESCRIPTION.sub(" ", text[end:]))
    after = after if row else _OF_THE_WHOLE_TABLE.sub(" ", after)
    line = Line(
        number, text, text[start:end], row, read_figures(rules, after), AS_MEANT in after.lower()
    )
    leading = read_figures(rules, before)
    is_a_title = leading[1:] and re.search("[0-9][/-][0-9]", before)  # "9/6 Jacks or Better"
    if leading and not line.whole_figures and not is_a_title:
        return line._replace(figures=leading)
    return line


def _find_name(
    rules: Rules[Any, Any], text: str, words: list[Word]
) -> tuple[LabelledCode | None, int, int]:
    """Give the row that a line names, if any, and where its name starts and ends.

    A name may have numbers of its own ("4 Aces with 2, 3, 4"), so the longest is taken.
    """
    letters = next((at for at, word in enumerate(words) if text[word.start].isalpha()), 0)
    cells = [at for at, word in enumerate(words) if text.endswith(_CELL_MARKS, 0, word.start)]
    for first in sorted({0, max(0, letters - 1), letters, *cells}):
        if not begins_with_a_name(rules, phrase(words[first:])):
            continue
        for last in range(len(words), first, -1):
            row = row_called(rules, phrase(words[first:last]))
            if row and _ends_a_name(text, row, words[first:last], words[last:]):
                return row, words[first].start, words[last - 1].end
    if not words:
        return None, 0, len(text)
    has_a_count = letters and text[words[letters - 1].start : words[letters].start] in _COUNTS
    prize = _FIRST_PRIZE.search(text, words[letters].end)
    return None, words[letters - bool(has_a_count)].start, prize.start() if prize else len(text)


def _ends_a_name(text: str, row: LabelledCode, name: list[Word], rest: list[Word]) -> bool:
    """Say whether a prize or another cell comes next, and not more of some other hand's name."""
    if row == "high_pair" and name[-1].text == "pair" and "better" in phrase(rest):
        return False  # "Pair (tens or better)"
    if re.search(r"(?:\t|\s\s)[0-9]|[0-9]\t", text[name[0].start : name[-1].end]):
        return False  # the name has run on into the next cell
    if not rest or rest[0].text.isdigit() or rest[0].text in ("even", "money"):
        return True
    return bool(re.search(r"[\t|(:;,=]|\s[\s–—-]", text[name[-1].end : rest[0].start]))


def _without_titles(rows: list[Line]) -> list[Line]:
    """Drop the lines that only mention a row, as the title "Jacks or Better 9/6" does."""
    priced = {line.row for line in rows if line.whole_figures}
    rows = [line for line in rows if line.whole_figures or line.row not in priced]
    last_pair = next((line for line in reversed(rows) if line.row == "high_pair"), None)
    if rows and last_pair and rows[0].row == "high_pair" and rows[0] is not last_pair:
        return rows if rows[0].figures == [Figure(1)] else rows[1:]
    return rows


def _lowest_odds(rules: Rules[Any, Any], lines: list[Line]) -> dict[LabelledCode | None, Line]:
    """Find the line that stands for a pair and a high card together, as "All other" does."""
    pair, high_card = rules.paid_rows[-2:]
    for line in reversed(lines):
        name, odds = phrase(words_of(line.name)), line.first_whole_figure
        if odds.number and not line.row and _THE_REST.match(name):
            return {pair: line, high_card: line}
        # Under a pair that pays 1 to 1, a winning high card can pay nothing else.
        is_even_money = odds in (Figure(1, "to"), Figure(1, "even"))
        if line.row == pair and (is_even_money or not re.fullmatch("(1 |a )?pair", name)):
            return {high_card: line}
    return {}


def _is_strange(line: Line, rows: list[Line], is_one_missing: bool) -> bool:
    """Say whether a line that is no row of this game gives a prize for some hand all the same."""
    prize = line.first_whole_figure.number
    if not prize or _THE_REST.match(phrase(words_of(line.name))):
        return False
    is_like_a_row = len(line.figures) == len(rows[0].figures)
    words = phrase(words_of(line.text))
    names_a_hand = bool(_SOME_HAND.search(words)) and (is_like_a_row or "%" not in line.text)
    if line.number < rows[0].number:
        is_a_top_prize = prize >= 100 and prize not in _YEARS  # or else the line is a title
        return is_like_a_row and is_a_top_prize and (names_a_hand or is_one_missing)
    return names_a_hand or (is_like_a_row and (is_one_missing or line.number < rows[-1].number))
