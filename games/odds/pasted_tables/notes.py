"""Titles and notes around a table. Each is ignored, unless it could change the price."""

import re
from typing import Any

from games.engine import Rules
from games.engine.rules import LabelledCode
from games.odds.pasted_tables.faults import Fault, Unreadable
from games.odds.pasted_tables.prizes import read_figures
from games.odds.pasted_tables.row_names import find_row
from games.odds.pasted_tables.rows import Line, Rows
from games.odds.pasted_tables.tables import Prizes, usual_prizes

_MOST_IN_A_NOTE = 100_000  # a greater number is a count of hands
_OF_A_TOP_PRIZE = re.compile(r"(?i)\b(?:pays|royal|deuces|aces)\b")
_A_HAND_PAYS = re.compile(
    r"(?i)\b((?:[a-z0-9]++ ){1,5}?)(?:in [a-z0-9]++ )?(?:only |now )?pays? (?:only |just |out )?"
    r"([0-9]{1,3})\b(?![,.]?[0-9]|\s?%| more| less)"
)
_PAYS_DOUBLE = re.compile(  # but not "pays double your bet", or "Full Pay Double Bonus"
    r"(?i)\bpays? (?:double|triple|twice)(?:[.,;!)*]|\s*+$| (?:as|at|for|if|in|on|when|with)\b)"
)
_A_JACKPOT = re.compile(
    r"(?i)(?P<added>(?:\+ ?|\bplus )(?:the |a )?)?(?<!no )(?<!non-)(?:progressive|jackpot)"
)
_NAMES_A_DECK = {  # by its number of jokers
    1: re.compile(r"(?i)(?<!double )joker(?: poker|['’]?s? wild)|\b(?:one|1) joker"),
    2: re.compile(r"(?i)double joker|\b(?:two|2) jokers"),
}
_NAMES_A_PAIR = re.compile(  # "9s or better", "Queen or higher" or "QQ+"
    r"(?i)\b(?:(?:[2-9a]|10|seven|eight|nine)['’]?s|(?:tt|[jqk]{1,2}|ten|jack|queen|king|ace)['’]?s?)"
    r"(?:[ -]or[ -](?:better|higher)| and up|\+)"
)


def check_notes(rules: Rules[Any, Any], notes: list[Line], rows: Rows, prizes: Prizes) -> None:
    check_the_deck(rules, notes)
    _check_the_pair(rules, notes, rows)
    for line in notes:
        if _PAYS_DOUBLE.search(line.text):
            raise Unreadable(Fault.NOTE_ON_A_PRIZE, line=line.number)
        if row := _row_with_a_bonus(rules, line, prizes) or _row_contradicted(rules, line, prizes):
            fault = Fault.NOTE_ON_THE_TOP_ROW if row == rules.paid_rows[0] else Fault.NOTE_ON_A_ROW
            raise Unreadable(fault).at(line.number, row)
    if rules.columns[1:]:
        _check_for_a_jackpot(rules, notes, rows, prizes)


def check_the_deck(rules: Rules[Any, Any], notes: list[Line]) -> None:
    """Rows cannot show how many jokers there are, so the notes are believed."""
    named = {
        jokers: line
        for line in reversed(notes)
        for jokers, pattern in _NAMES_A_DECK.items()
        if pattern.search(line.text)
    }
    jokers = len(rules.deck) - 52
    if jokers and named and jokers not in named:
        (line,) = named.values()
        raise Unreadable(Fault.OTHER_DECK, number=line.number)


def _check_the_pair(rules: Rules[Any, Any], notes: list[Line], rows: Rows) -> None:
    """A row that says only "Pair" takes its meaning from a title such as "Tens or Better"."""
    lowest = rules.paid_rows[-1]
    if lowest != "high_pair" or _NAMES_A_PAIR.search(rows[lowest].text):
        return
    named = {pair: line for line in notes for pair in _NAMES_A_PAIR.findall(line.text)}
    if named and not any(find_row(rules, pair) == lowest for pair in named):
        raise Unreadable(Fault.OTHER_PAIR, number=next(iter(named.values())).number, row=lowest)


def _check_for_a_jackpot(
    rules: Rules[Any, Any], notes: list[Line], rows: Rows, prizes: Prizes
) -> None:
    """Refuse a jackpot, in the royal's row or a footnote, that the royal's prize leaves out."""
    row, paid = next(iter(prizes.items()))
    has_no_bonus = paid[-1] == paid[0] * len(paid) < usual_prizes(rules)[row][-1]
    for line in [rows[row], *(note for note in notes if note.text.lstrip().startswith("*"))]:
        if any(has_no_bonus or found["added"] for found in _A_JACKPOT.finditer(line.text)):
            raise Unreadable(Fault.JACKPOT_LEFT_OUT, number=line.number, row=row)


def _row_with_a_bonus(rules: Rules[Any, Any], note: Line, prizes: Prizes) -> LabelledCode | None:
    """Give the top row, if a note such as "* 4,000 with five coins" says more than it does."""
    row, paid = next(iter(prizes.items()))
    numbers = {each.number or 0 for each in read_figures(rules, note.text)[0]}
    others = numbers - {*paid, paid[-1] // len(paid)}
    could_be_it = paid[1:] and any(paid[0] < number < _MOST_IN_A_NOTE for number in others)
    lacks_its_bonus = paid[-1] < usual_prizes(rules)[row][-1]
    return row if could_be_it and (lacks_its_bonus or _OF_A_TOP_PRIZE.search(note.text)) else None


def _row_contradicted(rules: Rules[Any, Any], note: Line, prizes: Prizes) -> LabelledCode | None:
    """Give the row to which a note such as "a full house pays 8 here" gives another prize."""
    if re.search("[0-9]/[0-9]", note.text):  # it explains some table's name, such as "9/6"
        return None
    may_be_of_any_bet = re.search("(?i)coin|credit", note.text)
    for before, prize in _A_HAND_PAYS.findall(note.text):
        words = before.split()
        named = (find_row(rules, " ".join(words[first:])) for first in range(len(words)))
        row = next(filter(None, named), None)
        if row in rules.paid_rows[1:]:
            paid = prizes[row]
            if int(prize) not in (paid if may_be_of_any_bet else (paid[0], paid[-1])):
                return row
    return None
