"""Reading one line of a paste: the row that it names, if any, and its figures."""

import re
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.rules import LabelledCode
from games.typed_tables import row_names
from games.typed_tables.prizes import Figure, read_figures
from games.typed_tables.row_names import Word, phrase, words_of

AS_MEANT = "exactly"  # the word after a row that says that its unusual prize is no slip
_LONGEST_ROW = 1000  # a longer line is a paragraph, and is passed over

NumberedLines = tuple[tuple[int, str], ...]

_WORDS_OF_A_FIGURE = re.compile(r"(?i)\b(?:for|to|one|in|even|money|coins?|credits?)\b|[xe]")
_LIST_NUMBER = re.compile(r"^\s*+[0-9]{1,2}[.)]\s(?=\s*+\w)")
_CELL, _CELL_MARKS = re.compile(r'[^\t|;()"]++'), ("\t", ",", ";", '"', "|", "| ")
_FIVE_CARDS = re.compile(r"\s*+(?:[0-9]|10)(?:-(?:[0-9]|10)){4}\s*+")
# These numbers are no prizes: a footnote's mark, the size of a bet, and the "9/6" of a title.
_ASIDE = re.compile(
    r"(?i)\[[0-9]\]|\b(?:at|for|with|on|bet|betting|max)(?: a)? (?:[1-5]|five|max)"
    r"[ -](?:coin|credit|bet)s?\b|\b[1-5] coins?:|\b[1-5]-coin|\b[0-9]++x play"
)
_TITLE = re.compile(r"\b(?<!/)(?!1/)[0-9]{1,2}(?:/(?!1\b)[0-9]{1,2})+\b(?!/)")
_FIRST_PRIZE = re.compile(r"(?i)(?<![0-9])(?<![0-9a][–-])[0-9]++(?![–-][2-9ak]|['’]?s)|\beven\b")


class Line(NamedTuple):
    number: int
    text: str
    name: str
    row: LabelledCode | None
    figures: list[Figure]

    @property
    def whole_figures(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.number is not None]

    @property
    def first_whole_figure(self) -> Figure:
        return next(iter(self.whole_figures), Figure(0))

    @property
    def is_as_meant(self) -> bool:
        return self.text.lower().rstrip(' \t.|)"').endswith(AS_MEANT)

    def refusal(self, reason: object) -> ValueError:
        return ValueError(f"Line {self.number}: {self.row.label if self.row else ''} {reason}.")


def split_lines(text: str) -> NumberedLines:
    """Number the lines. A web page may paste a cell to a line, so bare figures join the last."""
    lines: list[tuple[int, list[str]]] = []
    for number, line in enumerate(text.splitlines(), start=1):
        if _has_words(line) or re.match(r"\W*+4 2[-–]4\b", line):  # four 2s to 4s, in figures alone
            lines.append((number, [_LIST_NUMBER.sub("", line)]))
        elif lines:
            lines[-1][1].append(line)
    joined = ((number, "\t".join(cells)) for number, cells in lines)
    return tuple((number, line) for number, line in joined if len(line) <= _LONGEST_ROW)


def read_line(rules: Rules[Any, Any], number: int, text: str) -> Line:
    row, start, end = _find_name(rules, text, words_of(text))
    before, after = _TITLE.sub(" ", text[:start]), _ASIDE.sub(" ", text[end:])
    if row in (None, "high_pair"):  # "Jacks or Better" is a row, and a title too
        after = _TITLE.sub(" ", after)
    # The prizes are in the cells that describe nothing, or among words, or before the name.
    plain = _CELL.sub(_unless_described, after)
    for place in dict.fromkeys([plain, after, before]):
        line = Line(number, text, text[start:end], row, read_figures(rules, place))
        if line.whole_figures:
            return line
    return line._replace(figures=read_figures(rules, after))


def _has_words(text: str) -> bool:
    return any(each.isalpha() for each in _WORDS_OF_A_FIGURE.sub("", text))


def _unless_described(cell: re.Match[str]) -> str:
    """Blank a cell such as "5 cards of one suit" or "9-8-7-6-5"."""
    words = re.sub(rf"{AS_MEANT}|[0-9][A-Za-z]", "", cell[0])  # "4O" is a slip, and no word
    return " " if _has_words(words) or _FIVE_CARDS.fullmatch(cell[0]) else cell[0]


def _find_name(
    rules: Rules[Any, Any], text: str, words: list[Word]
) -> tuple[LabelledCode | None, int, int]:
    """Give the row that a line names, if any, and where its name starts and ends.

    A name may have numbers of its own ("4 Aces with 2, 3, 4"), so the longest is taken.
    """
    letters = next((at for at, word in enumerate(words) if text[word.start].isalpha()), 0)
    cells = [at for at, word in enumerate(words) if text.endswith(_CELL_MARKS, 0, word.start)]
    for first in sorted({0, max(0, letters - 1), letters, *cells}):
        if not row_names.begins_with_a_name(rules, phrase(words[first:])):
            continue
        for last in range(len(words), first, -1):
            row = row_names.row_called(rules, phrase(words[first:last]))
            if row and _ends_a_name(text, words[first:last], words[last:]):
                return row, words[first].start, words[last - 1].end
    if not words:
        return None, 0, len(text)
    has_a_count = letters and re.search(r"\b[345] $", text[: words[letters].start])  # "5 Aces"
    prize = _FIRST_PRIZE.search(text, words[letters].end)
    return None, words[letters - bool(has_a_count)].start, prize.start() if prize else len(text)


def _ends_a_name(text: str, name: list[Word], rest: list[Word]) -> bool:
    """Say whether a prize or another cell comes next, and not more of some other hand's name."""
    if re.search(r"(?:\t|\s\s)[0-9]|[0-9]\t", text[name[0].start : name[-1].end]):
        return False  # the name has run on into the next cell
    if not rest or rest[0].text.isdigit() or rest[0].text in ("even", "money"):
        return True
    gap = text[name[-1].end : rest[0].start]
    if name[-1].text == "pair" and name[0].text != "2" and row_names.is_a_rank(rest[0]):
        return bool(re.search(r"[\t|]", gap))  # "Pair (tens or better)" is another row
    return bool(re.search(r"[\t|(:;,=]|\s[\s–—-]", gap))
