"""Deal a settled hand again from its seeds, and compare it with what was recorded."""

from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from games.engine.catalogue import GAMES
from games.engine.lines import Dealing, Line, read_draws
from games.engine.rules import Wager
from games.engine.shuffles import SHUFFLE_VERSION, SHUFFLES, commit

# What the rules raise when they are given a stored hand that makes no sense.
DAMAGED_HAND_ERRORS = (ValueError, LookupError, TypeError, AttributeError)


class Record(NamedTuple):
    """A settled hand as it is stored. Cards are written as `"As Td X1"`."""

    game: str
    shuffle_version: int
    commitment: str
    client_seed: str
    server_seed: str
    unit_cents: int
    units: int
    decision: str
    dealt: str
    cards: str
    dealer_cards: str
    category: str
    outcome: str
    stake_cents: int
    payout_cents: int

    @property
    def wager(self) -> Wager:
        return Wager(self.unit_cents, self.units)

    @property
    def net_cents(self) -> int:
        return self.payout_cents - self.stake_cents


# The fields from `dealt` on are the result. Comparing them all at once keeps the audit quick.
_RESULT = Record._fields[Record._fields.index("dealt") :]
_RESULT_DUE, _RESULT_FOUND = itemgetter(*_RESULT), attrgetter(*_RESULT)


class Mismatch(NamedTuple):
    field: str
    expected: object
    found: object


def replay(record: Record, table: Any, lines: int = 1, draws: str = "") -> list[Mismatch]:
    """Give each field of `record` that does not follow from its seeds, its decision and `table`.

    A hand on several `lines` also has `draws`, in which a mismatch is named like `line 7: cards`.
    A record too damaged to deal again gives one mismatch, in the field `record`.
    """
    if record.shuffle_version not in SHUFFLES:
        return [Mismatch("shuffle_version", SHUFFLE_VERSION, record.shuffle_version)]
    try:
        rules, seed, wager = GAMES[record.game], bytes.fromhex(record.server_seed), record.wager
        rules.check_wager(wager, table)
        rules.check_lines(lines)
        dealing = Dealing(rules, record.shuffle_version, seed, record.client_seed, wager, lines)
        expected = dealing.ending(rules.read_decision(record.decision), table)
        expected_draws = expected.pop("draws")
        of_lines = [] if draws == expected_draws else _wrong_lines(expected_draws, draws)
    except DAMAGED_HAND_ERRORS as damage:
        return [Mismatch("record", "a hand that can be dealt again", str(damage))]

    commitment = commit(seed)
    if commitment == record.commitment and _RESULT_DUE(expected) == _RESULT_FOUND(record):
        return of_lines
    return of_lines + [
        Mismatch(field, value, getattr(record, field))
        for field, value in {"commitment": commitment, **expected}.items()
        if value != getattr(record, field)
    ]


def _wrong_lines(expected_draws: str, draws: str) -> list[Mismatch]:
    expected, found = read_draws(expected_draws), read_draws(draws)
    if len(expected) != len(found):
        return [Mismatch("lines", len(expected) + 1, len(found) + 1)]
    return [
        Mismatch(f"line {number}: {field}", value, its_value)
        for number, pair in enumerate(zip(expected, found, strict=True), start=2)
        for field, value, its_value in zip(Line._fields, *pair, strict=True)
        if value != its_value
    ] or [Mismatch("draws", expected_draws, draws)]
