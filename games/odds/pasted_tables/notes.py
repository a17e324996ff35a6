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
    r"(?i)\b((?:[a-z0-9]++ ){1,7}?)(?:only |now )?pays? (?:only |just |out )?"
    r"(?:([0-9]{1,3})|double|triple|twice)\b(?![,.]?[0-9]|\s?%| more| less)"
)
_CONDITION = re.compile(r"(?i) (?:in|on|at) .*")  # of "a flush in hearts"
_A_JACKPOT = re.compile(r"(?i)(?P<added>(?:\+ ?|plus )(?:the |a )?)?(?:progressive|jackpot)")
_NAMES_A_DECK = {  # by its number of jokers
    1: re.compile(r"(?i)(?<!double )joker(?: poker|['’]?s? wild)|\b(?:one|1) joker"),
    2: re.compile(r"(?i)double joker|\b(?:two|2) jokers"),
}
_RANK = "[2-9jqka]|10|five|sixe|seven|eight|nine|ten|jack|queen|king|ace"
_NAMES_A_PAIR = re.compile(  # "Tens or better", "Q or higher" or "QQ+"
    rf"(?i)\b(?:(?:{_RANK})['’]?s|([tjqka])\1|(?:10|[jqk])(?= ))"
    r"(?: or better| or higher| and up|\+)"
)


def check_notes(rules: Rules[Any, Any], notes: list[Line], rows: Rows, prizes: Prizes) -> None:
    check_the_deck(rules, notes)
    _check_the_pair(rules, notes, rows)
    for line in notes:
        if row := _row_with_a_bonus(rules, line, prizes) or _row_contradicted(rules, line, prizes):
            fault = Fault.NOTE_ON_THE_TOP_ROW if row == rules.paid_rows[0] else Fault.NOTE_ON_A_ROW
            raise Unreadable(fault).at(line.number, row)
    _check_for_a_jackpot(rules, [rows[rules.paid_rows[0]], *notes], prizes)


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
    if lowest != "high_pair" or re.search(r"(?i)\b[jk]", rows[lowest].text):  # jacks or kings
        return
    for line in notes:
        if any(find_row(rules, pair[0]) != lowest for pair in _NAMES_A_PAIR.finditer(line.text)):
            raise Unreadable(Fault.OTHER_PAIR, number=line.number, row=lowest)


def _check_for_a_jackpot(rules: Rules[Any, Any], lines: list[Line], prizes: Prizes) -> None:
    """Refuse a jackpot that the top prize leaves out: it is added to it, or there is no bonus."""
    for line in lines if rules.columns[1:] else ():
        for found in _A_JACKPOT.finditer(line.text):
            if found["added"] or _lacks_its_bonus(rules, prizes):
                raise Unreadable(Fault.JACKPOT_LEFT_OUT, number=line.number, row=rules.paid_rows[0])


def _lacks_its_bonus(rules: Rules[Any, Any], prizes: Prizes) -> bool:
    top = rules.paid_rows[0]
    return prizes[top][-1] < usual_prizes(rules)[top][-1]


def _row_with_a_bonus(rules: Rules[Any, Any], note: Line, prizes: Prizes) -> LabelledCode | None:
    """Give the top row, if a note such as "* 4,000 with five coins" says more than it does."""
    row, paid = next(iter(prizes.items()))
    numbers = {each.number or 0 for each in read_figures(rules, note.text)[0]}
    others = numbers - {*paid, paid[-1] // len(paid)}
    could_be_it = paid[1:] and any(paid[0] < number < _MOST_IN_A_NOTE for number in others)
    is_of_it = _lacks_its_bonus(rules, prizes) or _OF_A_TOP_PRIZE.search(note.text)
    return row if could_be_it and is_of_it else None


def _row_contradicted(rules: Rules[Any, Any], note: Line, prizes: Prizes) -> LabelledCode | None:
    """Give the row to which a note such as "a full house pays 8 here" gives another prize."""
    if re.search("[0-9]/[0-9]", note.text):  # it explains some table's name, such as "9/6"
        return None
    for before, prize in _A_HAND_PAYS.findall(note.text):
        row = _row_at_the_end(rules, before) or _row_at_the_end(rules, _CONDITION.sub("", before))
        if row and not prize:  # it "pays double"
            return row
        if row in rules.paid_rows[1:] and int(prize) not in (prizes[row][0], prizes[row][-1]):
            return row
    return None


def _row_at_the_end(rules: Rules[Any, Any], text: str) -> LabelledCode | None:
    words = text.split()
    named = (find_row(rules, " ".join(words[first:])) for first in range(len(words)))
    return next(filter(None, named), None)
