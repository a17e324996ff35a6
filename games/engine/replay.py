"""Deal a settled hand again from its seeds, and compare it with what was recorded."""

from typing import Any, NamedTuple

from games.engine.catalogue import GAMES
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


class Mismatch(NamedTuple):
    field: str
    expected: object
    found: object


def replay(record: Record, table: Any) -> list[Mismatch]:
    """Give each field of `record` that does not follow from its seeds, its decision and `table`.

    A record too damaged to deal again gives one mismatch, in the field `record`.
    """
    if record.shuffle_version not in SHUFFLES:
        return [Mismatch("shuffle_version", SHUFFLE_VERSION, record.shuffle_version)]
    try:
        rules = GAMES[record.game]
        server_seed = bytes.fromhex(record.server_seed)
        top = rules.shuffle(server_seed, record.client_seed, record.shuffle_version)
        wager = record.wager
        rules.check_wager(wager, table)
        showing = rules.settle(top, wager, rules.read_decision(record.decision), table)
    except DAMAGED_HAND_ERRORS as damage:
        return [Mismatch("record", "a hand that can be dealt again", str(damage))]

    expected = {"commitment": commit(server_seed), **showing.as_record()}
    return [
        Mismatch(field, value, getattr(record, field))
        for field, value in expected.items()
        if value != getattr(record, field)
    ]
