"""Deal a settled hand again from its seeds, and compare it with what was recorded."""

from typing import Any, NamedTuple

from games.engine import jackpot
from games.engine.cards import read_cards
from games.engine.caribbean_stud import strength
from games.engine.catalogue import GAMES
from games.engine.hands import Line, Record, read_draws, settle
from games.engine.shuffles import SHUFFLE_VERSION, SHUFFLES

# What the rules raise when they are given a stored hand that makes no sense.
DAMAGED_HAND_ERRORS = (ValueError, LookupError, TypeError, AttributeError)
_CHECKED_FIELDS = (
    *("commitment", "dealt", "cards", "dealer_cards", "category", "outcome"),
    *("stake_cents", "payout_cents"),
)
_LINE = "line "


class Mismatch(NamedTuple):
    field: str
    expected: object
    found: object

    @property
    def line(self) -> int | None:
        """The number of the line, if `field` names one."""
        part = self.field.rpartition(": ")[0]
        return int(part.removeprefix(_LINE)) if part.startswith(_LINE) else None

    @property
    def name(self) -> str:
        """The field, without any part of the hand before it."""
        return self.field.rpartition(": ")[2]


def replay(record: Record, table: Any) -> list[Mismatch]:
    """Give each field of `record` that does not follow from its seeds, its decision and `table`.

    A part of the hand is named before its field, as in `line 7: cards` or `side_bet: payout_cents`.
    A record too damaged to deal again gives one mismatch, in the field `record`.
    """
    return replay_main_bet(record, table) + replay_side_bet(record)


def replay_main_bet(record: Record, table: Any) -> list[Mismatch]:
    if record.shuffle_version not in SHUFFLES:
        return [Mismatch("shuffle_version", SHUFFLE_VERSION, record.shuffle_version)]
    try:
        rules, seed, wager = GAMES[record.game], bytes.fromhex(record.server_seed), record.wager
        rules.check_stake(wager, table)
        rules.check_lines(wager.lines)
        due = settle(record, seed, rules.read_decision(record.decision), table)
        if due == record:
            return []
        of_lines = _wrong_lines(due.draws, record.draws) if due.draws != record.draws else []
    except DAMAGED_HAND_ERRORS as damage:
        return [Mismatch("record", "a hand that can be dealt again", str(damage))]
    fields = [Mismatch(name, getattr(due, name), getattr(record, name)) for name in _CHECKED_FIELDS]
    return of_lines + [field for field in fields if field.expected != field.found]


def replay_side_bet(record: Record) -> list[Mismatch]:
    """Check a side prize by the cards and the recorded meter, which only the audit can prove."""
    if not (side_bet := record.side_bet):
        return []
    if record.game not in GAMES or not GAMES[record.game].takes_a_side_bet:
        return [Mismatch("side_bet", None, side_bet)]
    try:
        category = strength(read_cards(record.cards)).category
    except (ValueError, LookupError):
        return [Mismatch("side_bet: cards", "five cards", record.cards)]
    due_cents = jackpot.settle(category, side_bet.meter_cents, side_bet.terms).payout_cents
    if due_cents == side_bet.payout_cents:
        return []
    return [Mismatch("side_bet: payout_cents", due_cents, side_bet.payout_cents)]


def _wrong_lines(expected_draws: str, draws: str) -> list[Mismatch]:
    expected, found = read_draws(expected_draws), read_draws(draws)
    if len(expected) != len(found):
        return [Mismatch("lines", len(expected) + 1, len(found) + 1)]
    return [
        mismatch
        for number, pair in enumerate(zip(expected, found, strict=True), start=2)
        for mismatch in compare_lines(number, *pair)
    ] or [Mismatch("draws", expected_draws, draws)]


def compare_lines(number: int, expected: Line, found: Line) -> list[Mismatch]:
    return [
        Mismatch(f"{_LINE}{number}: {field}", value, its_value)
        for field, value, its_value in zip(Line._fields, expected, found, strict=True)
        if value != its_value
    ]
